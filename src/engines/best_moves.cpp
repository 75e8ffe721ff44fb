#include "engines/best_moves.hpp"

#include <set>

#include "engines/loopy_play.hpp"

namespace zermelo {

Value for_mover(Value child, std::int64_t points, bool again) {
  if (is_infinite(child)) return value_of_margin(again ? *child.margin : -*child.margin, true);
  if (child.margin) {
    child.margin = MarginAlgebra::worth(points, again, *child.margin);
    child.outcome = outcome_of_margin(*child.margin);
    return child;
  }
  if (!again) child.outcome = -child.outcome;
  if (child.distance && child.outcome != Outcome::Draw) ++*child.distance;
  return child;
}

namespace {

/// As the rules of its family would make it.
Move heap_move(const HeapRule& rule, const Position& position, std::size_t part, std::uint64_t taken,
               std::uint64_t left) {
  const Word rest = position.parts[part][0] - taken - left;
  const std::vector<Word> pieces = left == 0 ? std::vector{rest} : std::vector{left, rest};
  MoveLabel label{left != 0 && rule.family == HeapRule::Family::Octal ? 1U : 0U, left == 0 ? "take" : "cut", {}};
  if (rule.family != HeapRule::Family::UnequalSplit) label.variables.emplace_back(taken);
  if (left != 0) label.variables.emplace_back(left);
  return {std::move(label), part, 0, false, position_after({}, position, part, {KeyRun(pieces)})};
}

/// A heap may have 10^18 moves. Once a period is proved, a split whose smaller part is past the first period has the
/// value of an earlier one.
std::vector<RatedMove> optimal_heap_moves(Solver& solver, const Position& position, const Value& before,
                                          std::size_t most) {
  const heaps::Sequence* sequence = solver.solved().heaps();
  const HeapRule rule = solver.rules().heap_rule().value();
  const std::optional<heaps::Period> period =
      sequence != nullptr ? sequence->period() : solver.solved().theories().misere_period();
  std::vector<RatedMove> best;
  for (std::size_t part = 0; part < position.parts.size() && best.size() < most; ++part) {
    const Word heap = position.parts[part][0];
    rule.for_each_move(
        heap, period ? period->preperiod + period->period : UINT64_MAX, [&](std::uint64_t taken, std::uint64_t left) {
          solver.budget().poll();
          const auto move = [&] { return heap_move(rule, position, part, taken, left); };
          const Value after = sequence == nullptr
                                  ? solver.solved().theories().outcome(move().after)
                                  : value_of_grundy(*before.grundy ^ sequence->grundy(heap) ^ sequence->grundy(left) ^
                                                    sequence->grundy(heap - taken - left));
          if (-after.outcome == before.outcome)
            best.push_back({move(), {.outcome = before.outcome, .grundy = after.grundy}});
          return best.size() < most;
        });
  }
  return best;
}

bool is_solved_by_period(Solver& solver, const Position& position, const Value& before) {
  return !before.distance &&
         std::ranges::all_of(position.parts,
                             [&](const Key& part) {
                               return solver.solved().heaps() != nullptr
                                          ? solver.solved().is_tabulated(Query::Grundy, part[0])
                                          : KeyView(part).is_short();
                             }) &&
         (solver.solved().heaps() != nullptr ||
          (solver.rules().traits().stuck == Outcome::Win && solver.solved().theories().misere_period()));
}

/// Then a move may keep the win and get nowhere.
bool is_won_by_loopy_values(Solver& solver, const Value& before) {
  return before.outcome == Outcome::Win && solver.solved().theories().has_loopy_forms();
}

/// Of the moves that keep the value, one that is sure to bring the end nearer.
std::vector<RatedMove> move_that_progresses(Solver& solver, const Position& position, const Value& before,
                                            Omitted* omitted) {
  std::vector<RatedMove> best;
  std::vector<std::uint64_t> least;
  for (RatedMove& rated : rated_moves(solver, position, &Solver::result)) {
    if (!keeps(rated.value, before)) continue;
    if (!best.empty() && omitted != nullptr) *omitted = Omitted::Unrated;
    const std::vector<std::uint64_t> progress = solver.progress(rated.move.after);
    if (!best.empty() && progress >= least) continue;
    best = {std::move(rated)};
    least = progress;
  }
  return best;
}

/// One move that is as good as `before`, by pruning; nothing if that cannot tell. To show that a move falls short can
/// take far longer than it took to find `before`, so the moves take turns, with growing shares.
std::optional<std::vector<RatedMove>> move_by_pruning(Solver& solver, const Position& position, const Value& before) {
  constexpr std::uint64_t kFirstShare = 1 << 10;
  constexpr std::uint64_t kGrowth = 8;
  if (!solver.is_pruning()) return std::nullopt;
  Ruleset& rules = solver.rules();
  Expansion expansion(solver.budget());
  for (const Key& part : position.parts) rules.expand(part.data(), 1, expansion);
  std::vector<bool> falls_short;
  for (std::uint64_t share = kFirstShare;; share = std::min(share, UINT64_MAX / kGrowth) * kGrowth) {
    std::size_t number = 0;
    for (std::size_t part = 0; part < position.parts.size(); ++part) {
      const std::size_t first = number;
      for (const Edge edge : rules.edges(expansion, part)) try {
          falls_short.resize(std::max(falls_short.size(), ++number));
          if (falls_short[number - 1]) continue;
          Position after = position_after(rules.traits(), position, part, edge);
          const std::optional<bool> attains = solver.attains(after, edge.points, edge.again, before, share);
          if (!attains) return std::nullopt;
          falls_short[number - 1] = !*attains;
          if (!*attains) continue;
          MoveLabel label = rules.labels(position.parts[part], number - 1 - first, 1).at(0);
          Value value = before;  // but for its Grundy value, which is that after the move
          if (before.grundy) value.grundy = before.outcome == Outcome::Win ? std::optional(0) : std::nullopt;
          return {{{{std::move(label), part, edge.points, edge.again, std::move(after)}, value}}};
        } catch (const Meter::Spent&) {  // what it has proved is kept for its next turn
        }
    }
    if (std::ranges::count(falls_short, false) == 0) return std::vector<RatedMove>();
  }
}

}  // namespace

Value value_of_move(Solver& solver, const Move& move) {
  return for_mover(solver.value(move.after), move.points, move.again);
}

std::vector<RatedMove> rated_moves(Solver& solver, const Position& position, Rating rating) {
  solver.check_sum(position);
  std::vector<RatedMove> rated;
  for (Move& move : moves_of(solver.rules(), position, solver.budget())) {
    const Value value = for_mover((solver.*rating)(move.after), move.points, move.again);
    rated.push_back({std::move(move), value});
  }
  return rated;
}

void for_each_move_that_keeps(Solver& solver, const Position& position,
                              const std::function<void(Move, const Edge&)>& visit) {
  const Value before = solver.result(position);
  const auto value_after = [&](const Move& move, const Edge& edge) {
    if (position.parts.size() == 1 || !before.grundy)
      return solver.result(position_after(solver.rules().traits(), position, move.part, edge));
    std::int64_t grundy = *before.grundy ^ solver.ask(Query::Grundy, position.parts[move.part]);
    for (const KeyView piece : edge.parts) grundy ^= solver.ask(Query::Grundy, piece);
    return value_of_grundy(grundy);
  };
  for_each_move(solver.rules(), position, solver.budget(), SIZE_MAX, [&](Move move, const Edge& edge) {
    if (keeps(for_mover(value_after(move, edge), move.points, move.again), before)) visit(std::move(move), edge);
  });
}

std::vector<RatedMove> ranked_moves(Solver& solver, const Position& position, Rating rating) {
  std::vector<RatedMove> moves = rated_moves(solver, position, rating);
  std::ranges::stable_sort(moves, is_better, &RatedMove::value);
  return moves;
}

bool is_better(const Value& a, const Value& b) {
  if (a.margin && b.margin) return *a.margin > *b.margin;
  if (a.outcome != b.outcome) return a.outcome > b.outcome;
  if (!a.distance || !b.distance) return false;
  return a.outcome == Outcome::Win ? *a.distance < *b.distance : *a.distance > *b.distance;
}

bool keeps(const Value& move, const Value& before) {
  return move.outcome == before.outcome && move.margin == before.margin;
}

std::vector<RatedMove> move_that_keeps_outcome(Solver& solver, const Position& position, const Value& before) {
  if (before.grundy || solver.needs_progress(before) || is_won_by_loopy_values(solver, before) ||
      is_solved_by_period(solver, position, before))
    return optimal_moves(solver, position, 1);
  if (auto found = move_by_pruning(solver, position, before)) return std::move(*found);
  for (Move& move : moves_of(solver.rules(), position, solver.budget())) {
    const Value value = for_mover(solver.result(move.after), move.points, move.again);
    if (value.outcome == before.outcome) return {{std::move(move), value}};
  }
  return {};
}

std::vector<RatedMove> optimal_moves(Solver& solver, const Position& position, std::size_t most, Omitted* omitted) {
  // Only the chosen moves are named and kept: a heap may have millions of moves.
  Ruleset& rules = solver.rules();
  const Value before = solver.value(position);
  if (is_solved_by_period(solver, position, before)) return optimal_heap_moves(solver, position, before, most);
  if (solver.needs_progress(before)) return move_that_progresses(solver, position, before, omitted);
  const bool is_loopy = is_won_by_loopy_values(solver, before);
  if (is_loopy && !before.distance) {
    if (omitted != nullptr) *omitted = Omitted::Unrated;
    return {move_towards_the_win(solver, position)};
  }
  if (auto found = move_by_pruning(solver, position, before)) {
    if (omitted != nullptr && !found->empty()) *omitted = Omitted::Unrated;
    return std::move(*found);
  }
  Expansion expansion(solver.budget());
  std::vector<RatedMove> best;
  for (std::size_t part = 0; part < position.parts.size(); ++part) {
    expansion.clear();
    rules.expand(position.parts[part].data(), 1, expansion);
    std::size_t index = 0;
    for (const Edge edge : rules.edges(expansion, 0)) {
      solver.budget().poll();
      Position after = position_after(rules.traits(), position, part, edge);
      Value value = for_mover(solver.value(after), edge.points, edge.again);
      if (is_loopy && value.outcome == Outcome::Win && !value.distance)
        value.distance = solver.ask(Query::Distance, after) + 1;
      if (!is_better(before, value)) {
        best.push_back(
            {{rules.labels(position.parts[part], index, 1).at(0), part, edge.points, edge.again, std::move(after)},
             value});
        if (best.size() == most) return best;
      } else if (omitted != nullptr && value.outcome == Outcome::Win && !value.margin) {
        *omitted = Omitted::SlowerWins;
      }
      ++index;
    }
  }
  return best;
}

Line best_line(Solver& solver, const Position& position, std::size_t most) {
  Line line;
  Expansion scratch(solver.budget());
  std::set<std::pair<std::vector<Key>, int>> seen{{position.parts, position.turn}};
  for (;;) {
    std::vector<RatedMove> next =
        optimal_moves(solver, line.moves.empty() ? position : line.moves.back().move.after, 1);
    if (next.empty()) return line;
    if (line.moves.size() == most) return {std::move(line.moves), Line::End::CutShort};
    line.moves.push_back(std::move(next[0]));
    Position& reached = line.moves.back().move.after;
    if (solver.rules().traits().splits && !solver.solved().looks_up_sums()) {
      std::erase_if(reached.parts, [&](const Key& part) { return !can_ever_move(solver.rules(), part, scratch); });
    }
    if (!seen.emplace(reached.parts, reached.turn).second) return {std::move(line.moves), Line::End::Repeats};
  }
}

}  // namespace zermelo
