#include "engines/game/ruleset.hpp"

namespace zermelo {

std::string Ruleset::describe(KeyView key) const {
  return position_text(*this, {{key.copy()}, traits().partizan ? turn_of(key) : 0});
}

bool Ruleset::has_move(KeyView key, Expansion& scratch) {
  scratch.clear();
  expand(key.begin(), 1, scratch);
  return !scratch.words.empty();
}

std::string position_text(const Ruleset& rules, const Position& position) {
  std::vector<std::string> parts;
  parts.reserve(position.parts.size());
  for (const Key& part : position.parts) parts.push_back(rules.describe_part(part));
  return sum_text(parts, position.turn);
}

bool can_ever_move(Ruleset& rules, KeyView part, Expansion& scratch) {
  if (const std::optional<HeapRule> heap = rules.heap_rule(); heap && part.is_short()) {
    bool found = false;
    heap->for_each_move(part.head(), 1, [&](std::uint64_t, std::uint64_t) { return !(found = true); });
    return found;
  }
  const bool partizan = rules.traits().partizan;
  Key key = part.copy();
  for (int turn = 0; turn < (partizan ? 2 : 1); ++turn) {
    if (partizan) set_turn(key.data(), turn);
    try {
      if (rules.has_move(key, scratch)) return true;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::BadInput) throw;
      return true;  // the fault counts only if play reaches this part on this turn
    }
  }
  return false;
}

Position position_after(const Traits& traits, const Position& position, std::size_t part, const Edge& edge) {
  Position after{{}, traits.partizan && !edge.again ? 1 - position.turn : position.turn};
  for (std::size_t i = 0; i < position.parts.size(); ++i) {
    if (i != part) {
      after.parts.push_back(position.parts[i]);
      continue;
    }
    for (const KeyView piece : edge.parts) after.parts.push_back(piece.copy());
  }
  if (traits.partizan) {
    for (Key& key : after.parts) set_turn(key.data(), after.turn);
  }
  return after;
}

void for_each_move(Ruleset& rules, const Position& position, Budget& budget, std::size_t most,
                   const std::function<void(Move, const Edge&)>& visit) {
  Expansion expansion(budget);
  for (std::size_t part = 0; part < position.parts.size() && most > 0; ++part) {
    expansion.clear();
    rules.expand(position.parts[part].data(), 1, expansion);
    std::vector<MoveLabel> labels = rules.labels(position.parts[part], 0, most);
    most -= labels.size();
    auto label = labels.begin();
    for (const Edge edge : rules.edges(expansion, 0)) {
      if (label == labels.end()) break;
      budget.poll();
      visit({std::move(*label++), part, edge.points, edge.again, {}}, edge);
    }
  }
}

std::vector<Move> moves_of(Ruleset& rules, const Position& position, Budget& budget, std::size_t most) {
  std::vector<Move> moves;
  for_each_move(rules, position, budget, most, [&](Move move, const Edge& edge) {
    move.after = position_after(rules.traits(), position, move.part, edge);
    moves.push_back(std::move(move));
  });
  return moves;
}

}  // namespace zermelo
