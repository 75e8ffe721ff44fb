#pragma once

#include "laws/refutation/attack.hpp"
#include "laws/synthesis/search.hpp"

namespace zermelo::guess {

struct TriedLaw {
  std::string formula;
  std::vector<std::string> domain = {};  // see Domain
  std::string proof = {};                // how; empty for a conjecture
  std::uint64_t confirmed = 0;           // points of the sweep that played no part in choosing it
  std::uint64_t beyond = 0;              // points outside the sweep at which it was solved, and holds
  std::uint64_t one_move_tests = 0;
  std::string cpp = {};
  bool is_repeatable = true;  // not if Z3 failed, so that another run might prove it
};

struct RefutedLaw {
  std::string formula;
  Refutation refutation;
};

struct PatternReport {
  ValueTable table;
  std::vector<TriedLaw> laws = {};               // simplest first
  std::optional<RefutedLaw> refuted = {};        // the first that held on the sweep and failed outside it
  std::optional<std::string> untested = {};      // the first that too few points could be found to test
  std::optional<std::string> untested_way = {};  // of the rules, at which a conjecture could not be tested
  std::string left_out = {};                     // says which points of the sweep were not solved, if any
  std::optional<laws::NearMiss> near_miss = {};
  bool is_cut_off = false;  // the search had more to try
  double work = 0;          // in units of about a second
};

struct PatternOptions {
  /// Leaves out the points that the rules refuse, or that take long to solve.
  bool is_lenient = false;
  /// Wants one law, and more evidence for it.
  bool is_for_answers = false;
  double most_work = 9;
};

/// Searches for the laws of one value over a sweep, and tries to refute and to prove each.
PatternReport find_pattern(SweepRunner& runner, Query query, const PatternOptions& options = {});

}  // namespace zermelo::guess
