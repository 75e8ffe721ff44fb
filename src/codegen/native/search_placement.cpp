// A placement game as the constants and formulas that codegen/runtime/shifted_lines.hpp and
// codegen/runtime/live_sets.hpp need.
#include <algorithm>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "codegen/native/code.hpp"
#include "codegen/native/search.hpp"

namespace zermelo::emit {
namespace {

using symbolic::cells_in;
using symbolic::CellSet;
using symbolic::Placement;

class BoardWriter {
 public:
  explicit BoardWriter(const Placement& game) : game_(game) {}

  std::string text() {
    {
      const auto board = code_.block("struct Found", ";");
      code_.line("static constexpr u32 kCells = {};", game_.cells);
      code_.line("using Cells = Bits<kCells>;");
      code_.line("static constexpr Cells kPlayable = {};", literal(game_.playable));
      code_.line("static constexpr u8 kRanks[] = {};", numbers(ranks()));
      code_.line("static constexpr u32 kSymmetries = {};", game_.symmetries.size());
      std::string images;
      for (const std::vector<std::size_t>& symmetry : game_.symmetries) images += numbers(symmetry) + ", ";
      code_.line("static constexpr u8 kImages[][kCells] = {{{}{{}}}};", images);
      game_.has_supports() ? write_formulas() : write_sets();
    }
    return code_.text();
  }

 private:
  static std::string numbers(const std::vector<std::size_t>& values) {
    std::string text;
    for (const std::size_t value : values) text += fmt::format("{}, ", value);
    return "{" + text + "}";
  }

  std::string literal(const CellSet& set) const {
    std::vector<std::string> words;
    for (std::size_t first = 0; first < game_.cells; first += 64)
      words.push_back(fmt::format("{:#x}U", (set >> first & CellSet(~0ULL)).to_ullong()));
    return "Cells{" + join(words, ", ") + "}";
  }

  /// The bits of `cells`, each moved down by `distance`.
  static std::string shifted(std::int64_t distance) {
    return fmt::format("(cells {} {})", distance < 0 ? "<<" : ">>", std::abs(distance));
  }

  /// Among moves that look alike, the search takes the highest rank first: by `prefer`, and then by the number of
  /// winning sets through the cell.
  std::vector<std::size_t> ranks() const {
    std::vector<std::size_t> sets(game_.cells);
    for (const CellSet& set : game_.winning_sets[0]) {
      for (const std::size_t cell : cells_in(set)) ++sets[cell];
    }
    std::vector<std::size_t> order(game_.cells);
    std::iota(order.rbegin(), order.rend(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t cell) { return std::pair(game_.preferences[cell], sets[cell]); });
    std::vector<std::size_t> ranks(game_.cells);
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
    return ranks;
  }

  /// For each list of distances, the cells that are in the result if all the cells at those distances are given.
  using Formula = std::map<std::vector<std::int64_t>, CellSet>;

  void write_formula(const char* name, const Formula& formula) {
    const auto body = code_.block(fmt::format("ZR_INLINE static Cells {}(const Cells& cells)", name));
    code_.line("Cells found{{}};");
    for (const auto& [distances, cells] : formula) {
      std::string all;
      for (const std::int64_t distance : distances) all += shifted(distance) + " & ";
      code_.line("found |= {}{};", all, literal(cells));
    }
    code_.line("return found;");
  }

  void write_formulas() {
    const auto distance = [](std::size_t from, std::size_t to) { return static_cast<std::int64_t>(to - from); };
    CellSet unsupported = game_.playable;
    Formula resting;
    Formula supporting;
    std::vector<CellSet> under(game_.cells);
    for (std::size_t cell = 0; cell < game_.cells; ++cell) {
      const std::size_t support = game_.supports[cell];
      if (support == Placement::kNoSupport) continue;
      unsupported.reset(cell);
      resting[{distance(cell, support)}].set(cell);
      supporting[{distance(support, cell)}].set(support);
      for (std::size_t at = support; at != Placement::kNoSupport; at = game_.supports[at]) under[cell].set(at);
    }
    Formula threats;
    for (const CellSet& set : game_.winning_sets[0]) {
      const std::vector<std::size_t> cells = cells_in(set);
      for (const std::size_t last : cells) {
        if (std::ranges::any_of(cells, [&](std::size_t cell) { return under[cell][last]; })) continue;
        std::vector<std::int64_t> distances;
        for (const std::size_t cell : cells_in(CellSet(set).reset(last))) distances.push_back(distance(last, cell));
        std::ranges::stable_sort(distances, {}, [](std::int64_t far) { return std::abs(far); });
        threats[distances].set(last);
      }
    }
    code_.line("static constexpr Cells kUnsupported = {};", literal(unsupported));
    write_formula("resting_on", resting);
    write_formula("supporting", supporting);
    write_formula("threats", threats);
  }

  void write_sets() {
    const auto& [first, second] = game_.winning_sets;
    code_.line("static constexpr bool kHasOneWinner = {};", game_.has_one_winner);
    code_.line("static constexpr u32 kSetCounts[] = {{{}, {}}};", first.size(), second.size());
    const auto all =
        code_.block(fmt::format("static constexpr Cells kSets[2][{}] =", std::max(first.size(), second.size())), ";");
    for (const std::vector<CellSet>& sets : game_.winning_sets) {
      const auto players = code_.block("", ",");
      for (const CellSet& set : sets) code_.line("{},", literal(set));
    }
  }

  const Placement& game_;
  Code code_;
};

}  // namespace

Translation translate_search(const Placement& game) {
  return search_module(BoardWriter(game).text(),
                       fmt::format("search_module<{}<Found>>", game.has_supports() ? "ShiftedLines" : "LiveSets"));
}

}  // namespace zermelo::emit
