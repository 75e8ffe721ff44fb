#pragma once

#include "engines/cgt/infinitesimals.hpp"
#include "engines/cgt/temperature.hpp"
#include "engines/cgt/values.hpp"

namespace zermelo::cgt {

/// A store of forms, with all that one thread needs to work on them.
struct Calculator {
  explicit Calculator(Budget& budget) : store(budget) {}

  FormStore store;
  Arithmetic arithmetic{store};
  Thermography thermography{arithmetic};
  Uptimals uptimals{arithmetic};
  Values values{arithmetic};
};

}  // namespace zermelo::cgt
