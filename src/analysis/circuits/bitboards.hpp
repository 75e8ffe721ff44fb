#pragma once

#include <map>

#include "analysis/symbolic/executor.hpp"

namespace zermelo::symbolic {

/// Twice a bit's number, plus 1 if the bit must be clear.
using Literal = std::uint32_t;
/// A conjunction, ascending.
using Cube = std::vector<Literal>;
using Cubes = std::vector<Cube>;

/// The rules of a game whose positions are a fixed number of small cells, as Boolean functions of the cells' bits.
struct Bitboards {
  static constexpr std::size_t kMostCells = 192;
  static constexpr std::size_t kMostBits = 448;

  struct Cell {
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::uint32_t first_bit = 0;
    std::uint32_t bits = 0;  // they hold its value less `low`
  };
  /// Its plane is its place in its cell.
  struct Bit {
    std::uint32_t cell = 0;
    std::uint32_t plane = 0;
  };
  /// The cells of one field. A list is one row.
  struct Area {
    std::uint32_t first = 0;
    std::uint32_t rows = 1;
    std::uint32_t columns = 1;
  };

  /// A function of the whole position. Its parts are earlier formulas.
  struct Formula {
    enum class Kind : std::uint8_t { Any, Not, Sum, IsNegative, IsZero };

    Kind kind = Kind::Any;
    Cubes cubes = {};  // more alternatives of an Any
    std::vector<std::size_t> parts = {};
    std::vector<std::int64_t> weights = {};  // of a Sum's parts, and last its constant
  };
  static constexpr std::size_t kNever = 0;
  static constexpr std::size_t kAlways = 1;

  /// One move, with its variables fixed. It is legal where a cube of its guard holds, and so does its formula.
  struct Move {
    Cubes guard;
    std::size_t formula = kAlways;
    std::map<Cube, std::vector<std::uint32_t>> flips = {};  // a bit changes if any cube that has it holds
    std::int64_t points = 0;
    std::int64_t again = 0;
    std::int64_t turn = 0;  // after it
    std::int64_t preference = 0;
  };

  /// The rules with one player to move.
  struct Turn {
    std::vector<Move> moves;
    std::vector<std::pair<std::size_t, std::optional<Outcome>>> endings;
    std::optional<std::size_t> final_points;
    std::size_t may_fault = kNever;  // a move may then leave a cell's range
  };

  /// Where each bit goes.
  using Permutation = std::vector<std::uint32_t>;

  std::vector<Cell> cells;
  std::vector<Bit> bits;
  std::vector<Area> areas;
  std::vector<Formula> formulas;
  std::vector<Turn> turns;  // one, if the game is impartial
  bool is_scoring = false;
  Outcome stuck = Outcome::Lose;

  /// Which bits are set in a position.
  std::vector<bool> bits_of(const std::vector<Datum>& fields) const;
};

struct Derivation {
  Bitboards rules;
  /// Each declared symmetry that only moves bits about, as that, and whether it also passes the turn.
  std::vector<std::optional<std::pair<Bitboards::Permutation, bool>>> symmetries;
};

/// Throws Unsupported, with what stood in the way.
Derivation derive_bitboards(const Rules& rules);

}  // namespace zermelo::symbolic
