#pragma once

#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {

/// Makes a list from a list. In its form, {1} and {2} are free names for a comprehension's variables.
struct Arrangement {
  int cost = 0;
  Form form;
  void (*apply)(List&) = nullptr;
};

/// Makes a number from a list. {1} is a free name.
struct Reduction {
  int cost = 0;
  Form form;
  Int (*apply)(const List&) = nullptr;
};

std::span<const Arrangement> arrangements();
std::span<const Reduction> reductions();

/// Two names that no swept name hides.
using FreeNames = std::array<Spelling, 2>;

ListFormula arranged(const Arrangement& arrangement, const ListFormula& list, const FreeNames& names);
Formula reduced(const Reduction& reduction, const ListFormula& list, const FreeNames& names);

constexpr int kCostOfMapping = 1;
/// Applies an operation to each element and `right`. False if that is undefined for one of them.
bool map_over(const Operation& operation, List& list, Int right);
ListFormula mapped(const Operation& operation, const ListFormula& list, const Formula& right, const FreeNames& names);

}  // namespace zermelo::laws
