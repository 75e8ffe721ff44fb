#include "ir/op.hpp"

namespace zermelo::ir {
namespace {

constexpr unsigned kPlain = 0;
constexpr unsigned kFaults = 1;
constexpr unsigned kView = 2;
constexpr unsigned kOwns = 4;

constexpr OpInfo described(std::string_view name, unsigned traits, std::string_view cpp, std::string_view unchecked) {
  return {name, (traits & kFaults) != 0, (traits & kView) != 0, (traits & kOwns) != 0, cpp, unchecked};
}

#define ZERMELO_OP_INFO(op, ...) described(__VA_ARGS__),
constexpr OpInfo kOps[] = {ZERMELO_OPS(ZERMELO_OP_INFO)};

}  // namespace

const OpInfo& info_of(Op op) { return kOps[static_cast<std::size_t>(op)]; }

}  // namespace zermelo::ir
