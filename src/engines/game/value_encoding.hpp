#pragma once

#include "engines/game/algebras.hpp"
#include "engines/game/sum_game.hpp"
#include "engines/game/symmetric_game.hpp"

namespace zermelo {

/// What a whole game is solved for, and what its positions are.
struct ValueEncoding {
  Query kind = Query::Outcome;  // one that has an algebra
  bool bags = false;            // of parts, rather than single parts

  bool operator==(const ValueEncoding& other) const = default;

  /// The encodings to try in turn: Grundy values exist only if no cycle turns up.
  static std::vector<ValueEncoding> of(const Traits& traits, const Position& root, bool all);

  const Algebra& algebra() const { return *algebra_of(kind); }
};

/// The game as an encoding sees it: one key for each symmetry class, and for a bag of parts if those are its positions.
/// It has its own copy of the rules, for one thread.
class CanonicalGame {
 public:
  CanonicalGame(const Ruleset& rules, const ValueEncoding& encoding, SymmetryUse symmetry, Budget& budget);

  Game& game() const { return sums_ ? *sums_ : parts(); }
  /// The canonical keys that stand for a position: one, or each part's if those are what is solved.
  std::vector<Key> keys_of(const Position& position) const;
  Position position_of(KeyView key) const;
  /// Appends the keys of `count` positions of a finite game, leaving out those that another one stands for.
  void append_numbered(std::uint64_t first, std::size_t count, Buffer<Word>& out);
  /// Whether any words, such as a file's, are a canonical key.
  bool is_position(KeyView key) const;

 private:
  Game& parts() const { return symmetric_ ? static_cast<Game&>(*symmetric_) : *rules_; }

  std::unique_ptr<Ruleset> rules_;
  std::unique_ptr<SymmetricGame> symmetric_;
  std::unique_ptr<SumGame> sums_;
  Buffer<Word> numbered_;
};

/// The numbering that --all needs; refuses a game that has none.
const Numbering& numbering_of(const Ruleset& rules);

}  // namespace zermelo
