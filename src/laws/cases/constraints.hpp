#pragma once

#include "laws/cases/trace.hpp"

namespace zermelo::guess {

/// `times` the latest value at an earlier place, plus `plus`.
struct Anchor {
  std::size_t place = 0;
  std::int64_t plus = 0;
  std::int64_t times = 1;
};

/// What two places make that are read side by side, again and again.
struct PairConstraints {
  bool are_distinct = false;  // no pair comes twice
  bool is_simple = false;     // as a graph: no loop, and no edge twice in either direction
  bool is_acyclic = false;    // as a directed graph
  bool is_bipartite = false;
  std::optional<Anchor> tree = {};  // the last vertex of the tree that they make
};

/// What holds of the tokens that one call of `main` reads, or one column of them. A series is the tokens of one list:
/// those that one call reads, or those that are read before any place that is read less often.
struct PlaceConstraints {
  bool is_text = false;
  bool is_count = false;  // of what is read later
  bool counts_the_cases = false;

  std::optional<std::int64_t> least = {};     // or any negative number; of a text, its length
  std::optional<std::int64_t> greatest = {};  // only if it is so small that the values must be codes
  bool is_negative = false;
  std::vector<Anchor> at_least = {};
  std::vector<Anchor> at_most = {};
  std::optional<std::int64_t> past_its_index = {};  // at most, as with the parents in a tree
  std::optional<std::int64_t> parity = {};
  bool ascends = false;
  bool is_distinct = false;
  bool spans_its_rows = false;                // the rows of a grid are one series
  std::optional<PairConstraints> pairs = {};  // with the next place

  std::string letters = {};
  std::string rare_letters = {};  // of which no word has two
  std::optional<Anchor> length = {};
  bool has_no_equal_neighbours = false;
};

struct SiteConstraints {
  Reading reading;
  std::size_t first_place = 0;
  std::size_t columns = 0;  // or 0 if each call reads a list, all at the first place
  std::optional<Anchor> width = {};
  std::uint64_t calls = 0;
  bool reaches_the_end = false;
};

/// The constraints of a problem, as far as some of its inputs show them.
struct Constraints {
  std::vector<SiteConstraints> sites;
  std::vector<PlaceConstraints> places;
  bool has_long_numbers = false;  // past 64 bits, as no case has

  /// Equal for two that give the same cases.
  std::string signature() const;
};

/// First those that an input would hardly meet by chance, and that a game often needs to make sense at all. Then, if
/// there are more, all that hold. With `are_small`, no bound from above is taken for a constraint.
std::vector<Constraints> constraints_of(const Trace& trace, bool are_small);

}  // namespace zermelo::guess
