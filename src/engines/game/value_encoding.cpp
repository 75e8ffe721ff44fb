#include "engines/game/value_encoding.hpp"

namespace zermelo {

std::vector<ValueEncoding> ValueEncoding::of(const Traits& traits, const Position& root, bool all) {
  const bool is_single = !traits.splits && (all || root.parts.size() == 1);
  const ValueEncoding searched{traits.scoring ? Query::Margin : Query::Outcome, !is_single};
  if (traits.why_no_grundy.empty() && (is_single || traits.splits)) return {{Query::Grundy, false}, searched};
  return {searched};
}

CanonicalGame::CanonicalGame(const Ruleset& rules, const ValueEncoding& encoding, SymmetryUse symmetry, Budget& budget)
    : rules_(rules.clone()), numbered_(budget) {
  if (symmetry != SymmetryUse::None && rules.symmetry_count() > 0 && !(encoding.bags && rules.symmetries_read_turn()))
    symmetric_ = std::make_unique<SymmetricGame>(*rules_, budget, symmetry);
  if (encoding.bags) sums_ = std::make_unique<SumGame>(*rules_, parts(), SumGame::DeadParts::Keep, budget);
}

std::vector<Key> CanonicalGame::keys_of(const Position& position) const {
  if (sums_) return {sums_->key_of(position)};
  std::vector<Key> keys = position.parts;
  for (Key& key : keys) parts().canonicalize(key);
  return keys;
}

Position CanonicalGame::position_of(KeyView key) const {
  return sums_ ? sums_->position_of(key) : Position{{key.copy()}, rules_->traits().partizan ? turn_of(key) : 0};
}

void CanonicalGame::append_numbered(std::uint64_t first, std::size_t count, Buffer<Word>& out) {
  if (!symmetric_ && !sums_) return numbering_of(*rules_).unrank(first, count, out);
  numbered_.clear();
  numbering_of(*rules_).unrank(first, count, numbered_);
  Key canonical;
  for (const KeyView key : KeyRun({numbered_.data(), numbered_.size()})) {
    canonical.assign(key.begin(), key.end());
    parts().canonicalize(canonical);
    if (KeyView(canonical) == key)
      out.append(sums_ ? sums_->key_of({{canonical}, rules_->traits().partizan ? turn_of(key) : 0}) : canonical);
  }
}

bool CanonicalGame::is_position(KeyView key) const {
  if (!sums_) return rules_->is_key(key) && (!symmetric_ || KeyView(keys_of({{key.copy()}})[0]) == key);
  if (key.size() < 2 || key.begin()[1] > (rules_->traits().partizan ? 1 : 0)) return false;
  for (const Word* part = key.begin() + 2; part != key.end(); part += zr::key_length(*part)) {
    if (zr::key_length(*part) > static_cast<std::size_t>(key.end() - part) || !rules_->is_key(KeyView(part)))
      return false;
  }
  return KeyView(sums_->key_of(sums_->position_of(key))) == key;
}

const Numbering& numbering_of(const Ruleset& rules) {
  if (const Numbering* numbering = rules.numbering()) return *numbering;
  throw bad_input("--all needs a finite game, with fewer than 2^63 positions")
      .hint(rules.is_finite()
                ? "this game has more: narrow the fields' types, or leave out --all to count from one position"
                : "give every field a finite type, such as 0..9, bool, list[4] of 0..2 or grid[3, 3] of bool");
}

}  // namespace zermelo
