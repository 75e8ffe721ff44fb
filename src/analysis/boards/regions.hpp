#pragma once

#include <map>
#include <set>

#include "analysis/circuits/bitboards.hpp"

namespace zermelo::symbolic {

/// If every split is into the `regions` of the one field, it makes each a plain move, and returns the wall.
std::optional<std::int64_t> leave_regions_joined(ir::Program& program);

/// Rows and columns.
using BoardSize = std::pair<std::int64_t, std::int64_t>;

/// Says whether a game is the same when its regions are left where they lie as when each is cut out.
class Locality {
 public:
  /// `derive` gives the joined rules on a board of some size, or throws Unsupported.
  Locality(std::int64_t wall, std::function<Bitboards(BoardSize)> derive) : wall_(wall), derive_(std::move(derive)) {}

  /// It then holds for every board that fits in one of this size.
  bool holds(BoardSize size);

 private:
  /// A row, a column, a plane, and 1 if that bit is clear.
  using Place = std::array<std::int64_t, 4>;

  /// A move, with its cells counted from the corner of the box around them.
  struct Tile {
    std::array<std::int64_t, 3> turns = {};  // before it, after it, and whether it is made again
    std::set<Place> guard = {};
    std::set<std::pair<std::set<Place>, Place>> flips = {};
    BoardSize size = {};

    bool operator<(const Tile& other) const {
      return std::tie(turns, guard, flips) < std::tie(other.turns, other.guard, other.flips);
    }
  };
  /// With the number of corners at which each can be made.
  using Tiles = std::map<Tile, std::int64_t>;

  const std::optional<Tiles>& tiles_of(BoardSize size);
  std::pair<Tile, BoardSize> placed_tile(const Bitboards& rules, const Bitboards::Move& move, const Cube& guard) const;

  std::int64_t wall_;
  std::function<Bitboards(BoardSize)> derive_;
  std::map<BoardSize, std::optional<Tiles>> tiles_;
};

}  // namespace zermelo::symbolic
