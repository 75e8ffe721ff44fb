#include "ir/op.hpp"

namespace zermelo::ir {
namespace {

constexpr auto kPlain = static_cast<unsigned>(Effect::None);
constexpr auto kOverflows = static_cast<unsigned>(Effect::Overflows);
constexpr auto kFaults = static_cast<unsigned>(Effect::Faults);
constexpr auto kActs = static_cast<unsigned>(Effect::Acts);
constexpr unsigned kView = 4;
constexpr unsigned kOwns = 8;

constexpr OpInfo described(std::string_view name, unsigned traits, std::string_view cpp, std::string_view unchecked) {
  return {name, static_cast<Effect>(traits % kView), (traits & kView) != 0, (traits & kOwns) != 0, cpp, unchecked};
}

#define ZERMELO_OP_INFO(op, ...) described(__VA_ARGS__),
constexpr OpInfo kOps[] = {ZERMELO_OPS(ZERMELO_OP_INFO)};

}  // namespace

const OpInfo& info_of(Op op) { return kOps[static_cast<std::size_t>(op)]; }

}  // namespace zermelo::ir
