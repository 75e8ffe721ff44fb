#pragma once

#include "engines/game/key_map.hpp"
#include "laws/synthesis/operations.hpp"
#include "laws/synthesis/sample.hpp"

namespace zermelo::laws {

/// Formulas in order of cost, built bottom-up from the variables. Of those that agree on the sample, only the cheapest
/// is kept, and only it is built upon.
class TermBank {
 public:
  struct Term {
    enum class Kind : std::uint8_t { Constant, Variable, Operation };

    Kind kind = Kind::Constant;
    int cost = 0;
    std::uint32_t which = 0;  // the constant, or an index among those of its kind
    std::uint32_t left = 0;
    std::uint32_t right = 0;
    Small low = 0;  // of its defined values
    Small high = 0;
    Subset undefined = {};
    bool is_truth = false;
    bool is_leaf = false;  // see Formula
  };

  /// Stops at `most` terms, or at those that cost `too_costly`. `constants` join the small numbers.
  TermBank(const std::vector<Formula>& variables, const Sample& sample, const List& constants, std::size_t most,
           int too_costly, Budget& budget, const std::function<bool(const Operation&)>& is_allowed = {});

  std::size_t size() const { return terms_.size(); }
  const Term& operator[](std::size_t term) const { return terms_[term]; }
  const Small* values(std::size_t term) const { return &values_[term * width_]; }
  /// The terms of one cost that are neither constants nor truths.
  std::span<const std::uint32_t> costing(int cost) const;
  /// Whether the sample goes far enough past a constant to show what the term does there. Otherwise a formula with the
  /// two would only be a table of the few values that the term has had.
  bool goes_well_past(std::size_t term, Small constant) const;
  /// By a constant, as a remainder is.
  bool is_bounded(std::size_t term) const;
  bool is_of_the_rules(Int constant) const { return std::ranges::count(given_constants_, constant) > 0; }

  Formula formula(std::size_t term) const;
  Test test(std::size_t truth) const;

 private:
  bool is_full() const { return terms_.size() >= most_ || tries_ >= 12 * most_; }
  bool is_new(std::span<const Small> values, std::uint64_t salt);
  void add(Term term, const std::function<Int(std::size_t)>& value_at);
  void add(Term term);
  void add_operations(int cost, std::uint32_t which);

  const std::vector<Formula>& variables_;
  List given_constants_;
  Budget& budget_;
  std::size_t width_;
  std::size_t most_;
  std::size_t tries_ = 0;
  std::vector<Small> fresh_;
  Buffer<Term> terms_;
  Buffer<Small> values_;
  std::vector<std::vector<std::uint32_t>> by_cost_;
  std::vector<std::uint32_t> constants_;
  KeyMap seen_;  // by hash: a collision only loses a guess
};

}  // namespace zermelo::laws
