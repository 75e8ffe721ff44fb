// Suppose that each move reads and changes only a connected patch of cells, none of them a wall, and that a patch which
// can be played anywhere can be played everywhere, on a board of any size. Then no move spans two regions, walls stay
// walls, and a region has the same moves wherever it lies. So cutting the regions out changes nothing.
#include "analysis/boards/regions.hpp"

#include "analysis/boards/any_board.hpp"

namespace zermelo::symbolic {
namespace {

using Kind = ir::Stmt::Kind;
using Cells = std::set<BoardSize>;

/// The wall, if the parts are just `for region in regions(field, wall): part region`.
std::optional<std::int64_t> wall_of(const ir::Stmt& split) {
  if (split.body.size() != 1 || !split.body[0].is(Kind::For)) return std::nullopt;
  const ir::Stmt& loop = split.body[0];
  const ir::Expr& regions = loop.exprs[0];
  if (!regions.is(ir::Op::Regions) || !regions[0].is(ir::Op::Field) || !regions[1].is_number()) return std::nullopt;
  const ir::Block& body = loop.body;
  const bool is_plain = body.size() == 3 && body[0].is(Kind::Declare) && body[0].exprs.size() == 1 &&
                        body[0].exprs[0].is(ir::Op::Local, loop.id) && body[1].is(Kind::Settle) &&
                        body[2].is(Kind::Part) && body[2].exprs[1].is(ir::Op::Local, body[0].id);
  return is_plain ? std::optional(regions[1].number()) : std::nullopt;
}

bool are_connected(Cells cells) {
  std::vector waiting{cells.extract(cells.begin()).value()};
  while (!waiting.empty()) {
    const auto [row, column] = waiting.back();
    waiting.pop_back();
    for (const BoardSize& next :
         {BoardSize{row - 1, column}, {row + 1, column}, {row, column - 1}, {row, column + 1}}) {
      if (cells.erase(next) > 0) waiting.push_back(next);
    }
  }
  return cells.empty();
}

}  // namespace

std::optional<std::int64_t> leave_regions_joined(ir::Program& program) {
  std::set<std::optional<std::int64_t>> walls;
  for (const ir::Function& move : program.moves) {
    ir::walk(move.body, [&](const ir::Stmt& stmt) {
      if (stmt.is(Kind::Split)) walls.insert(wall_of(stmt));
    });
  }
  if (program.fields.size() != 1 || walls.size() != 1 || !*walls.begin()) return std::nullopt;
  for (ir::Function& move : program.moves) {
    ir::walk(move.body, [](ir::Stmt& stmt) {
      if (!stmt.is(Kind::Split)) return;
      stmt.kind = Kind::Emit;
      stmt.body.clear();
    });
  }
  program.splits = false;
  return *walls.begin();
}

std::pair<Locality::Tile, BoardSize> Locality::placed_tile(const Bitboards& rules, const Bitboards::Move& move,
                                                           const Cube& guard) const {
  const std::int64_t columns = rules.areas[0].columns;
  const auto cell_of = [&](std::uint32_t bit) {
    return BoardSize{rules.bits[bit].cell / columns, rules.bits[bit].cell % columns};
  };
  const std::int64_t wall = wall_ - rules.cells[0].low;
  Cells open;
  for (const Literal literal : guard) {
    if ((wall >> rules.bits[literal / 2].plane & 1) == literal % 2) open.insert(cell_of(literal / 2));
  }
  demand(!open.empty() && are_connected(open));
  const BoardSize corner{open.begin()->first, std::ranges::min(open, {}, &BoardSize::second).second};
  const auto place_of = [&](Literal literal) {
    const BoardSize cell = cell_of(literal / 2);
    demand(open.contains(cell));
    return Place{cell.first - corner.first, cell.second - corner.second, rules.bits[literal / 2].plane, literal % 2};
  };
  const auto places_of = [&](const Cube& cube) {
    std::set<Place> places;
    for (const Literal literal : cube) places.insert(place_of(literal));
    return places;
  };
  Tile tile{{0, move.turn, move.again}, places_of(guard)};
  for (const auto& [cube, bits] : move.flips) {
    for (const std::uint32_t bit : bits) tile.flips.emplace(places_of(cube), place_of(2 * bit));
  }
  tile.size = {open.rbegin()->first - corner.first + 1,
               std::ranges::max(open, {}, &BoardSize::second).second - corner.second + 1};
  return {std::move(tile), corner};
}

const std::optional<Locality::Tiles>& Locality::tiles_of(BoardSize size) {
  if (const auto known = tiles_.find(size); known != tiles_.end()) return known->second;
  try {
    const Bitboards rules = derive_(size);
    demand(!rules.is_scoring && wall_ >= rules.cells[0].low && wall_ <= rules.cells[0].high);
    std::set<std::pair<Tile, BoardSize>> placed;
    for (std::int64_t player = 0; const Bitboards::Turn& turn : rules.turns) {
      demand(turn.endings.empty() && !turn.final_points && turn.may_fault == Bitboards::kNever);
      for (const Bitboards::Move& move : turn.moves) {
        demand(move.formula == Bitboards::kAlways);
        for (const Cube& guard : move.guard) {
          std::pair<Tile, BoardSize> each = placed_tile(rules, move, guard);
          each.first.turns[0] = player;
          placed.insert(std::move(each));
        }
      }
      ++player;
    }
    Tiles tiles;
    for (const auto& [tile, corner] : placed) ++tiles[tile];
    return tiles_[size] = std::move(tiles);
  } catch (const Unsupported&) {
    return tiles_[size];
  }
}

bool Locality::holds(BoardSize size) {
  const std::optional<Tiles>& all = tiles_of(size);
  if (!all) return false;
  for (std::int64_t rows = 1; rows <= size.first; ++rows) {
    for (std::int64_t columns = 1; columns <= size.second; ++columns) {
      const std::optional<Tiles>& own = tiles_of({rows, columns});
      if (!own) return false;
      std::size_t fitting = 0;
      for (const auto& [tile, count] : *all) {
        if (tile.size.first > rows || tile.size.second > columns) continue;
        const auto found = own->find(tile);
        if (found == own->end() || found->second != (rows - tile.size.first + 1) * (columns - tile.size.second + 1))
          return false;
        ++fitting;
      }
      if (fitting != own->size()) return false;
    }
  }
  return true;
}

}  // namespace zermelo::symbolic
