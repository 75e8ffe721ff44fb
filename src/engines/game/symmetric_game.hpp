#pragma once

#include "engines/game/symmetry_group.hpp"
#include "engines/game/symmetry_use.hpp"

namespace zermelo {

/// A declared symmetry turned out to be false.
struct FalseSymmetry : Error {
  explicit FalseSymmetry(Error error) : Error(std::move(error)) {}
};

/// Whether a position will stand for its images. Not under SymmetryUse::IfProved, if there is no proof.
bool merges_images(const Ruleset& rules, SymmetryUse use);

/// A ruleset in which each position stands for its whole symmetry class, as far as `use` allows.
///
/// A check compares the members of a class: each must end alike, and have moves to the same classes. If that is so of
/// every class that is expanded, then play from a position and from its representative can be matched move for move.
class SymmetricGame : public Game {
 public:
  SymmetricGame(Ruleset& rules, Budget& budget, SymmetryUse use);

  /// At every position. If not, it still does at boards of the sizes for which there is a proof.
  bool merges() const { return merges_; }
  const Traits& traits() const override { return rules_.traits(); }
  void expand(const Word* keys, std::size_t count, Expansion& out) override;
  void canonicalize(Key& key) override;
  void measure(const Word* keys, std::size_t count, zr::Measures* measures) override {
    rules_.measure(keys, count, measures);
  }
  std::size_t field_count() const override { return rules_.field_count(); }
  /// Appends the keys that stand for these, which lie outside `out`.
  void append_canonical(std::span<const Word> keys, Buffer<Word>& out);
  std::string describe(KeyView key) const override { return rules_.describe(key); }
  std::string describe_move(KeyView key, std::size_t number) override { return rules_.describe_move(key, number); }

 private:
  enum class Checks : std::uint8_t { None, Sample, All };
  /// A position's ending and its moves' classes, which a symmetry must keep.
  using Behaviour = std::vector<Word>;

  bool is_proved_for(KeyView key) { return goes_by_size_ && rules_.are_symmetries_proved_for(key); }
  /// With `is_trial`, the representative whether or not it may stand for the key.
  void append_merged(KeyView key, Buffer<Word>& out, bool is_trial = false);
  void expand_merged(const Word* keys, std::size_t count, Expansion& out, bool is_trial = false);
  /// Valid until the next call.
  const Behaviour& behaviour_of(KeyView key, std::int64_t& credit);
  FalseSymmetry false_symmetry(std::size_t symmetry, KeyView key, KeyView image) const;
  void check_short_images(KeyView key, const Behaviour& expected, std::int64_t& credit);
  Checks checks();
  bool may_check(std::int64_t credit) { return checks() == Checks::All || (checks() == Checks::Sample && credit > 0); }
  void check(KeyView key, std::int64_t& credit);
  void check_images(KeyView key, std::size_t most, std::int64_t& credit);
  void queue_children(KeyView key);
  void queue(KeyView key);

  Ruleset& rules_;
  Budget& budget_;
  SymmetryUse use_;
  bool merges_;
  bool goes_by_size_;
  std::uint64_t words_checked_ = 0;
  std::optional<Checks> checks_;  // settled when first needed, since looking a position up in a table needs no proof
  SymmetryGroup group_;
  Expansion raw_;
  Expansion sample_;
  Behaviour behaviour_;
  Buffer<Word> scratch_;
  Buffer<Word> representative_;
  std::vector<Key> unchecked_;  // positions that no representative's images need include
  KeyMap queued_;
  std::int64_t search_credit_;
  std::int64_t asked_credit_;  // kept apart, so that a long search leaves some for the next position asked about
};

}  // namespace zermelo
