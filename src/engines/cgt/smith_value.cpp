#include "engines/cgt/smith_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace zermelo::cgt {

SmithValue SmithValue::operator+(const SmithValue& other) const {
  if (finite && other.finite) return {*finite ^ *other.finite};
  SmithValue sum{std::nullopt};
  if (const std::optional<std::int64_t> shift = finite ? finite : other.finite) {
    for (const std::int64_t option : finite ? other.options : options) sum.options.insert(option ^ *shift);
  }
  return sum;
}

Outcome SmithValue::outcome() const {
  if (finite) return *finite == 0 ? Outcome::Lose : Outcome::Win;
  return options.contains(0) ? Outcome::Win : Outcome::Draw;
}

std::string SmithValue::text() const {
  return finite ? std::to_string(*finite) : fmt::format("inf({})", fmt::join(options, ", "));
}

}  // namespace zermelo::cgt
