#include "game/symmetric_game.hpp"

#include "base/text.hpp"

namespace zermelo {
namespace {

// Checking is paid for in moves: a small game is checked at every position, and a large one spends a fixed share.
constexpr std::int64_t kCheckCost = 2048;
constexpr std::int64_t kFirstCredit = 60'000 * kCheckCost;
constexpr std::size_t kCheckedMembers = 8;

}  // namespace

SymmetricGame::SymmetricGame(Ruleset& rules, Budget& budget)
    : rules_(rules),
      group_(rules, budget),
      raw_(budget),
      sample_(budget),
      scratch_(budget),
      check_credit_(kFirstCredit) {}

void SymmetricGame::canonicalize(Key& key) {
  scratch_.clear();
  group_.append_representative(key, scratch_);
  key.assign(scratch_.begin(), scratch_.end());
}

void SymmetricGame::append_canonical(std::span<const Word> keys, Buffer<Word>& out) {
  if (group_.is_tabulated()) {
    out.append(keys);
    return group_.least(out.end() - keys.size(), keys.size());
  }
  for (const KeyView key : KeyRun(keys)) group_.append_representative(key, out);
}

void SymmetricGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  const std::size_t words_before = out.words.size();
  expand_unchecked(keys, count, out);
  check_credit_ += static_cast<std::int64_t>(out.words.size() - words_before);
  for (; count > 0 && check_credit_ > 0; --count, keys += zr::key_length(*keys)) spot_check(KeyView(keys));
}

void SymmetricGame::expand_unchecked(const Word* keys, std::size_t count, Expansion& out) {
  const bool annotated = traits().annotated();
  if (group_.is_tabulated()) {
    const std::size_t start = out.words.size();
    rules_.expand(keys, count, out);
    for (Word* at = out.words.data() + start; at != out.words.end();) {
      Word* const end = annotated ? at + 2 + (*at >> 1) : out.words.end();
      at += annotated ? 2 : 0;
      group_.least(at, static_cast<std::size_t>(end - at));
      at = end;
    }
    return;
  }
  raw_.clear();
  rules_.expand(keys, count, raw_);
  for (std::size_t node = 0; node < count; ++node) {
    for (const Edge edge : edges(raw_, node)) {
      const std::size_t opened = annotated ? out.open_edge(edge.points) : 0;
      for (const KeyView part : edge.parts) group_.append_representative(part, out.words);
      if (annotated) out.close_edge(opened, edge.again);
    }
    out.close_node(raw_.nodes[node].result);
  }
}

SymmetricGame::Behaviour SymmetricGame::behaviour_of(KeyView key) {
  sample_.clear();
  expand_unchecked(key.begin(), 1, sample_);
  check_credit_ -= kCheckCost * static_cast<std::int64_t>(sample_.words.size() + 1);
  if (sample_.words.empty()) return {{Key{static_cast<Word>(sample_.nodes[0].result)}}};
  Behaviour moves;
  for (const Edge edge : edges(sample_, 0)) {
    std::vector<Key>& move = moves.emplace_back();
    for (const KeyView part : edge.parts) move.push_back(part.copy());
    std::ranges::sort(move);
    move.push_back({static_cast<Word>(edge.points), edge.again ? 1U : 0U});
  }
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  return moves;
}

void SymmetricGame::spot_check(KeyView key) {
  const Behaviour expected = behaviour_of(key);
  std::vector<Key> members{key.copy()};
  for (std::size_t i = 0; i < std::min(members.size(), kCheckedMembers); ++i) {
    for (std::size_t symmetry = 0; symmetry < rules_.symmetry_count(); ++symmetry) {
      scratch_.clear();
      rules_.transform(symmetry, members[i], scratch_);
      Key image(scratch_.begin(), scratch_.end());
      if (std::ranges::find(members, image) != members.end()) continue;
      if (behaviour_of(image) != expected) {
        throw Error(ErrorKind::BadInput,
                    "this symmetry is false: a position and its image differ in their moves or endings",
                    rules_.symmetry_mark(symmetry))
            .note("position", abbreviate(describe(members[i])))
            .note("image", abbreviate(describe(image)))
            .hint("mend or remove it; --no-symmetry ignores it");
      }
      members.push_back(std::move(image));
    }
  }
}

}  // namespace zermelo
