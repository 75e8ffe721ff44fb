#include "engines/solver.hpp"

#include <fmt/format.h>

namespace zermelo {

Solver::Solver(Ruleset& rules, SolverOptions options, Budget& budget, std::unique_ptr<Kernels> kernels)
    : values_(rules, std::move(options), budget, std::move(kernels)), scheduler_(values_) {}

void Solver::check_askable(Query query) const {
  if (const std::string reason = kind_of(query).why_absent(rules().traits()); !reason.empty()) throw bad_input(reason);
}

void Solver::check_sum(const Position& position) const {
  const std::string& obstacle = rules().traits().why_no_sums;
  if (position.parts.size() == 1 || obstacle.empty()) return;
  throw bad_input(fmt::format("a sum has no safe reading in a game with {}", obstacle));
}

Value Solver::value(const Position& position) {
  check_sum(position);
  return scheduler_.solve(position, Request::Everything);
}

Value Solver::result(const Position& position) {
  check_sum(position);
  return scheduler_.solve(position, Request::Result);
}

Value Solver::outcome(const Position& position) {
  check_sum(position);
  return scheduler_.solve(position, Request::Outcome);
}

Proved Solver::proved(const Position& position) {
  const Bounds bounds = scheduler_.proved(position);
  Proved proved{{}, rules().traits().scoring};
  if (bounds.upper > 0) proved.outcomes.push_back(Outcome::Win);
  if (bounds.lower <= 0 && bounds.upper >= 0) proved.outcomes.push_back(Outcome::Draw);
  if (bounds.lower < 0) proved.outcomes.push_back(Outcome::Lose);
  if (proved.is_scoring && bounds.lower > -kWin) proved.least_margin = bounds.lower;
  if (proved.is_scoring && bounds.upper < kWin) proved.greatest_margin = bounds.upper;
  return proved;
}

void Solver::prepare(Query query, const Position& position) {
  check_askable(query);
  check_sum(position);
  values_.meter().allow_any();
}

std::int64_t Solver::ask(Query query, const Position& position) {
  if (query == Query::Value) return form(position);
  prepare(query, position);
  return query == Query::MisereGrundy ? values_.theories().misere_terms(position)[0]
                                      : scheduler_.solve(position, query);
}

cgt::Form Solver::form(const Position& position) {
  prepare(Query::Value, position);
  if (rules().traits().partizan) return values_.theories().form(position);
  const std::optional<std::int64_t> grundy = scheduler_.grundy(position);
  if (!grundy)
    throw bad_input("this position has no value: play from it can go round a cycle")
        .note("cycle", values_.grundy_cycle())
        .hint("--show smith gives its generalised nim-value");
  return calculator().arithmetic.nimber(*grundy);
}

cgt::Genus Solver::genus(const Position& position) {
  prepare(Query::Genus, position);
  cgt::MisereTerms misere = values_.theories().misere_terms(position);
  if (rules().traits().stuck == Outcome::Lose) return {ask(Query::Grundy, position), std::move(misere)};
  std::int64_t normal = 0;  // mex takes no notice of who wins at the end
  values_.meter().allow_any();
  for (const Key& part : position.parts) normal ^= values_.by_mex(part).value().grundy.value();
  return {normal, std::move(misere)};
}

cgt::MisereValue Solver::misere_value(const Position& position, bool is_whole) {
  prepare(Query::MisereValue, position);
  return values_.theories().misere_value(position, is_whole);
}

cgt::SmithValue Solver::smith(const Position& position) {
  prepare(Query::Smith, position);
  const std::optional<std::int64_t> grundy = scheduler_.grundy(position);
  return grundy ? cgt::SmithValue{grundy} : values_.theories().smith(position);
}

bool Solver::needs_progress(const Value& value) {
  return rules().traits().may_be_endless ||
         (value.outcome == Outcome::Win && !value.distance && !value.grundy && values_.theories().has_smith_values());
}

std::vector<std::uint64_t> Solver::progress(const Position& position) {
  values_.meter().allow_any();
  return rules().traits().may_be_endless ? std::vector{values_.rank(position)}
                                         : values_.theories().smith_ranks(position);
}

std::int64_t Solver::ask(Query query, KeyView key) {
  if (const std::optional<std::int64_t> known = values_.known(query, key)) return *known;
  asked_.parts.resize(1);
  asked_.parts[0].assign(key.begin(), key.end());
  asked_.turn = rules().traits().partizan ? turn_of(key) : 0;
  return ask(query, asked_);
}

Totals Solver::totals(const Position& root, bool all) {
  if (!all) check_sum(root);
  return values_.solve_whole(root, all, values_.options().symmetry_for_classes());
}

std::optional<bool> Solver::attains(const Position& after, std::int64_t points, bool again, const Value& before,
                                    std::uint64_t work) {
  if (!is_pruning()) return std::nullopt;
  values_.meter().allow(work);
  if (scheduler_.is_by_couples()) {
    if (before.outcome == Outcome::Lose) return true;
    const std::optional<std::int64_t> grundy =
        values_.search_kernel()->grundy(values_.search_key(after), false, values_.meter());
    return grundy ? std::optional(*grundy == 0) : std::nullopt;
  }
  try {
    return values_.alpha_beta(after).attains(values_.search_key(after), points, again, before);
  } catch (const AlphaBeta::Unfit&) {
    return std::nullopt;
  }
}

}  // namespace zermelo
