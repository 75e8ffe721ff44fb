#pragma once

#include "game/symmetry_group.hpp"

namespace zermelo {

/// A ruleset in which each position stands for its whole symmetry class. It spot-checks the symmetries as it goes.
class SymmetricGame : public Game {
 public:
  SymmetricGame(Ruleset& rules, Budget& budget);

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

 private:
  /// A position's ending and its moves' classes, which a symmetry must keep.
  using Behaviour = std::vector<std::vector<Key>>;

  void expand_unchecked(const Word* keys, std::size_t count, Expansion& out);
  Behaviour behaviour_of(KeyView key);
  void spot_check(KeyView key);

  Ruleset& rules_;
  SymmetryGroup group_;
  Expansion raw_;
  Expansion sample_;
  Buffer<Word> scratch_;
  std::int64_t check_credit_;
};

}  // namespace zermelo
