#pragma once

#include "engines/cgt/calculator.hpp"

namespace zermelo::cgt {

/// All that is shown of a value.
struct Summary {
  std::string value;
  OutcomeClass outcome;
  Thermograph thermograph;
  std::array<Dyadic, 2> stops;
  std::uint64_t birthday;
  std::optional<std::string> atomic_weight;
};

/// Unless it `is_whole`, a long value is cut short.
Summary summary_of(Calculator& calculator, Form g, bool is_whole);

}  // namespace zermelo::cgt
