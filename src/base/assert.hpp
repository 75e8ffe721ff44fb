#pragma once

#include <stdexcept>
#include <string>

namespace zermelo {

/// An invariant, checked in every build: a broken one is an internal error, and never an answer.
inline void assert_that(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("this should hold, and does not: ") + invariant);
}

}  // namespace zermelo
