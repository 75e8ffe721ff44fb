#pragma once

#include "game/algebras.hpp"
#include "game/sum_game.hpp"
#include "game/symmetric_game.hpp"

namespace zermelo {

/// What a whole game is solved for, and what its positions are.
struct Reading {
  enum class Kind : std::uint8_t { Outcome, Grundy, Margin };

  Kind kind = Kind::Outcome;
  bool bags = false;  // of parts, rather than single parts

  bool operator==(const Reading& other) const = default;

  /// The readings to try in turn: Grundy values exist only if no cycle turns up.
  static std::vector<Reading> of(const Traits& traits, const Position& root, bool all);

  /// A code as files hold it, and back: see docs/tables.md. `code_of` accepts any number.
  std::uint64_t stored(Code code) const;
  Code code_of(std::uint64_t stored) const;
  Value value_of(std::uint64_t stored) const;
};

/// The game of a reading, with its own copy of the rules, for one thread.
class ReadGame {
 public:
  ReadGame(const Ruleset& rules, const Reading& reading, bool use_symmetry, Budget& budget,
           SymmetryChecks checks = SymmetryChecks::Spot);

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
