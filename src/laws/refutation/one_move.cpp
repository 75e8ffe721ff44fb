// A move often leaves a law's domain, if only by passing the turn. So play is followed for a few moves, until it comes
// back or ends.
#include "laws/refutation/one_move.hpp"

#include <set>

namespace zermelo::guess {
namespace {

using Result = OneMoveTest::Result;

constexpr std::size_t kMostMoves = 3000;
constexpr std::size_t kMostMovesOutside = 600;
constexpr int kMostPliesOutside = 2;
constexpr Allowance kToListMoves{.work = 1 << 12, .memory = 2 << 20, .seconds = 0.1};
constexpr std::int64_t kWonAtOnce = std::int64_t{1} << 62;

/// A distance does not say who wins. These are the usual ways in which that follows from it.
enum class Winner : std::uint8_t { IfOdd, IfEven, Always, Never };

class Lookahead {
 public:
  Lookahead(SweepRunner& runner, Law& law, Domain& domain, Winner winner)
      : runner_(runner), law_(law), domain_(domain), winner_(winner) {}

  OneMoveTest run(const Point& point) {
    const std::optional<std::int64_t> claimed = claim_at(point);
    if (!claimed) return {Result::Undefined};
    const Worths worths = worths_at(point, 0);
    return {worths.trouble.value_or(compared(*claimed, worths)), moves_};
  }

 private:
  /// What each move is worth to its maker, or for Grundy values, the value that it leaves.
  struct Worths {
    std::set<std::int64_t> known = {};
    bool are_all = true;
    std::optional<std::int64_t> at_the_end = {};
    std::optional<Result> trouble = {};
  };

  bool is_distance() const { return law_.query() == Query::Distance; }

  /// A distance becomes a score, in which a sooner win is more.
  std::optional<std::int64_t> claim_at(const Point& point) {
    const std::optional<std::int64_t> value = law_.at(point);
    if (!value || !is_distance()) return value;
    const bool wins =
        winner_ == Winner::Always || (winner_ != Winner::Never && (*value % 2 == 1) == (winner_ == Winner::IfOdd));
    return *value < 0 ? 0 : wins ? kWonAtOnce - *value : *value - kWonAtOnce;
  }

  std::optional<std::int64_t> value_after(const Point& point, int plies) {
    if (domain_.holds_at(point)) return claim_at(point);
    if (plies > kMostPliesOutside || law_.query() == Query::Grundy || moves_ > kMostMovesOutside) return std::nullopt;
    const Worths worths = worths_at(point, plies);
    if (worths.at_the_end) return worths.at_the_end;
    if (worths.trouble || worths.known.empty()) return std::nullopt;
    const bool is_settled = worths.are_all || (law_.query() == Query::Outcome && worths.known.contains(1));
    return is_settled ? std::optional(*worths.known.rbegin()) : std::nullopt;
  }

  /// The moves are read out first, since looking further takes the runner elsewhere.
  struct Child {
    std::vector<Point> parts;
    std::int64_t points;
    bool again;
  };

  std::optional<std::int64_t> worth_of(const Child& child, int plies) {
    std::int64_t value = 0;
    for (const Point& part : child.parts) {
      const std::optional<std::int64_t> after = value_after(part, plies);
      if (!after) return std::nullopt;
      value ^= *after;
    }
    if (law_.query() == Query::Grundy) return value;
    ir::Wide worth = child.points + (child.again ? 1 : -1) * ir::Wide{value};
    if (is_distance() && worth != 0) worth += worth > 0 ? -1 : 1;
    return child.parts.size() == 1 && ir::fits_64_bits(worth) ? std::optional(static_cast<std::int64_t>(worth))
                                                              : std::nullopt;
  }

  /// Finding that out is work too, and the position's siblings would cost as much.
  Worths too_many_moves(int plies) {
    moves_ += plies > 0 ? kMostMoves : 0;
    return {.trouble = Result::TooManyMoves};
  }

  Worths worths_at(const Point& point, int plies) {
    Worths worths;
    Expansion expansion(runner_.budget());
    bool is_valid = false;
    const auto list_moves = [&] {
      runner_.go_to(point);
      const Position position = runner_.position();
      runner_.oracle().game->expand(position.parts[0].data(), 1, expansion);
      if (expansion.words.empty())
        worths.at_the_end = is_distance() ? kWonAtOnce * runner_.ask(Query::Outcome) : runner_.ask(law_.query());
    };
    if (!runner_.budget().attempt(kToListMoves, [&] { is_valid = unless_refused(list_moves); }))
      return too_many_moves(plies);
    if (!is_valid) return {.trouble = Result::NotTried};
    std::vector<Child> children;
    for (const Edge edge : runner_.oracle().game->edges(expansion, 0)) {
      if (children.size() == kMostMoves) return too_many_moves(plies);
      Child& child = children.emplace_back(Child{{}, edge.points, edge.again});
      for (const KeyView part : edge.parts) child.parts.push_back(runner_.with_position(point, part));
    }
    moves_ += children.size() + (plies > 0 ? 8 : 0);
    for (const Child& child : children) {
      const std::optional<std::int64_t> worth = worth_of(child, plies + 1);
      worth ? void(worths.known.insert(*worth)) : void(worths.are_all = false);
    }
    return worths;
  }

  Result compared(std::int64_t claimed, const Worths& worths) const {
    const std::set<std::int64_t>& known = worths.known;
    if (worths.at_the_end) return worths.at_the_end == claimed ? Result::Holds : Result::Fails;
    if (known.empty()) return Result::NotTried;
    const bool is_mex = law_.query() == Query::Grundy;
    if (is_mex ? known.contains(claimed) : *known.rbegin() > claimed) return Result::Fails;
    if (!worths.are_all) return Result::HoldsSoFar;
    return (is_mex ? std::distance(known.begin(), known.lower_bound(claimed)) : *known.rbegin()) == claimed
               ? Result::Holds
               : Result::Fails;
  }

  SweepRunner& runner_;
  Law& law_;
  Domain& domain_;
  Winner winner_;
  std::size_t moves_ = 0;
};

}  // namespace

OneMoveTest test_one_move(SweepRunner& runner, Law& law, Domain& domain, const Point& point) {
  if (runner.model().traits().scoring && law.query() != Query::Margin)
    return {law.at(point) ? Result::NotTried : Result::Undefined};
  OneMoveTest test;
  for (const Winner winner : {Winner::IfOdd, Winner::IfEven, Winner::Always, Winner::Never}) {
    test = Lookahead(runner, law, domain, winner).run(point);
    if (test.result != Result::Fails || law.query() != Query::Distance) break;
  }
  return test;
}

}  // namespace zermelo::guess
