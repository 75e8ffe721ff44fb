#pragma once

#include <optional>
#include <set>
#include <string>

#include "zermelo/values.hpp"

namespace zermelo::cgt {

/// Smith's generalised nim-value, of an impartial game in which play may never end.
struct SmithValue {
  std::optional<std::int64_t> finite = 0;
  std::set<std::int64_t> options = {};  // of an infinite value: the finite ones that a move reaches

  /// The sum theorem of Smith, and of Fraenkel and Perl.
  SmithValue operator+(const SmithValue& other) const;
  Outcome outcome() const;
  /// "3", or "inf(0, 2)".
  std::string text() const;
};

}  // namespace zermelo::cgt
