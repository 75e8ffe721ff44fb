#pragma once

#include <map>

#include "laws/synthesis/features.hpp"

namespace zermelo::laws {

/// What experiments have shown of a list: see structure/experiments.hpp.
struct Quotient {
  bool is_unordered = false;
  bool pairs_cancel = false;
  bool ignores_repeats = false;
  /// Only the items' remainders matter, by this plus the numbers of these names.
  Int modulus = 0;
  std::vector<std::string> names_in_modulus = {};

  /// Empty if there is none.
  std::string modulus_text() const;
};

/// The sources that the table's names give, under `quotients`, which go by name. They read the table, so it must
/// outlive them.
std::vector<Source> sources_of(const ValueTable& table, const std::map<std::string, Quotient>& quotients,
                               const std::function<bool(const std::string&)>& is_taken);

/// One whose value at each row is given.
Source source_of(Spelling spelling, int cost, List values);

}  // namespace zermelo::laws
