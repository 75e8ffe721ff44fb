#include "laws/law_finder.hpp"

#include <fmt/format.h>

#include "base/platform/machine.hpp"
#include "base/text.hpp"
#include "engines/model/module_cache.hpp"
#include "laws/proof/smt.hpp"
#include "laws/stored_law.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kStepsToCheckASweep = 1 << 20;
constexpr std::size_t kPointsToCheckASweep = 100'000;
/// About the work that each stage takes, so that one is not begun which would overrun the allowance.
constexpr double kWorkOfAStage[kStages] = {0, 4, 6, 10};
constexpr std::chrono::seconds kLongestSearch{35 * kSlowdown};
constexpr double kWorkBeforeSayingSo = 2;
constexpr const char* kHasHadALaw = "has had a law";

}  // namespace

FoundLaw::FoundLaw(std::unique_ptr<SweepRunner> sweep_runner, Query query, TriedLaw found, std::uint64_t sweep_points)
    : runner(std::move(sweep_runner)),
      tried(std::move(found)),
      points(sweep_points),
      law(*runner, query, tried.formula),
      domain(*runner, tried.domain) {}

std::string FoundLaw::description() const {
  std::vector<std::string> lines = split(tried.claim(law.query(), "\n"), '\n');
  for (std::string& line : lines) line = printable(line);
  const std::vector<std::string> conditions = without_implied(domain.conditions());
  const std::uint64_t fitted = points - std::min(points, tried.confirmed);
  return fmt::format("Law: {}\n{}{}", join(lines, "\n     "),
                     conditions.empty() ? "" : "  Where " + printable(join(conditions, " and ")) + ".\n",
                     tried.proof.empty() ? fmt::format("  A conjecture. It was fitted to {}, and holds at {} more. {}",
                                                       counted(fitted, "point"),
                                                       with_commas(points - fitted + tried.beyond), tried.reach())
                                         : fmt::format("  It is proved {}.", tried.proof));
}

Error false_law(const FoundLaw& found, const char* how) {
  return limit_reached(fmt::format("the law that was found {}, so there is no law to answer by", how))
      .note("law", printable(abbreviate(claim_text(found.law.query(), found.law.text()))));
}

void LawFinder::check_sweep(const std::string& sweep) const {
  const std::unique_ptr<SweepRunner> runner = runner_of(game_, sweep, model_.budget());
  const FirstPoints first = runner->first_points(runner->sweep(), kPointsToCheckASweep, kStepsToCheckASweep);
  if (first.fault) throw Error(*first.fault);
  if (first.are_all && first.points.empty()) throw empty_sweep();
}

std::vector<Query> LawFinder::queries_for(Query query) const {
  const Traits& traits = model_.traits();
  std::vector<Query> queries{query};
  if (query == Query::Outcome && traits.scoring) queries.push_back(Query::Margin);
  if (query == Query::Outcome && traits.why_no_grundy.empty())
    queries.insert(traits.splits || has_parts(model_) ? queries.begin() : queries.end(), Query::Grundy);
  return queries;
}

std::unique_ptr<FoundLaw> LawFinder::find(Query query, const std::string& sweep, bool is_automatic) {
  std::vector<Candidate> candidates;
  for (const Query each : queries_for(query)) candidates.push_back({each, sweep, nullptr, is_automatic});
  return first_of(std::move(candidates));
}

std::unique_ptr<FoundLaw> LawFinder::find_within(Query query, const std::vector<Constraints>& levels) {
  std::vector<Candidate> candidates;
  for (bool is_first = true; const Query each : queries_for(query)) {
    for (const Constraints& level : levels) {
      const bool is_strict = &level != levels.data();
      candidates.push_back(
          {each, level.signature(), &level, true, is_first ? kStages : 2, is_strict, is_strict && !is_first ? 1 : 0});
    }
    is_first = false;
  }
  std::unique_ptr<FoundLaw> found = first_of(std::move(candidates));
  if (found && !has_found_one_before()) compile::cache_text(key_for(kHasHadALaw), kHasHadALaw);
  return found;
}

bool LawFinder::has_found_one_before() const { return compile::cached_text(key_for(kHasHadALaw)).has_value(); }

std::string LawFinder::key_for(const std::string& what) const {
  std::vector<std::string> given;  // since such a param no longer follows its default
  for (const compile::ParamSetting& setting : game_.model.params) given.push_back(setting.name);
  return fmt::format("law {} {} {} {} {} {}\n{}\n{}", game_.model.misere, game_.model.uses_analyses,
                     game_.solver.use_symmetry, proof::has_smt_solver(), is_for_one_input_, join(given, ","), what,
                     model_.identity());
}

std::string LawFinder::key_for(const Candidate& candidate) const {
  return key_for(fmt::format("{} {} {}", name_of(candidate.query), candidate.is_automatic, candidate.cases));
}

void LawFinder::tell(const Candidate& candidate, const std::string& left_out) {
  if (!candidate.is_automatic && !left_out.empty() && told_.insert(left_out).second)
    model_.budget().warn("warning: " + left_out);
}

std::unique_ptr<FoundLaw> LawFinder::from_the_cache(const Candidate& candidate) {
  std::optional<StoredLaw> stored = stored_law(compile::cached_text(key_for(candidate)).value_or(""));
  if (!stored) return nullptr;
  tell(candidate, stored->left_out);
  std::unique_ptr<SweepRunner> runner = candidate.constraints != nullptr
                                            ? runner_of(game_, stored->names, model_.budget())
                                            : runner_of(game_, candidate.cases, model_.budget());
  if (candidate.is_automatic) runner->skip_invalid_points();
  return std::make_unique<FoundLaw>(std::move(runner), candidate.query, std::move(stored->law), stored->points);
}

bool LawFinder::can_go_on(const Candidate& candidate) const {
  if (candidate.stage >= candidate.stages || (candidate.search && !candidate.search->is_open())) return false;
  const double needed = kWorkOfAStage[candidate.stage];
  return work_left_ > needed && std::chrono::steady_clock::now() + std::chrono::duration<double>(needed) <= deadline_;
}

std::unique_ptr<FoundLaw> LawFinder::advance(Candidate& candidate) {
  if (!candidate.search) {
    candidate.runner = candidate.constraints != nullptr ? runner_over(game_, model_, *candidate.constraints)
                                                        : runner_of(game_, candidate.cases, model_.budget());
    if (!candidate.runner) {
      candidate.stages = 0;
      return nullptr;
    }
    if (candidate.is_automatic) candidate.runner->skip_invalid_points();
    const PatternOptions options{true, true, is_for_one_input_ && candidate.constraints != nullptr, deadline_};
    candidate.search = std::make_unique<PatternSearch>(*candidate.runner, candidate.query, options);
  }
  const double before = candidate.search->work();
  try {
    const bool tries_again = candidate.search->search(static_cast<Stage>(candidate.stage));
    candidate.retries = tries_again ? candidate.retries + 1 : 0;
    candidate.stage += tries_again ? 0 : 1;
  } catch (const Error& error) {
    if (!model_.budget().is_out_of_memory(error)) throw;
    candidate.stages = 0;
  } catch (const OutOfTime&) {
    work_left_ = 0;
  }
  work_left_ -= candidate.search->work() - before;
  PatternReport& report = candidate.search->report;
  had_cases_ = had_cases_ || report.table.size() > 0;
  tell(candidate, report.left_out);
  if (report.laws.empty()) return nullptr;
  StoredLaw stored{report.laws[0], candidate.runner->sweep().names, report.table.size(), report.left_out};
  if (stored.law.is_repeatable) compile::cache_text(key_for(candidate), text_to_store(stored));
  candidate.search.reset();
  candidate.stages = 0;
  return std::make_unique<FoundLaw>(std::move(candidate.runner), candidate.query, std::move(stored.law), stored.points);
}

std::unique_ptr<FoundLaw> LawFinder::first_of(std::vector<Candidate> candidates) {
  for (const Candidate& candidate : candidates) {
    if (std::unique_ptr<FoundLaw> found = from_the_cache(candidate)) return found;
  }
  had_cases_ = false;
  const double work_at_first = work_left_;
  deadline_ = std::chrono::steady_clock::now() + kLongestSearch;
  std::unique_ptr<FoundLaw> fallback;
  for (;;) {
    Candidate* next = nullptr;
    for (Candidate& each : candidates) {
      if (can_go_on(each) && (next == nullptr || each.rank() < next->rank())) next = &each;
    }
    if (next == nullptr) break;
    if (work_at_first - work_left_ > kWorkBeforeSayingSo && told_.insert("looking").second)
      model_.budget().warn("Looking for a law. This may take half a minute.");
    const int stage = next->stage;
    std::unique_ptr<FoundLaw> found = advance(*next);
    if (!found) continue;
    if (is_for_one_input_ || !next->is_a_fallback) return found;
    // Other inputs may not meet the stricter constraints, so a law for them all is worth one stage more.
    fallback = std::move(found);
    for (Candidate& each : candidates) each.stages = each.is_a_fallback ? 0 : std::min(each.stages, stage + 2);
  }
  if (!fallback) take_notes(candidates);
  return fallback;
}

void LawFinder::take_notes(const std::vector<Candidate>& candidates) {
  constexpr std::size_t kFewestToLearnFrom = 16;
  if (candidates.empty() || !candidates[0].search) return;
  notes_.clear();
  const auto note = [&](const char* label, const std::string& text) {
    if (std::ranges::count(notes_, label, &std::pair<std::string, std::string>::first) == 0)
      notes_.emplace_back(label, text);
  };
  for (const Candidate& each : candidates) {
    if (!each.search) continue;
    const PatternReport& report = each.search->report;
    const std::string solved = counted(report.table.size(), "point");
    if (each.constraints == nullptr) note("sweep", fmt::format("{} ({} solved)", abbreviate(each.cases, 400), solved));
    if (each.constraints != nullptr) {
      note("cases", report.table.size() < kFewestToLearnFrom
                        ? "only " + solved + " like the input could be solved, which is too few"
                        : solved + " like the input were solved");
    }
    if (!report.lessons.empty()) note("it seems that", abbreviate(join(report.lessons, "; "), 600));
    if (report.untested_way) {
      note("untested", "a formula fits, but it could not be tested where " + *report.untested_way +
                           ": give a SWEEP that goes there, or remove it if no play can");
    } else if (report.refuted) {
      note("refuted", fmt::format("{}, at {}", abbreviate(claim_text(each.query, report.refuted->formula), 400),
                                  abbreviate(each.runner->text_of(report.refuted->refutation.point))));
    } else if (report.untested) {
      note("too few larger points could be solved to test", abbreviate(claim_text(each.query, *report.untested), 400));
    }
  }
}

Error LawFinder::no_law(Query query) const {
  Error error = limit_reached(fmt::format("no law was found for the {}", name_of(query)));
  for (const auto& [label, text] : notes_) error.note(label, printable(text));
  return std::move(error).hint(
      "'zermelo pattern' and 'zermelo table' show the values, with --like INPUT or a SWEEP that keeps to the problem's "
      "constraints");
}

}  // namespace zermelo::guess
