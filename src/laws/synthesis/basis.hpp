#pragma once

#include "laws/synthesis/search.hpp"

namespace zermelo::laws {

/// A variable, and its value at each row.
struct Term {
  Formula formula;
  List values;
  int price = 0;  // that a law pays once for using it
};

/// What the laws of a table are made from: its names, and what the rules and the experiments offer.
class Basis {
 public:
  /// Both outlive it.
  Basis(const ValueTable& table, const SearchOptions& options);

  /// At each row, of a formula of the table's names.
  List values_of(const Formula& formula) const;

  Vocabulary vocabulary;
  std::vector<Formula> names;  // with no `at` unless it is a number
  bool are_numbers = true;     // or tuples and pairs of them
  std::vector<Term> numbers;
  std::vector<Term> offered;
  List constants;

 private:
  void offer(const Formula& term);
  void take_from_the_rules(const Origin& origin);

  const ValueTable& table_;
};

}  // namespace zermelo::laws
