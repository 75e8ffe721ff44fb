// A packing game as the shapes that codegen/runtime/shapes.hpp needs.
#include <algorithm>
#include <set>

#include "codegen/native/bit_layout.hpp"
#include "codegen/native/code.hpp"
#include "codegen/native/search.hpp"

namespace zermelo::emit {
namespace {

using symbolic::PackingGame;

constexpr std::size_t kMostPackingShapes = 40;

void write_shape(const PackingGame::Move& shape, const PackingGame::Places& firsts, std::size_t number,
                 std::size_t places, Code& code) {
  PackingGame::Places cover;
  PackingGame::Places core;
  std::ranges::set_union(shape.needs, shape.fills, std::back_inserter(cover));
  std::ranges::set_intersection(shape.needs, shape.fills, std::back_inserter(core));
  std::set<std::uint32_t> later;
  for (const std::uint32_t high : cover) {
    for (const std::uint32_t low : cover) {
      if (low < high) later.insert(high - low);
    }
  }
  const auto body = code.block(fmt::format("struct Shape{}", number), ";");
  code.line("static constexpr u32 kNumber = {};", number);
  code.line("static constexpr Places kFirsts = {};", bits_literal("Places", firsts, places));
  code.line("using Needs = Offsets<{}>;", fmt::join(shape.needs, ", "));
  code.line("using Fills = Offsets<{}>;", fmt::join(shape.fills, ", "));
  code.line("using Cover = Offsets<{}>;", fmt::join(cover, ", "));
  code.line("using Core = Offsets<{}>;", fmt::join(core, ", "));
  code.line("using Last = Offsets<{}>;", core.back());
  code.line("using Later = Offsets<{}>;", fmt::join(later, ", "));
}

std::map<PackingGame::Move, PackingGame::Places> shapes_of(const std::vector<PackingGame::Move>& moves) {
  std::map<PackingGame::Move, PackingGame::Places> shapes;
  for (PackingGame::Move move : moves) {
    const std::uint32_t first = std::min(move.needs[0], move.fills[0]);
    for (std::uint32_t& place : move.needs) place -= first;
    for (std::uint32_t& place : move.fills) place -= first;
    shapes[move].push_back(first);
  }
  return shapes;
}

std::string packing_source(const PackingGame& game) {
  Code code;
  {
    const auto board = code.block("struct Found", ";");
    std::size_t fewest = game.places;
    for (const PackingGame::Move& move : game.moves[0]) {
      fewest = std::min(fewest, static_cast<std::size_t>(std::ranges::count_if(move.fills, [&](std::uint32_t place) {
                          return std::ranges::binary_search(move.needs, place);
                        })));
    }
    code.line("static constexpr u32 kPlaces = {}, kStride = {}, kPlacesOfAPart = {};", game.places, game.stride,
              game.places_of_a_part);
    code.line("static constexpr u32 kMostMoves = {}, kFewestFilled = {};", game.moves[0].size(), fewest);
    code.line("static constexpr bool kIsPartizan = {};", game.moves.size() > 1);
    code.line("static constexpr u32 kWays[kPlaces + 8] = {{{}}};", fmt::join(game.ways, ", "));
    code.line("using Places = Bits<kPlaces>;");
    code.line("{}", images_source(game.symmetries, game.places));
    std::array<std::string, 2> visits;
    std::size_t number = 0;
    for (std::size_t turn = 0; turn < game.moves.size(); ++turn) {
      for (const auto& [shape, firsts] : shapes_of(game.moves[turn])) {
        visits[turn] += fmt::format("visit(Shape{}{{}}) || ", number);
        write_shape(shape, firsts, number++, game.places, code);
      }
    }
    code.line("static constexpr u32 kShapes = {};", number);
    const auto body = code.block("template <u32 kTurn> ZR_INLINE static bool for_each_shape(auto visit)");
    code.line("if constexpr (kTurn == 0) return {}false; else return {}false;", visits[0], visits[1]);
  }
  return code.text();
}

}  // namespace

bool has_few_shapes(const PackingGame& game) {
  return std::ranges::all_of(game.moves, [](const std::vector<PackingGame::Move>& moves) {
    return shapes_of(moves).size() <= kMostPackingShapes;
  });
}

Translation translate_search(const PackingGame& game) {
  return search_module(packing_source(game), "search_module<PackingRules<Found>>");
}

Translation translate_couples(const PackingGame& game) {
  return search_module(packing_source(game), "couples_module<Found>");
}

}  // namespace zermelo::emit
