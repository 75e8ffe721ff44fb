#include "engines/game/sum_game.hpp"

namespace zermelo {
namespace {

constexpr std::uint64_t kAlive = 1;
constexpr std::uint64_t kDead = 2;

}  // namespace

SumGame::SumGame(Ruleset& rules, Game& parts, DeadParts dead_parts, Budget& budget)
    : rules_(rules),
      parts_(parts),
      dead_parts_(dead_parts),
      traits_(rules.traits()),
      part_nodes_(budget),
      part_moves_(budget),
      liveness_(budget),
      fresh_(budget),
      trial_(budget) {
  traits_.splits = false;
}

bool SumGame::is_kept(KeyView part) {
  if (dead_parts_ == DeadParts::Keep) return true;
  if (const std::uint64_t known = liveness_.find(part)) return known == kAlive;
  const bool alive = can_ever_move(rules_, part, trial_);
  liveness_[part] = alive ? kAlive : kDead;
  return alive;
}

void SumGame::append_sorted(std::vector<Key>& parts, Buffer<Word>& out) {
  if (traits_.partizan) {
    for (Key& part : parts) set_turn(part.data(), 0);
  }
  std::ranges::sort(parts);
  for (const Key& part : parts) {
    if (is_kept(part)) out.append(part);
  }
}

Key SumGame::key_of(const Position& position) {
  std::vector<Key> parts = position.parts;
  for (Key& part : parts) parts_.canonicalize(part);
  Buffer<Word> words(fresh_.words.budget());
  append_sorted(parts, words);
  Key key{zr::kLongKey + 1 + words.size(), static_cast<Word>(position.turn)};
  key.insert(key.end(), words.begin(), words.end());
  return key;
}

Position SumGame::position_of(KeyView key) const {
  Position position{{}, turn_of(key)};
  for (const KeyView part : parts_of(key)) {
    position.parts.push_back(part.copy());
    if (traits_.partizan) set_turn(position.parts.back().data(), position.turn);
  }
  return position;
}

std::size_t SumGame::moves_of_part(KeyView part, int turn) {
  part_.assign(part.begin(), part.end());
  if (traits_.partizan) set_turn(part_.data(), turn);
  if (const std::uint64_t known = part_nodes_.find(part_)) return known - 1;

  fresh_.clear();
  parts_.expand(part_.data(), 1, fresh_);
  part_moves_.truncate(part_moves_.nodes.size());  // drops what an error left half written
  std::vector<Key> pieces;
  for (const Edge edge : parts_.edges(fresh_, 0)) {
    pieces.clear();
    for (const KeyView piece : edge.parts) pieces.push_back(piece.copy());
    const std::size_t opened = part_moves_.open_edge(edge.points);
    append_sorted(pieces, part_moves_.words);
    part_moves_.close_edge(opened, edge.again);
  }
  part_moves_.close_node(0);
  part_nodes_[part_] = part_moves_.nodes.size();
  return part_moves_.nodes.size() - 1;
}

void SumGame::expand_one(KeyView key, Expansion& out) {
  const int turn = turn_of(key);
  const Word* previous = nullptr;
  for (const KeyView moved : parts_of(key)) {
    if (previous != nullptr && KeyView(previous) == moved) continue;
    previous = moved.begin();
    const std::size_t node = moves_of_part(moved, turn);
    for (const Edge edge : EdgeRun(part_moves_.words_of(node), true)) {
      const std::size_t opened = traits_.annotated() ? out.open_edge(edge.points) : 0;
      out.words.push_back(key.head() - moved.size() + edge.parts.words().size());
      out.words.push_back(static_cast<Word>(traits_.partizan && !edge.again ? 1 - turn : turn));
      KeyRun::Cursor piece = edge.parts.begin();
      for (const KeyView other : parts_of(key)) {
        if (other.begin() == moved.begin()) continue;
        for (; piece != edge.parts.end() && *piece < other; ++piece) out.words.append((*piece).words());
        out.words.append(other.words());
      }
      out.words.append({piece.at, edge.parts.end()});
      if (traits_.annotated()) out.close_edge(opened, edge.again);
    }
  }
  out.close_node(traits_.scoring ? 0 : static_cast<std::int64_t>(traits_.stuck));
}

std::string SumGame::describe_move(KeyView key, std::size_t number) {
  std::vector<Key> parts = position_of(key).parts;
  parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
  return moves_of(rules_, {parts, turn_of(key)}, fresh_.words.budget()).at(number).label.text();
}

void SumGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  for (; count > 0; --count, keys += zr::key_length(*keys)) expand_one(KeyView(keys), out);
}

void SumGame::measure(const Word* keys, std::size_t count, zr::Measures* measures) {
  std::vector<zr::Measures> own(field_count());
  for (; count > 0; --count, keys += zr::key_length(*keys), measures += own.size()) {
    std::fill_n(measures, own.size(), zr::Measures{});
    for (const KeyView part : parts_of(KeyView(keys))) {
      rules_.measure(part.begin(), 1, own.data());
      for (std::size_t i = 0; i < own.size(); ++i)
        measures[i] = {measures[i].cells + own[i].cells, measures[i].zeros + own[i].zeros,
                       measures[i].sum + own[i].sum};
    }
  }
}

}  // namespace zermelo
