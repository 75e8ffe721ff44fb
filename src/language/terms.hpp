#pragma once

#include <map>
#include <tuple>

#include "language/program.hpp"

namespace zermelo::lang {

/// Numbers the expressions that change nothing, so that those which are written alike have one number. Two with one
/// number have one value, as long as none of their variables is written in between.
class Terms {
 public:
  using Id = int;
  /// A term and its truth.
  using Literal = std::pair<Id, bool>;

  explicit Terms(const Program& program) : program_(program) {}

  std::optional<Id> of(const Expr& expr);
  Id of_number(std::int64_t number);
  /// What holds if a condition is true. `not a`, `a == 0` and `a != 0` all speak of the term `a`.
  std::optional<Literal> literal_of(const Expr& condition);
  /// That the two differ, if both are terms.
  std::optional<Literal> inequality(const Expr& a, const Expr& b);
  /// The same, if it has ever been asked for.
  std::optional<Literal> inequality(Id a, Id b) const;
  /// `key in collection`.
  std::optional<Literal> membership(const Expr& key, const Expr& collection);

  const std::set<Binding>& variables_of(Id term) const { return terms_[static_cast<std::size_t>(term)].variables; }
  /// Whether it is one variable, give or take a constant, so that it has a new value whenever that has.
  bool is_injective(Id term) const;
  /// Whether two indices are sure to pick different items, as `i` and `i - 1` do, or `turn` and `1 - turn`.
  bool differ(Id a, Id b) const;

 private:
  using Spelling =
      std::tuple<Expr::Kind, Op, std::vector<Op>, Builtin, Binding, std::int64_t, std::string, std::vector<Id>>;

  /// Its value is `constant` plus the sum of the `multiples`, each of an integer that its key stands for.
  struct Term {
    std::set<Binding> variables;
    std::map<Id, std::int64_t> multiples;
    std::int64_t constant = 0;
    Expr::Kind kind = Expr::Kind::Number;
  };

  /// The term for the operation of `expr`, on these operands in the place of its own.
  Id numbered(const Expr& expr, const std::vector<Id>& operands);
  void find_sum(const Expr& expr, const std::vector<Id>& operands, Id id, Term& term) const;

  const Program& program_;
  std::map<Spelling, Id> ids_;
  std::map<std::pair<Id, Id>, Id> equalities_;
  std::vector<Term> terms_;
};

}  // namespace zermelo::lang
