#pragma once

#include "laws/cases/trials.hpp"
#include "laws/synthesis/search.hpp"

namespace zermelo::guess {

/// A smaller problem, whose laws give laws of a table.
struct Reduction {
  std::string lesson;  // for people
  std::function<laws::Findings(const laws::SearchOptions&)> fit;
};

// Each is nothing unless experiments at the table's points bear it out. The runner and the origin outlive it.

/// The value changes once, as one number rises. The place where it does is a number, which says more than one bit.
std::optional<Reduction> threshold_of(Trials& trials, const ValueTable& table, const laws::Origin& origin);

/// Each item of a list is worth a mean, and has a stake. The players take the stakes in turn, from the greatest.
std::optional<Reduction> stakes_of(Trials& trials, const ValueTable& table);

/// Each item of a list is a partizan game that is worth an integer.
std::optional<Reduction> spare_moves_of(SweepRunner& runner, const ValueTable& table);

/// A small automaton reads the one text or list, and gives its value.
std::optional<Reduction> automaton_of(Trials& trials, const ValueTable& table);

}  // namespace zermelo::guess
