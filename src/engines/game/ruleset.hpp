#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engines/game/game.hpp"
#include "engines/game/heap_rule.hpp"
#include "ir/keys/digit.hpp"

namespace zermelo {

/// Which rule made a move, and with which values of its variables.
struct MoveLabel {
  std::size_t rule = 0;
  std::string name;
  std::vector<Datum> variables;
  std::optional<std::string> label = {};  // its everyday name, if the rules give one

  std::string text() const { return call_text(name, variables); }
  std::string shortest_text() const { return label.value_or(text()); }
};

/// Numbers the positions of a finite game from 0, without gaps.
class Numbering {
 public:
  virtual ~Numbering() = default;

  virtual std::uint64_t count() const = 0;
  virtual std::uint64_t rank(KeyView key) const = 0;
  /// Appends the keys of `count` positions.
  virtual void unrank(std::uint64_t first, std::size_t count, Buffer<Word>& keys) const = 0;
};

/// A game as its rules state it: no symmetry is applied, and a split gives its parts. The wrappers in
/// symmetric_game.hpp and sum_game.hpp make of it the game that an engine solves.
class Ruleset : public Game {
 public:
  /// For another thread.
  virtual std::unique_ptr<Ruleset> clone() const = 0;
  /// A copy that may give the moves of a batch in any order, and equal ones only once.
  virtual std::unique_ptr<Ruleset> for_bulk() const { return clone(); }
  /// A copy whose symmetries are all proved, and include some that are not declared. Null if none is found.
  virtual std::unique_ptr<Ruleset> with_found_symmetries(bool /*keeps_declared*/) const { return nullptr; }
  /// Whether any words, such as a file's, are a position's key. Only those may be expanded.
  virtual bool is_key(KeyView key) const = 0;
  /// Whether `expand` would give a move. `scratch` may be used.
  virtual bool has_move(KeyView key, Expansion& scratch);

  /// Names `count` of a position's moves, from number `first` on, in the order that `expand` gives them.
  virtual std::vector<MoveLabel> labels(KeyView key, std::size_t first = 0, std::size_t count = SIZE_MAX) = 0;
  /// Where the rule of a move is declared.
  virtual std::optional<Mark> move_mark(std::size_t /*rule*/) const { return std::nullopt; }
  /// One part of a sum: `describe` without the turn.
  virtual std::string describe_part(KeyView key) const = 0;
  std::string describe(KeyView key) const final;
  std::string describe_move(KeyView key, std::size_t number) final { return labels(key, number, 1).at(0).text(); }

  virtual std::size_t symmetry_count() const { return 0; }
  /// Appends the image of `key`, which lies outside `out`.
  virtual void transform(std::size_t /*symmetry*/, KeyView /*key*/, Buffer<Word>& /*out*/) {}
  /// If the keys are all short: some digits of them, such that each digit of an image depends on at most one of the
  /// key's. None if there are no such.
  virtual std::vector<Digit> separate_digits() const { return {}; }
  /// Whether they are known to hold at every position. Finding out takes a moment, the first time.
  virtual bool are_symmetries_proved() const { return false; }
  /// The same, after a try that may take some seconds.
  virtual bool prove_symmetries_at_length() const { return false; }
  /// Whether they may be proved for the boards of one size, where they cannot be for all.
  virtual bool has_boards_of_any_size() const { return false; }
  virtual bool are_symmetries_proved_for(KeyView /*board*/) { return false; }
  virtual bool symmetries_read_turn() const { return false; }
  /// Where a symmetry is declared, for errors.
  virtual std::optional<Mark> symmetry_mark(std::size_t /*symmetry*/) const { return std::nullopt; }

  virtual std::optional<HeapRule> heap_rule() const { return std::nullopt; }
  /// Of every key, if that is one word and any digits make a position; else none.
  virtual std::vector<Digit> digits() const { return {}; }
  virtual bool is_finite() const { return false; }
  /// Null unless the game is finite and has fewer than 2^63 positions.
  virtual const Numbering* numbering() const { return nullptr; }
};

/// What a user asks about: the sum of any number of parts. In a partizan game each part's key holds the turn too.
struct Position {
  std::vector<Key> parts;
  int turn = 0;
};

std::string position_text(const Ruleset& rules, const Position& position);

struct Move {
  MoveLabel label;
  std::size_t part = 0;
  std::int64_t points = 0;
  bool again = false;
  Position after;
};

/// Every move, or the first `most`, by part and then in the order of the rules.
std::vector<Move> moves_of(Ruleset& rules, const Position& position, Budget& budget, std::size_t most = SIZE_MAX);

/// The same one at a time, with `after` left empty: in a sum of many parts, that is most of the work.
void for_each_move(Ruleset& rules, const Position& position, Budget& budget, std::size_t most,
                   const std::function<void(Move, const Edge&)>& visit);

/// Whether either player has a move in this part. A part with none changes no sum's value.
bool can_ever_move(Ruleset& rules, KeyView part, Expansion& scratch);

/// What `position` becomes when its part number `part` is replaced by the parts of `edge`.
Position position_after(const Traits& traits, const Position& position, std::size_t part, const Edge& edge);

}  // namespace zermelo
