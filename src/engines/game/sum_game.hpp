#pragma once

#include "engines/game/key_map.hpp"
#include "engines/game/ruleset.hpp"

namespace zermelo {

/// The game whose positions are bags of another game's positions: a player moves in any one part, and the game is
/// over when no part has a move. It never splits, so any engine can solve it.
///
/// A key is a long head, the turn, and the parts' keys in order, each with turn 0.
class SumGame : public Game {
 public:
  /// A part in which neither player can move changes no value, so it is dropped unless positions are being counted.
  enum class DeadParts { Drop, Keep };

  /// `parts` is `rules`, or a SymmetricGame over it.
  SumGame(Ruleset& rules, Game& parts, DeadParts dead_parts, Budget& budget);

  const Traits& traits() const override { return traits_; }
  void expand(const Word* keys, std::size_t count, Expansion& out) override;
  /// The parts' measures, added up.
  void measure(const Word* keys, std::size_t count, zr::Measures* measures) override;
  std::size_t field_count() const override { return rules_.field_count(); }
  std::string describe(KeyView key) const override { return position_text(rules_, position_of(key)); }
  std::string describe_move(KeyView key, std::size_t number) override;

  Key key_of(const Position& position);
  Position position_of(KeyView key) const;
  static KeyRun parts_of(KeyView sum) { return KeyRun(sum.words().subspan(2)); }

 private:
  /// The node in `part_moves_` of a part, whose moves' parts are sorted, alive and without their turn.
  std::size_t moves_of_part(KeyView part, int turn);
  bool is_kept(KeyView part);
  void append_sorted(std::vector<Key>& parts, Buffer<Word>& out);
  void expand_one(KeyView key, Expansion& out);

  Ruleset& rules_;
  Game& parts_;
  DeadParts dead_parts_;
  Traits traits_;
  KeyMap part_nodes_;
  Expansion part_moves_;
  KeyMap liveness_;
  Expansion fresh_;
  Expansion trial_;
  Key part_;
};

}  // namespace zermelo
