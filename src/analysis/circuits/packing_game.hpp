#pragma once

#include "analysis/circuits/bitboards.hpp"

namespace zermelo::symbolic {

/// A game in which moves only ever disappear: each needs some places to be free, and fills some for good. Whoever has
/// no move loses. Cram, Domineering and Col are such games.
struct PackingGame {
  using Places = std::vector<std::uint32_t>;  // ascending

  struct Move {
    Places needs;
    Places fills;  // at least one of which it needs

    auto operator<=>(const Move& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
  };

  std::uint32_t places = 0;
  Places place_of_bit;
  std::vector<bool> is_free_if_set;      // by bit
  std::vector<std::vector<Move>> moves;  // by turn
  std::vector<Bitboards::Permutation> symmetries = {};

  // If the places are a grid on which every move can be made anywhere, a part of a position is the same game wherever
  // it lies. Only an impartial game is looked at in this way.
  std::uint32_t stride = 0;            // 0 if they are not
  std::vector<unsigned> ways = {};     // of each symmetry: 1 mirrors, 2 flips, and 4 first transposes
  std::uint32_t places_of_a_part = 0;  // once it is moved to a corner, in its least image

  std::vector<bool> free_places(const std::vector<bool>& bits) const;
};

/// `symmetries` are those of the bits.
std::optional<PackingGame> as_packing_game(const Bitboards& rules,
                                           const std::vector<Bitboards::Permutation>& symmetries);

}  // namespace zermelo::symbolic
