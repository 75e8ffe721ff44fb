#pragma once

#include "laws/structure/experiments.hpp"
#include "laws/structure/parts.hpp"
#include "laws/structure/reduction.hpp"

namespace zermelo::guess {

/// How hard a law is sought. Each stage takes some times as long as the last, and does not repeat it.
enum class Stage : std::uint8_t { Glance, Thorough, ByCases, Deep };
constexpr int kStages = 4;

/// Fits formulas to a table: first to the smaller problems that experiments leave, and then to the table itself.
class Fitter {
 public:
  /// It experiments at the points of `sweep`. All three outlive it.
  Fitter(Trials& trials, const ir::Program& rules, const ValueTable& sweep);
  Fitter(const Fitter&) = delete;
  Fitter& operator=(const Fitter&) = delete;

  /// `known` is the sweep's table, and then the points that refuted earlier formulas. Those are `examined`.
  laws::Findings fit(const ValueTable& known, Stage stage, const std::set<std::string>& examined);

  /// What seems to be so, short of a law.
  std::vector<std::string> lessons;

 private:
  void add(std::optional<Reduction> reduction);
  laws::Findings fit_lengths(const ValueTable& lengths, laws::SearchOptions options) const;

  Trials& trials_;
  SweepRunner& runner_;
  const ValueTable& sweep_;
  laws::Origin origin_;
  Structure structure_;
  std::vector<laws::HelperCall> helper_calls_;
  std::vector<Reduction> reductions_;
  bool has_parts_ = false;
  bool has_experimented_further_ = false;
};

}  // namespace zermelo::guess
