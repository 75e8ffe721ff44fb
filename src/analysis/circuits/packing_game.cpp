#include "analysis/circuits/packing_game.hpp"

#include <set>

#include "base/sorting.hpp"

namespace zermelo::symbolic {
namespace {

using Places = PackingGame::Places;
/// The rows and columns of a piece's cells, from its corner.
using Piece = std::set<std::pair<std::uint32_t, std::uint32_t>>;

constexpr std::uint32_t kMostPlaces = 256;
constexpr std::uint32_t kLongestSideOfASquare = 11;

/// Every guard must be one cube, and all must agree on what a free bit is.
bool find_free_values(const Bitboards& rules, std::vector<std::optional<bool>>& is_free_if_set) {
  for (std::size_t player = 0; const Bitboards::Turn& turn : rules.turns) {
    if (!turn.endings.empty() || turn.final_points || turn.may_fault != Bitboards::kNever) return false;
    for (const Bitboards::Move& move : turn.moves) {
      if (move.guard.size() != 1 || move.formula != Bitboards::kAlways || move.again != 0 ||
          static_cast<std::size_t>(move.turn) != (player + 1) % rules.turns.size())
        return false;
      for (const Literal literal : move.guard[0]) {
        if (std::exchange(is_free_if_set[literal / 2], literal % 2 == 0) == (literal % 2 != 0)) return false;
      }
    }
    ++player;
  }
  return true;
}

/// A bit may be flipped always if the move needs it, and otherwise just when it is free. One that no move needs is
/// left out.
std::optional<PackingGame::Move> move_of(const Bitboards::Move& move, const PackingGame& game,
                                         const std::vector<std::optional<bool>>& is_free_if_set) {
  PackingGame::Move made;
  for (const Literal literal : move.guard[0]) made.needs.push_back(game.place_of_bit[literal / 2]);
  bool uses_itself_up = false;
  for (const auto& [cube, bits] : move.flips) {
    for (const std::uint32_t bit : bits) {
      if (!is_free_if_set[bit]) continue;
      const Literal is_free = 2 * bit + (game.is_free_if_set[bit] ? 0 : 1);
      const bool is_needed = std::ranges::count(move.guard[0], is_free) > 0;
      if (cube != (is_needed ? Cube() : Cube{is_free})) return std::nullopt;
      uses_itself_up = uses_itself_up || is_needed;
      made.fills.push_back(game.place_of_bit[bit]);
    }
  }
  sort_distinct(made.needs);
  sort_distinct(made.fills);
  return uses_itself_up ? std::optional(std::move(made)) : std::nullopt;
}

Piece cornered(const Piece& cells) {
  std::uint32_t left = UINT32_MAX;
  for (const auto& [row, column] : cells) left = std::min(left, column);
  Piece piece;
  for (const auto& [row, column] : cells) piece.emplace(row - cells.begin()->first, column - left);
  return piece;
}

std::pair<std::uint32_t, std::uint32_t> turned(std::pair<std::uint32_t, std::uint32_t> cell, unsigned way,
                                               std::uint32_t rows, std::uint32_t columns) {
  if ((way & 4) != 0) std::swap(cell.first, cell.second);
  return {(way & 2) != 0 ? rows - 1 - cell.first : cell.first,
          (way & 1) != 0 ? columns - 1 - cell.second : cell.second};
}

std::vector<PackingGame::Move> placements_of(const std::set<Piece>& pieces, std::uint32_t rows, std::uint32_t columns) {
  std::vector<PackingGame::Move> moves;
  for (const Piece& piece : pieces) {
    for (std::uint32_t corner = 0; corner < rows * columns; ++corner) {
      Places places;
      for (const auto& [row, column] : piece) {
        if (corner / columns + row < rows && corner % columns + column < columns)
          places.push_back(corner + row * columns + column);
      }
      if (places.size() == piece.size()) moves.push_back({places, places});
    }
  }
  std::ranges::sort(moves);
  return moves;
}

/// If the moves are all the placements of some pieces, it moves the game to a grid on which parts can be turned.
void lay_out_pieces(PackingGame& game, std::uint32_t rows, std::uint32_t columns) {
  std::set<Piece> pieces;
  for (const PackingGame::Move& move : game.moves[0]) {
    Piece cells;
    for (const std::uint32_t place : move.needs) cells.emplace(place / columns, place % columns);
    pieces.insert(cornered(cells));
  }
  if (placements_of(pieces, rows, columns) != game.moves[0]) return;
  const std::uint32_t side = std::max(rows, columns);
  game.ways.clear();
  for (unsigned way = 1; way < (side <= kLongestSideOfASquare ? 8U : 4U); ++way) {
    std::set<Piece> images;
    for (const Piece& piece : pieces) {
      Piece cells;
      for (const auto& cell : piece) cells.insert(turned(cell, way, side, side));
      images.insert(cornered(cells));
    }
    if (images == pieces) game.ways.push_back(way);
  }
  const bool transposes = !game.ways.empty() && game.ways.back() >= 4;
  game.stride = transposes ? side : columns;
  game.places = (transposes ? side : rows) * game.stride;
  game.places_of_a_part = transposes ? std::min(rows, columns) * side : game.places;
  for (std::uint32_t& place : game.place_of_bit) place = place / columns * game.stride + place % columns;
  game.moves[0] = placements_of(pieces, game.places / game.stride, game.stride);
  game.symmetries.clear();
  for (const unsigned way : game.ways) {
    Bitboards::Permutation& targets = game.symmetries.emplace_back();
    for (std::uint32_t place = 0; place < game.places; ++place) {
      const auto [row, column] =
          turned({place / game.stride, place % game.stride}, way, game.places / game.stride, game.stride);
      targets.push_back(row * game.stride + column);
    }
  }
}

}  // namespace

std::vector<bool> PackingGame::free_places(const std::vector<bool>& bits) const {
  std::vector<bool> is_free(places);
  for (std::size_t bit = 0; bit < bits.size(); ++bit) is_free[place_of_bit[bit]] = bits[bit] == is_free_if_set[bit];
  return is_free;
}

std::optional<PackingGame> as_packing_game(const Bitboards& rules,
                                           const std::vector<Bitboards::Permutation>& symmetries) {
  std::vector<std::optional<bool>> is_free_if_set(rules.bits.size());
  if (rules.is_scoring || rules.stuck != Outcome::Lose || rules.bits.size() > kMostPlaces ||
      !find_free_values(rules, is_free_if_set))
    return std::nullopt;
  PackingGame game;
  game.place_of_bit.resize(rules.bits.size());
  for (std::uint32_t plane = 0; game.places < rules.bits.size(); ++plane) {
    for (std::size_t bit = 0; bit < rules.bits.size(); ++bit) {
      if (rules.bits[bit].plane == plane) game.place_of_bit[bit] = game.places++;
    }
  }
  for (const std::optional<bool> value : is_free_if_set) game.is_free_if_set.push_back(value.value_or(false));
  for (const Bitboards::Turn& turn : rules.turns) {
    std::vector<PackingGame::Move>& moves = game.moves.emplace_back();
    for (const Bitboards::Move& move : turn.moves) {
      std::optional<PackingGame::Move> made = move_of(move, game, is_free_if_set);
      if (!made) return std::nullopt;
      moves.push_back(std::move(*made));
    }
    sort_distinct(moves);
  }
  for (const Bitboards::Permutation& targets : symmetries) {
    Bitboards::Permutation& moved = game.symmetries.emplace_back(targets.size());
    for (std::size_t bit = 0; bit < targets.size(); ++bit)
      moved[game.place_of_bit[bit]] = game.place_of_bit[targets[bit]];
  }
  game.places_of_a_part = game.places;
  if (rules.turns.size() == 1 && rules.areas.size() == 1 && rules.bits.size() == rules.cells.size())
    lay_out_pieces(game, rules.areas[0].rows, rules.areas[0].columns);
  return game;
}

}  // namespace zermelo::symbolic
