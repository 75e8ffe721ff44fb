#include "engines/game/symmetric_game.hpp"

#include <set>
#include <utility>

#include "base/sorting.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

// A sample is paid for in moves: a small game is checked at every position, and a large one spends a fixed share.
constexpr std::int64_t kCheckCost = 2048;
constexpr std::int64_t kFirstCredit = 60'000 * kCheckCost;
constexpr std::size_t kCheckedMembers = 8;
constexpr std::uint64_t kWordsCheckedBeforeALongProof = 1 << 21;

}  // namespace

bool merges_images(const Ruleset& rules, SymmetryUse use) {
  return use != SymmetryUse::None && rules.symmetry_count() > 0 &&
         (use != SymmetryUse::IfProved || rules.are_symmetries_proved());
}

SymmetricGame::SymmetricGame(Ruleset& rules, Budget& budget, SymmetryUse use)
    : rules_(rules),
      budget_(budget),
      use_(use),
      merges_(merges_images(rules, use)),
      goes_by_size_((use == SymmetryUse::IfProved || use == SymmetryUse::Checked) && rules.has_boards_of_any_size()),
      group_(rules, budget),
      raw_(budget),
      sample_(budget),
      scratch_(budget),
      representative_(budget),
      queued_(budget),
      search_credit_(kFirstCredit),
      asked_credit_(kFirstCredit) {}

SymmetricGame::Checks SymmetricGame::checks() {
  if (checks_) return *checks_;
  switch (use_) {
    case SymmetryUse::None: checks_ = Checks::None; break;
    case SymmetryUse::IfProved: checks_ = merges_ ? Checks::None : Checks::Sample; break;
    case SymmetryUse::Checked: checks_ = rules_.are_symmetries_proved() ? Checks::None : Checks::All; break;
    case SymmetryUse::Audited: checks_ = Checks::All; break;
    case SymmetryUse::Trusted: checks_ = Checks::Sample; break;
  }
  return checks_.value();
}

void SymmetricGame::canonicalize(Key& key) {
  representative_.clear();
  append_merged(key, representative_);
  // Where all maps are one-to-one, checking all the representatives covers this position too.
  const bool is_covered =
      (use_ == SymmetryUse::Checked || use_ == SymmetryUse::Audited) && !group_.has_met_one_way_map();
  if (!is_covered && may_check(++asked_credit_)) {
    queue(key);
    check(key, asked_credit_);
  }
  key.assign(representative_.begin(), representative_.end());
}

void SymmetricGame::append_merged(KeyView key, Buffer<Word>& out, bool is_trial) {
  if (merges_ || is_trial || is_proved_for(key)) return group_.append_representative(key, out);
  out.append(key.words());
}

void SymmetricGame::append_canonical(std::span<const Word> keys, Buffer<Word>& out) {
  if (!merges_ && !goes_by_size_) {
    out.append(keys);
  } else if (group_.is_tabulated()) {
    out.append(keys);
    group_.least(out.end() - keys.size(), keys.size());
  } else {
    for (const KeyView key : KeyRun(keys)) append_merged(key, out);
  }
  search_credit_ += static_cast<std::int64_t>(keys.size());
  for (const KeyView key : KeyRun(keys)) {
    if (!may_check(search_credit_)) break;
    check(key, search_credit_);
  }
}

void SymmetricGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  const std::size_t words_before = out.words.size();
  merges_ || goes_by_size_ ? expand_merged(keys, count, out) : rules_.expand(keys, count, out);
  search_credit_ += static_cast<std::int64_t>(out.words.size() - words_before);
  for (; count > 0 && may_check(search_credit_); --count, keys += zr::key_length(*keys))
    check(KeyView(keys), search_credit_);
}

void SymmetricGame::expand_merged(const Word* keys, std::size_t count, Expansion& out, bool is_trial) {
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
      for (const KeyView part : edge.parts) append_merged(part, out.words, is_trial);
      if (annotated) out.close_edge(opened, edge.again);
    }
    out.close_node(raw_.nodes[node].result);
  }
}

const SymmetricGame::Behaviour& SymmetricGame::behaviour_of(KeyView key, std::int64_t& credit) {
  budget_.poll();
  sample_.clear();
  expand_merged(key.begin(), 1, sample_, true);
  words_checked_ += sample_.words.size() + 1;
  credit -= kCheckCost * static_cast<std::int64_t>(sample_.words.size() + 1);
  Behaviour& behaviour = behaviour_;
  behaviour.clear();
  if (!traits().annotated() && std::ranges::all_of(sample_.words, [](Word word) { return word < zr::kLongKey; })) {
    behaviour.assign(sample_.words.begin(), sample_.words.end());
    sort_distinct(behaviour);
  } else {
    std::vector<Key> moves;
    for (const Edge edge : edges(sample_, 0)) {
      std::vector<Key> parts;
      for (const KeyView part : edge.parts) parts.push_back(part.copy());
      std::ranges::sort(parts);
      Key& move = moves.emplace_back(Key{static_cast<Word>(edge.points), edge.again ? 1U : 0U, parts.size()});
      for (const Key& part : parts) move.insert(move.end(), part.begin(), part.end());
    }
    sort_distinct(moves);
    for (const Key& move : moves) behaviour.insert(behaviour.end(), move.begin(), move.end());
  }
  if (sample_.words.empty()) behaviour.push_back(static_cast<Word>(sample_.nodes[0].result));
  behaviour.push_back(sample_.words.empty() ? 0 : 1);
  return behaviour;
}

/// A map such as sorting never leads from a representative back to the positions that it stands for. Those are found by
/// playing on from the position, as the rules give the moves.
void SymmetricGame::check(KeyView key, std::int64_t& credit) {
  if (is_proved_for(key)) return;
  if (use_ == SymmetryUse::Checked && words_checked_ >= kWordsCheckedBeforeALongProof && !budget_.is_on_trial()) {
    words_checked_ = 0;
    if (rules_.prove_symmetries_at_length()) checks_ = Checks::None;
  }
  const std::size_t most = checks() == Checks::All ? SIZE_MAX : kCheckedMembers;
  check_images(key, most, credit);
  while (!unchecked_.empty() && may_check(credit)) {
    const Key next = std::move(unchecked_.back());
    unchecked_.pop_back();
    check_images(next, most, credit);
  }
}

FalseSymmetry SymmetricGame::false_symmetry(std::size_t symmetry, KeyView key, KeyView image) const {
  return FalseSymmetry(Error(ErrorKind::BadInput,
                             "this symmetry is false: a position and its image differ in their moves or endings",
                             rules_.symmetry_mark(symmetry))
                           .note("position", abbreviate(describe(key)))
                           .note("image", abbreviate(describe(image)))
                           .hint("mend or remove it; --no-symmetry ignores it"));
}

/// The whole of a small class, with no allocation: that is most of the work in a small game.
void SymmetricGame::check_short_images(KeyView key, const Behaviour& expected, std::int64_t& credit) {
  std::array<Word, SymmetryGroup::kSmallOrder> members{key.head()};
  std::size_t count = 1;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t symmetry = 0; symmetry < rules_.symmetry_count(); ++symmetry) {
      scratch_.clear();
      rules_.transform(symmetry, KeyView(&members[i]), scratch_);
      const Word image = scratch_[0];
      if (std::ranges::count(std::span(members).first(count), image) > 0) continue;
      if (behaviour_of(KeyView(&image), credit) != expected)
        throw false_symmetry(symmetry, KeyView(&members[i]), KeyView(&image));
      members.at(count++) = image;
    }
  }
}

/// Compares a position with its representative, and with the images of up to `most` members of its class.
void SymmetricGame::check_images(KeyView key, std::size_t most, std::int64_t& credit) {
  const Behaviour expected = behaviour_of(key, credit);
  if (group_.is_small()) return check_short_images(key, expected, credit);
  std::set<Key> known;
  std::vector<const Key*> members{&*known.insert(key.copy()).first};
  Key image;
  for (std::size_t i = 0; i < std::min(members.size(), most); ++i) {
    for (std::size_t symmetry = 0; symmetry < rules_.symmetry_count(); ++symmetry) {
      scratch_.clear();
      rules_.transform(symmetry, *members[i], scratch_);
      image.assign(scratch_.begin(), scratch_.end());
      const auto [member, is_new] = known.insert(image);
      if (!is_new) continue;
      if (behaviour_of(image, credit) != expected) throw false_symmetry(symmetry, *members[i], image);
      members.push_back(&*member);
    }
  }
  if (members.size() > most) {
    scratch_.clear();
    group_.append_representative(key, scratch_);
    image.assign(scratch_.begin(), scratch_.end());
    if (!known.contains(image) && behaviour_of(image, credit) != expected) check_images(key, SIZE_MAX, credit);
  }
  if (!group_.has_met_one_way_map()) return;
  for (const Key* member : members) queue_children(*member);
}

void SymmetricGame::queue_children(KeyView key) {
  raw_.clear();
  rules_.expand(key.begin(), 1, raw_);
  for (const Edge edge : edges(raw_, 0)) {
    for (const KeyView part : edge.parts) queue(part);
  }
}

/// Puts a position that another stands for among those to be checked.
void SymmetricGame::queue(KeyView key) {
  if (!group_.has_met_one_way_map()) return;
  scratch_.clear();
  group_.append_representative(key, scratch_);
  if (KeyView(scratch_.data()) == key || std::exchange(queued_[key], 1) != 0) return;
  unchecked_.push_back(key.copy());
  // A part of a sum may wait for the other player's turn.
  if (!traits().partizan || !traits().why_no_sums.empty() || rules_.symmetries_read_turn()) return;
  Key waiting = key.copy();
  set_turn(waiting.data(), 1 - turn_of(key));
  if (std::exchange(queued_[waiting], 1) == 0) unchecked_.push_back(std::move(waiting));
}

}  // namespace zermelo
