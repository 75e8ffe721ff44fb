#pragma once

#include "engines/opening.hpp"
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

/// Finds laws to answer by, within one allowance of work. What it finds is cached with the rules.
class LawFinder {
 public:
  LawFinder(const OpenedGame& game, compile::Model& model) : game_(game), model_(model) {}

  /// Throws if a user's sweep cannot be read, or is empty. It solves nothing unless the sweep asks for values.
  void check_sweep(const std::string& sweep) const;
  /// A law over this sweep that gives `query`, or a Grundy value or margin from which it follows. Null if none is
  /// found.
  std::unique_ptr<FoundLaw> find(Query query, const std::string& sweep, bool is_automatic);
  /// Says why the last search found none.
  Error no_law(Query query) const;

 private:
  std::unique_ptr<SweepRunner> runner_for(const std::string& sweep) const;
  std::string key_for(Query query, const std::string& sweep, bool is_automatic) const;
  std::unique_ptr<FoundLaw> find_just(Query query, const std::string& sweep, bool is_automatic, double share);

  const OpenedGame& game_;
  compile::Model& model_;
  double work_left_ = 11;
  std::set<std::string> told_;  // the warnings
  std::vector<std::pair<std::string, std::string>> notes_;
};

}  // namespace zermelo::guess
