#include "laws/law_finder.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/model/module_cache.hpp"
#include "laws/conditions.hpp"
#include "laws/proof/smt.hpp"
#include "laws/synthesis/candidates.hpp"

namespace zermelo::guess {
namespace {

constexpr std::size_t kLinesBeforeTheDomain = 7;
constexpr std::uint64_t kStepsToCheckASweep = 1 << 20;
constexpr std::size_t kPointsToCheckASweep = 100'000;

struct StoredLaw {
  TriedLaw law;
  std::uint64_t points = 0;
  std::string left_out;
};

/// A line each: the formula, the proof, four counts, what was left out of the sweep, and the conditions.
std::string stored_text(const StoredLaw& stored) {
  const TriedLaw& law = stored.law;
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", law.formula, law.proof, stored.points, law.confirmed, law.beyond,
                     law.one_move_tests, stored.left_out, join(law.domain, "\n"));
}

std::optional<StoredLaw> stored_law(const std::string& key) {
  const std::vector<std::string> lines = split(compile::cached_text(key).value_or(""), '\n');
  if (lines.size() < kLinesBeforeTheDomain) return std::nullopt;
  const auto count = [&](std::size_t line) { return std::strtoull(lines[line].c_str(), nullptr, 10); };
  TriedLaw law{lines[0], {lines.begin() + kLinesBeforeTheDomain, lines.end()}, lines[1], count(3), count(4), count(5)};
  std::erase(law.domain, "");
  return StoredLaw{std::move(law), count(2), lines[6]};
}

}  // namespace

FoundLaw::FoundLaw(std::unique_ptr<SweepRunner> sweep_runner, Query query, TriedLaw found, std::uint64_t sweep_points)
    : runner(std::move(sweep_runner)),
      tried(std::move(found)),
      points(sweep_points),
      law(*runner, query, tried.formula),
      domain(*runner, tried.domain) {}

std::string FoundLaw::description() const {
  const std::vector<std::string> conditions = without_implied(domain.conditions());
  return fmt::format("Law: {}\n{}{}", printable(claim_text(law.query(), law.text())),
                     conditions.empty() ? "" : "  Where " + printable(join(conditions, " and ")) + ".\n",
                     tried.proof.empty() ? fmt::format("  A conjecture. It holds at the {} that were solved.",
                                                       counted(points + tried.beyond, "point"))
                                         : fmt::format("  It is proved {}.", tried.proof));
}

std::unique_ptr<FoundLaw> LawFinder::find(Query query, const std::string& sweep, bool is_automatic) {
  const Traits& traits = model_.traits();
  std::vector<Query> queries{query};
  if (query == Query::Outcome && traits.scoring) queries.push_back(Query::Margin);
  if (query == Query::Outcome && traits.why_no_grundy.empty())
    queries.insert(traits.splits || has_parts(model_) ? queries.begin() : queries.end(), Query::Grundy);
  if (work_left_ > 0) notes_.clear();
  for (const Query each : queries) {
    if (work_left_ <= 0) break;
    if (std::unique_ptr<FoundLaw> law = find_just(each, sweep, is_automatic, each == queries.back() ? 1 : 0.65))
      return law;
  }
  return nullptr;
}

std::unique_ptr<SweepRunner> LawFinder::runner_for(const std::string& sweep) const {
  // Reading a sweep or a formula adds to a program, and the one that is running must not change.
  compile::ModelOptions options = game_.model;
  options.with_main = false;
  return std::make_unique<SweepRunner>(game_.reopened().program, sweep, options,
                                       SolverOptions{game_.solver.use_symmetry}, model_.budget());
}

void LawFinder::check_sweep(const std::string& sweep) const {
  const std::unique_ptr<SweepRunner> runner = runner_for(sweep);
  const FirstPoints first = runner->first_points(runner->sweep(), kPointsToCheckASweep, kStepsToCheckASweep);
  if (first.fault) throw Error(*first.fault);
  if (first.are_all && first.points.empty()) throw empty_sweep();
}

std::string LawFinder::key_for(Query query, const std::string& sweep, bool is_automatic) const {
  std::vector<std::string> given;  // since such a param no longer follows its default
  for (const compile::ParamSetting& setting : game_.model.params) given.push_back(setting.name);
  return fmt::format("law {} {} {} {} {} {} {} {}\n{}\n{}", name_of(query), game_.model.misere,
                     game_.model.uses_analyses, game_.solver.use_symmetry, proof::has_smt_solver(), work_left_,
                     is_automatic, join(given, ","), sweep, model_.identity());
}

std::unique_ptr<FoundLaw> LawFinder::find_just(Query query, const std::string& sweep, bool is_automatic, double share) {
  std::unique_ptr<SweepRunner> runner = runner_for(sweep);
  if (is_automatic) runner->skip_invalid_points();
  const auto tell = [&](const std::string& left_out) {
    if (!is_automatic && !left_out.empty() && told_.insert(left_out).second)
      model_.budget().warn("warning: " + left_out);
  };
  const std::string key = key_for(query, sweep, is_automatic);
  if (std::optional<StoredLaw> stored = stored_law(key)) {
    tell(stored->left_out);
    return std::make_unique<FoundLaw>(std::move(runner), query, std::move(stored->law), stored->points);
  }

  PatternReport report =
      find_pattern(*runner, query, {.is_lenient = true, .is_for_answers = true, .most_work = share * work_left_});
  tell(report.left_out);
  if (report.table.stopped) throw Error(*report.table.stopped);
  if (!report.laws.empty()) {
    if (report.laws[0].is_repeatable)
      compile::cache_text(key, stored_text({report.laws[0], report.table.size(), report.left_out}));
    return std::make_unique<FoundLaw>(std::move(runner), query, std::move(report.laws[0]), report.table.size());
  }
  work_left_ -= report.work + 1;
  if (notes_.empty())
    notes_.emplace_back("sweep",
                        fmt::format("{} ({} solved)", abbreviate(sweep, 400), counted(report.table.size(), "point")));
  if (report.untested_way) {
    notes_.emplace_back("untested", "a formula fits, but it could not be tested where " + *report.untested_way +
                                        ": give a SWEEP that goes there, or remove it if no play can");
    work_left_ = 0;
  } else if (report.refuted) {
    notes_.emplace_back("refuted", fmt::format("{}, at {}", abbreviate(claim_text(query, report.refuted->formula)),
                                               abbreviate(runner->text_of(report.refuted->refutation.point))));
  } else if (report.untested) {
    notes_.emplace_back("too few larger points could be solved to test",
                        abbreviate(claim_text(query, *report.untested)));
  }
  return nullptr;
}

Error LawFinder::no_law(Query query) const {
  Error error = limit_reached(fmt::format("no law was found for the {}", name_of(query)));
  for (const auto& [label, text] : notes_) error.note(label, printable(text));
  return std::move(error).hint(
      "'zermelo pattern' and 'zermelo table' show the values; a SWEEP that keeps to the problem's constraints may "
      "help");
}

}  // namespace zermelo::guess
