#pragma once

#include "laws/cases/trials.hpp"
#include "laws/synthesis/sources.hpp"

// Cheap experiments on the solver. Each that succeeds leaves a smaller problem. None is relied on: they only say where
// to look, and whatever law is found must give the values themselves.
namespace zermelo::guess {

struct Structure {
  std::map<std::string, laws::Quotient> quotients;                   // by name
  std::vector<std::pair<std::string, std::string>> interchangeable;  // numbers
  /// If the winner follows from a length of play that no choice changes: that length at some of the points, and the
  /// outcome when it is odd.
  std::optional<ValueTable> lengths;
  Outcome if_odd = Outcome::Win;
  std::vector<std::string> lessons;  // for people, such as "the order of a does not matter"
};

/// `table` has the values at some of the runner's points.
Structure structure_of(Trials& trials, const ValueTable& table);

/// Up to `most` rows of a table, spread over its values.
std::vector<std::size_t> spread_rows(const ValueTable& table, std::size_t most);

}  // namespace zermelo::guess
