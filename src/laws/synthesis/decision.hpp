#pragma once

#include <map>
#include <memory>

#include "language/value.hpp"
#include "laws/synthesis/formula.hpp"

namespace zermelo::laws {

/// A law while it is put together: a constant, a formula, or a test and a decision for each answer.
struct Decision;
using DecisionPtr = std::shared_ptr<const Decision>;

struct Decision {
  int cost = 0;
  std::optional<Int> constant = {};
  Formula leaf = {};
  Test test = {};
  DecisionPtr then = {};
  DecisionPtr otherwise = {};
};

constexpr int kCostOfChoosing = 2;

DecisionPtr always(Query query, Int value);
DecisionPtr computed(Formula formula);
DecisionPtr choose(Test test, DecisionPtr then, DecisionPtr otherwise);
/// `values[index]`, in the shortest of several forms.
DecisionPtr looked_up(Query query, const Formula& index, const List& values);
/// `usual`, except where `index` is one of the keys of `exceptions`.
DecisionPtr with_exceptions(Query query, const Formula& index, const std::map<Int, Int>& exceptions, DecisionPtr usual);

/// As one expression. A choice between two values becomes one condition, with `and` and `or`.
Formula formula_of(Query query, const Decision& decision);

}  // namespace zermelo::laws
