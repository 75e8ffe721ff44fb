#pragma once

#include "laws/cases/input_cases.hpp"
#include "laws/pattern.hpp"

namespace zermelo::guess {

/// A law that is ready to answer, with the sweep that it was found on.
struct FoundLaw {
  FoundLaw(std::unique_ptr<SweepRunner> sweep_runner, Query query, TriedLaw found, std::uint64_t sweep_points);

  /// The law, its domain and whether it is proved, in a few lines.
  std::string description() const;

  std::unique_ptr<SweepRunner> runner;
  TriedLaw tried;
  std::uint64_t points;
  Law law;
  Domain domain;
};

/// "the law that was found HOW, so there is no law to answer by".
Error false_law(const FoundLaw& found, const char* how);

/// Finds laws to answer by, within one allowance of work. What it finds is cached with the rules. A law gives the query
/// that it is sought for, or a Grundy value or margin from which that follows.
class LawFinder {
 public:
  /// With `is_for_one_input`, a law need not hold for more than the examples that it is sought from.
  LawFinder(const OpenedGame& game, compile::Model& model, bool is_for_one_input = false)
      : game_(game), model_(model), is_for_one_input_(is_for_one_input) {}

  /// Throws if a user's sweep cannot be read, or is empty. It solves nothing unless the sweep asks for values.
  void check_sweep(const std::string& sweep) const;

  /// Null if none is found.
  std::unique_ptr<FoundLaw> find(Query query, const std::string& sweep, bool is_automatic);
  /// The same on small cases within the constraints of some examples, which are tried from the loosest.
  std::unique_ptr<FoundLaw> find_within(Query query, const std::vector<Constraints>& levels);
  /// Whether these rules have had a law from examples before, so that one is likely to be in the cache.
  bool has_found_one_before() const;
  /// Whether the last search had any case to learn from.
  bool had_cases() const { return had_cases_; }

  /// Says why the last search found none.
  Error no_law(Query query) const;

 private:
  /// One value over one set of cases.
  struct Candidate {
    Query query;
    std::string cases;  // a sweep, or the signature of some constraints
    const Constraints* constraints = nullptr;
    bool is_automatic = true;
    int stages = kStages;
    bool is_a_fallback = false;  // its law may hold only for what the examples have by chance
    int delay = 0;               // in stages
    int stage = 0;
    int retries = 0;  // of that stage
    std::unique_ptr<SweepRunner> runner = {};
    std::unique_ptr<PatternSearch> search = {};

    /// The least goes next. Every candidate gets a glance before any gets more.
    std::pair<int, int> rank() const { return {stage + delay, retries}; }
  };

  std::vector<Query> queries_for(Query query) const;
  std::string key_for(const std::string& what) const;
  std::string key_for(const Candidate& candidate) const;
  std::unique_ptr<FoundLaw> from_the_cache(const Candidate& candidate);
  std::unique_ptr<FoundLaw> first_of(std::vector<Candidate> candidates);
  bool can_go_on(const Candidate& candidate) const;
  /// Searches once.
  std::unique_ptr<FoundLaw> advance(Candidate& candidate);
  void tell(const Candidate& candidate, const std::string& left_out);
  void take_notes(const std::vector<Candidate>& candidates);

  const OpenedGame& game_;
  compile::Model& model_;
  bool is_for_one_input_;
  double work_left_ = 45;
  std::chrono::steady_clock::time_point deadline_;
  bool had_cases_ = false;
  std::set<std::string> told_;  // the warnings
  std::vector<std::pair<std::string, std::string>> notes_;
};

}  // namespace zermelo::guess
