#pragma once

#include "laws/fitter.hpp"
#include "laws/refutation/attack.hpp"

namespace zermelo::guess {

struct TriedLaw {
  std::string formula;
  Conditions domain = {};
  std::string proof = {};       // how; empty for a conjecture
  std::uint64_t confirmed = 0;  // points of the sweep that played no part in choosing it
  std::uint64_t beyond = 0;     // points outside the sweep at which it was solved, and holds
  std::uint64_t one_move_tests = 0;
  std::uint64_t largest = 0;            // the size of the largest point that was solved
  std::vector<std::string> steps = {};  // such as "odd = sum(v % 2 for v in a)"
  std::string brief = formula;          // by the names of those
  std::string cpp = {};
  bool is_by_mirroring = false;  // its points past the largest rest on a strategy, and were not solved
  bool is_repeatable = true;     // not if Z3 failed, so that another run might prove it

  /// Such as "The largest that was solved has size 20."
  std::string reach() const;
  /// As `check` takes it, with `gap` after each step.
  std::string claim(Query query, const std::string& gap) const;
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
  std::vector<std::string> lessons = {};  // what seems to be so, short of a law
  bool is_cut_off = false;                // the search had more to try
};

struct PatternOptions {
  /// Leaves out the points that the rules refuse, or that take long to solve.
  bool is_lenient = false;
  /// Wants one law, and more evidence for it.
  bool is_for_answers = false;
  /// The law is only for the inputs that the runner's cases are like.
  bool keeps_to_its_cases = false;
  /// Past it, a search may throw OutOfTime.
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
};

/// Searches for the laws of one value over a sweep, and tries to refute and to prove each.
class PatternSearch {
 public:
  PatternSearch(SweepRunner& runner, Query query, const PatternOptions& options);
  PatternSearch(const PatternSearch&) = delete;
  PatternSearch& operator=(const PatternSearch&) = delete;

  /// The first call solves the sweep. True if its laws were refuted, and the stage is worth another try.
  bool search(Stage stage);
  /// Whether a further stage could be of use.
  bool is_open() const;
  /// Counted, in units of about a second.
  double work() const;

  PatternReport report;

 private:
  void solve_sweep();
  void add_to_sweep(Point whole, std::int64_t value);
  void extend_by_mirroring();
  void prepare();
  std::vector<laws::Fit> fit(Stage stage);
  std::unique_ptr<Law> read_back(const std::string& formula);
  void offer(const Law& law, TriedLaw tried);
  bool offer_proved_period();
  bool has_evidence(const laws::Fit& fit, const Law& law, const Assault& assault) const;
  std::optional<Refutation> examine(const laws::Fit& fit, const std::vector<laws::Fit>& rivals);
  Scrutiny scrutinise(Law& law, Domain& wide, std::uint64_t reach, Conditions& claimed);
  void widen(Law& law, Domain& domain);
  std::vector<Point> family_of(const Point& counterexample, const laws::Fit& fit);
  void learn_from(const std::vector<Point>& counterexamples);

  SweepRunner& runner_;
  PatternOptions options_;
  Query query_;
  Trials trials_;
  std::optional<CaseCollector> collector_;
  std::vector<Point> points_;  // whole, in the sweep's order
  Solved solved_;
  Solved refuting_;
  Conditions conditions_;
  ir::Program rules_;
  std::unique_ptr<Attack> attack_;
  std::unique_ptr<Fitter> fitter_;
  ValueTable known_;                             // the sweep's table, and what refuted earlier laws
  std::set<std::string> examined_;               // formulas
  std::optional<std::uint64_t> largest_solved_;  // if the sweep's larger points were settled by mirroring
  std::array<int, kStages> searches_{};
  double work_of_fitting_ = 0;
  bool has_started_ = false;
};

/// With each stage in turn, until there is a law.
PatternReport find_pattern(SweepRunner& runner, Query query, const PatternOptions& options = {});

}  // namespace zermelo::guess
