// Values tell which moves keep a win, but one of those may only go round a cycle. A move that leaves its part's strong
// component can never be undone, so play has only so many of them. The winner therefore keeps the win and forces such a
// move, by either player, as soon as possible. The search for that deepens a move at a time, and seldom goes far.
#include "engines/loopy_play.hpp"

#include <map>

namespace zermelo {
namespace {

class ExitSearch {
 public:
  explicit ExitSearch(Solver& solver) : solver_(solver) {}

  /// One that keeps the win, and forces an exit or the end within `depth` of the winner's moves.
  std::optional<Move> move_within(const Position& position, std::size_t depth) {
    for (Step& step : steps_from(position)) {
      if (!step.exits && depth == 1 && !steps_from(step.move.after).empty()) continue;
      if (solver_.result(step.move.after).outcome != Outcome::Lose) continue;
      if (step.exits || is_exit_forced_after(step.move.after, depth - 1)) return std::move(step.move);
    }
    return std::nullopt;
  }

 private:
  struct Step {
    Move move;
    bool exits;
  };

  std::vector<Step> steps_from(const Position& position) {
    std::vector<Step> steps;
    for_each_move(solver_.rules(), position, solver_.budget(), SIZE_MAX, [&](Move move, const Edge& edge) {
      const std::uint32_t component = component_of(position.parts[move.part]);
      bool exits = true;
      for (const KeyView piece : edge.parts) exits = exits && component_of(piece) != component;
      move.after = position_after(solver_.rules().traits(), position, move.part, edge);
      steps.push_back({std::move(move), exits});
    });
    return steps;
  }

  std::uint32_t component_of(KeyView part) {
    solver_.solved().meter().allow_any();
    return solver_.solved().theories().component_of(part);
  }

  /// With the loser to move.
  bool is_exit_forced_after(const Position& position, std::size_t depth) {
    const auto [known, is_new] = forced_.try_emplace({position.parts, depth});
    if (!is_new) return known->second;
    return known->second = std::ranges::all_of(steps_from(position), [&](const Step& reply) {
             return reply.exits || move_within(reply.move.after, depth).has_value();
           });
  }

  Solver& solver_;
  std::map<std::pair<std::vector<Key>, std::size_t>, bool> forced_;
};

}  // namespace

RatedMove move_towards_the_win(Solver& solver, const Position& position) {
  ExitSearch search(solver);
  for (std::size_t depth = 1;; ++depth) {
    if (std::optional<Move> move = search.move_within(position, depth)) return {std::move(*move), {Outcome::Win}};
  }
}

}  // namespace zermelo
