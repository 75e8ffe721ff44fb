#include "laws/refutation/one_move.hpp"

#include <set>

namespace zermelo::guess {
namespace {

using Result = OneMoveTest::Result;

constexpr std::size_t kMostMoves = 3000;
constexpr Allowance kToListMoves{.work = 1 << 12, .memory = 2 << 20, .seconds = 0.3};

/// What a move is worth to its maker; or for Grundy values, the value that it leaves.
std::optional<std::int64_t> worth_of(const Edge& edge, SweepRunner& runner, Law& law, Domain& domain, Point point) {
  std::int64_t value = 0;
  std::size_t parts = 0;
  for (const KeyView part : edge.parts) {
    point = runner.with_position(std::move(point), part);
    const std::optional<std::int64_t> after = domain.holds_at(point) ? law.at(point) : std::nullopt;
    if (!after) return std::nullopt;
    value ^= *after;
    ++parts;
  }
  if (law.query() == Query::Grundy) return value;
  const ir::Wide worth = edge.points + (edge.again ? 1 : -1) * ir::Wide{value};
  return parts == 1 && ir::fits_64_bits(worth) ? std::optional(static_cast<std::int64_t>(worth)) : std::nullopt;
}

Result compared(Query query, std::int64_t claimed, const std::set<std::int64_t>& worths, bool are_all) {
  if (worths.empty()) return Result::NotTried;
  if (query == Query::Grundy ? worths.contains(claimed) : *worths.rbegin() > claimed) return Result::Fails;
  if (!are_all) return Result::HoldsSoFar;
  const std::int64_t value =
      query == Query::Grundy ? std::distance(worths.begin(), worths.lower_bound(claimed)) : *worths.rbegin();
  return value == claimed ? Result::Holds : Result::Fails;
}

}  // namespace

OneMoveTest test_one_move(SweepRunner& runner, Law& law, Domain& domain, const Point& point) {
  const std::optional<std::int64_t> claimed = law.at(point);
  if (!claimed) return {Result::Undefined};
  if (law.query() == Query::Distance || (runner.model().traits().scoring && law.query() != Query::Margin)) return {};
  Expansion expansion(runner.budget());
  std::optional<std::int64_t> at_the_end;
  bool is_valid = false;
  const auto list_moves = [&] {
    runner.go_to(point);
    const Position position = runner.position();
    Ruleset& rules = *runner.oracle().game;
    rules.expand(position.parts[0].data(), 1, expansion);
    if (expansion.words.empty()) at_the_end = runner.ask(law.query());
  };
  if (!runner.budget().attempt(kToListMoves, [&] { is_valid = unless_refused(list_moves); }))
    return {Result::TooManyMoves};
  if (!is_valid) return {};
  if (at_the_end) return {at_the_end == claimed ? Result::Holds : Result::Fails};

  OneMoveTest test;
  const auto edges = runner.oracle().game->edges(expansion, 0);
  for ([[maybe_unused]] const Edge edge : edges) ++test.moves;
  if (test.moves > kMostMoves) return {Result::TooManyMoves};
  std::set<std::int64_t> worths;
  bool are_all = true;
  for (const Edge edge : edges) {
    const std::optional<std::int64_t> worth = worth_of(edge, runner, law, domain, point);
    worth ? void(worths.insert(*worth)) : void(are_all = false);
  }
  test.result = compared(law.query(), *claimed, worths, are_all);
  return test;
}

}  // namespace zermelo::guess
