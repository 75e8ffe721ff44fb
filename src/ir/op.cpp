#include "ir/op.hpp"

namespace zermelo::ir {
namespace {

constexpr OpInfo described(std::string_view name, unsigned traits, std::string_view signature,
                           std::string_view function, std::string_view cpp, std::string_view unchecked) {
  return {name, static_cast<Effect>(traits % kView), (traits & kView) != 0, {signature}, function, cpp, unchecked};
}

#define ZERMELO_PRIMITIVE(op, name, traits, signature, function, unchecked) \
  described(name, traits, signature, #function, "", unchecked),
#define ZERMELO_OTHER(op, name, traits, signature, cpp, unchecked) \
  described(name, traits, signature, "", cpp, unchecked),
constexpr OpInfo kOps[] = {ZERMELO_OPS(ZERMELO_PRIMITIVE, ZERMELO_OTHER)};

}  // namespace

const OpInfo& info_of(Op op) { return kOps[static_cast<std::size_t>(op)]; }

}  // namespace zermelo::ir
