// A cube, seen from one of its cells, is a shape: some bits at some distances. Cubes of one shape are tested for all
// cells at once, by shifting the planes. So moves are put in families, in which each has a cell of its own and as many
// shapes as possible are shared; and the shapes of a family are factored by what they have nearest that cell.
#include "codegen/native/bitboard_source.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "codegen/native/code.hpp"
#include "codegen/runtime/search_abi.hpp"

namespace zermelo::emit {
namespace {

using symbolic::Bitboards;
using symbolic::Cube;
using symbolic::Literal;
using Formula = Bitboards::Formula;

constexpr std::size_t kMostFamilies = 96;
constexpr std::size_t kMostShapes = 4000;
constexpr double kMostUsesOfFormulas = 2000;
constexpr std::size_t kMostEvenBlocks = 5;

/// One bit of a shape. The nearest come first.
struct Offset {
  int reach;
  int distance;
  std::uint32_t plane;
  bool is_clear;

  auto operator<=>(const Offset& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};
using CubeShape = std::vector<Offset>;
/// The cells from which each is seen.
using Shapes = std::map<CubeShape, std::vector<std::uint32_t>>;

struct Family {
  const Bitboards::Move* model;
  Shapes shapes = {};
  std::map<std::uint32_t, const Bitboards::Move*> moves = {};  // by cell
};

class BitboardWriter {
 public:
  explicit BitboardWriter(const Bitboards& rules) : rules_(rules), layout_(rules), families_(rules.turns.size()) {
    for (std::size_t turn = 0; turn < rules.turns.size(); ++turn) {
      for (const Bitboards::Move& move : rules.turns[turn].moves) add(move, families_[turn]);
      width_ = std::max(width_, families_[turn].size());
    }
  }

  std::string text(const std::vector<Bitboards::Permutation>& symmetries) && {
    refuse_long_formulas();
    {
      const auto board = code_.block("struct Found", ";");
      write_constants(symmetries);
      write_key_bits();
      write_moves();
      for (std::size_t turn = 0; turn < families_.size(); ++turn) {
        for (std::size_t i = 0; i < families_[turn].size(); ++i)
          write_function("Cells", fmt::format("family_{}_{}", turn, i), expression_of(families_[turn][i].shapes));
      }
      write_legal();
      write_endings();
      for (std::size_t done = 0; done < wanted_.size(); ++done) write_formula(wanted_[done]);
    }
    return code_.text();
  }

 private:
  /// A formula is worked out again wherever it is used, so one whose parts share much may come to very many steps.
  void refuse_long_formulas() const {
    std::vector<double> uses;
    for (const Formula& formula : rules_.formulas) {
      double own = 1;
      for (const std::size_t part : formula.kind == Formula::Kind::Sum ? std::vector<std::size_t>() : formula.parts)
        own += uses[part];
      uses.push_back(own);
    }
    for (const std::vector<Family>& families : families_) {
      double all = 0;
      for (const Family& family : families) all += uses[family.model->formula];
      if (all > kMostUsesOfFormulas) throw symbolic::Unsupported{"so intricate a condition"};
    }
  }

  CubeShape shape_of(const Cube& cube, std::uint32_t from) const {
    CubeShape shape;
    for (const Literal literal : cube) {
      const Bitboards::Bit bit = rules_.bits[literal / 2];
      const int distance = static_cast<int>(bit.cell) - static_cast<int>(from);
      shape.push_back({std::abs(distance), distance, bit.plane, literal % 2 == 1});
    }
    std::ranges::sort(shape);
    return shape;
  }

  std::uint32_t first_cell_of(const Cube& cube) const { return cube.empty() ? 0 : rules_.bits[cube[0] / 2].cell; }

  /// The cells that a move might be known by: those that it always changes, or else those that it reads.
  std::set<std::uint32_t> cells_of(const Bitboards::Move& move) const {
    std::set<std::uint32_t> cells;
    if (const auto always = move.flips.find(Cube()); always != move.flips.end()) {
      for (const std::uint32_t bit : always->second) cells.insert(rules_.bits[bit].cell);
    }
    for (const Literal literal : move.guard[0]) {
      const std::uint32_t cell = rules_.bits[literal / 2].cell;
      const auto reads_it = [&](const Cube& cube) {
        return std::ranges::any_of(cube, [&](Literal other) { return rules_.bits[other / 2].cell == cell; });
      };
      if (std::ranges::all_of(move.guard, reads_it)) cells.insert(cell);
    }
    if (cells.empty()) cells.insert(first_cell_of(move.guard[0]));
    return cells;
  }

  /// To the family, and at the cell, where it adds fewest shapes.
  void add(const Bitboards::Move& move, std::vector<Family>& families) {
    const auto kind_of = [](const Bitboards::Move& each) {
      return std::tie(each.formula, each.points, each.again, each.turn);
    };
    if (zr::magnitude(move.points) >= zr::kLargestMargin) throw symbolic::Unsupported{"so many points"};
    const std::set<std::uint32_t> cells = cells_of(move);
    Family* best = nullptr;
    std::uint32_t best_cell = *cells.begin();
    std::size_t fewest = SIZE_MAX;
    for (const std::uint32_t cell : cells) {
      std::vector<CubeShape> shapes;
      shapes.reserve(move.guard.size());
      for (const Cube& cube : move.guard) shapes.push_back(shape_of(cube, cell));
      for (Family& family : families) {
        if (kind_of(*family.model) != kind_of(move) || family.moves.contains(cell)) continue;
        const auto fresh = static_cast<std::size_t>(
            std::ranges::count_if(shapes, [&](const CubeShape& shape) { return !family.shapes.contains(shape); }));
        // A move of one shape starts a family of its own, which its translations will join.
        if (fresh >= fewest ||
            (fresh == shapes.size() && fresh == 1 && !family.moves.empty() && families.size() < kMostFamilies / 2))
          continue;
        std::tie(best, best_cell, fewest) = std::tuple(&family, cell, fresh);
      }
    }
    if (best == nullptr) best = &families.emplace_back(Family{&move});
    best->moves[best_cell] = &move;
    for (const Cube& cube : move.guard) best->shapes[shape_of(cube, best_cell)].push_back(best_cell);
    if (families.size() > kMostFamilies) throw symbolic::Unsupported{"moves of so many kinds"};
  }

  std::string cells_literal(const std::vector<std::uint32_t>& cells) const {
    return bits_literal("Cells", cells, rules_.cells.size());
  }

  std::string expression_of(Shapes::const_iterator first, Shapes::const_iterator end, std::size_t depth) {
    std::vector<std::string> alternatives;
    while (first != end) {
      if (first->first.size() == depth) {
        if (++shapes_ > kMostShapes) throw symbolic::Unsupported{"conditions of so many kinds"};
        alternatives.push_back(cells_literal(first++->second));
        continue;
      }
      const Offset bit = first->first[depth];
      const auto stop = std::find_if(first, end, [&](const auto& entry) { return entry.first[depth] != bit; });
      alternatives.push_back(fmt::format("({}(p{} {} {}) & {})", bit.is_clear ? "~" : "", bit.plane,
                                         bit.distance < 0 ? "<<" : ">>", bit.reach,
                                         expression_of(first, stop, depth + 1)));
      first = stop;
    }
    return alternatives.empty() ? "Cells{}" : "(" + join(alternatives, " | ") + ")";
  }
  std::string expression_of(const Shapes& shapes) { return expression_of(shapes.begin(), shapes.end(), 0); }

  /// A plane has other bits beyond its cells, but no shape is taken from a cell from which it would reach those.
  void write_function(const char* type, const std::string& name, const std::string& result) {
    const auto body = code_.block(fmt::format("ZR_INLINE static {} {}(const State& bits)", type, name));
    for (std::size_t i = 0; const BitLayout::Plane& plane : layout_.planes)
      code_.line("const Cells p{} = bits_from<Cells>(bits, {}) << {};", i++, plane.start, plane.first_cell);
    code_.line("return {};", result);
  }

  std::string call_of(std::size_t formula) {
    if (formula <= Bitboards::kAlways) return formula == Bitboards::kAlways ? "true" : "false";
    if (std::ranges::count(wanted_, formula) == 0) wanted_.push_back(formula);
    return fmt::format("formula_{}(bits)", formula);
  }

  /// That a player has a move is often asked again, and is then told by the families.
  std::string any_of(const Formula& formula) {
    std::vector<std::string> alternatives;
    std::set<Cube> rest(formula.cubes.begin(), formula.cubes.end());
    for (std::size_t turn = 0; turn < families_.size(); ++turn) {
      for (std::size_t i = 0; i < families_[turn].size(); ++i) {
        std::set<Cube> cubes;
        for (const auto& [cell, move] : families_[turn][i].moves) cubes.insert(move->guard.begin(), move->guard.end());
        if (!std::ranges::includes(rest, cubes)) continue;
        std::erase_if(rest, [&](const Cube& cube) { return cubes.contains(cube); });
        alternatives.push_back(fmt::format("bool(family_{}_{}(bits))", turn, i));
      }
    }
    Shapes shapes;
    for (const Cube& cube : rest) shapes[shape_of(cube, first_cell_of(cube))].push_back(first_cell_of(cube));
    if (!shapes.empty()) alternatives.push_back("bool" + expression_of(shapes));
    for (const std::size_t part : formula.parts) alternatives.push_back(call_of(part));
    return alternatives.empty() ? "false" : join(alternatives, " || ");
  }

  std::string sum_of(const Formula& formula) {
    std::string sum = int_literal(formula.weights.back());
    std::map<std::pair<std::int64_t, std::vector<CubeShape>>, std::vector<std::uint32_t>> counted;
    for (std::size_t i = 0; i < formula.parts.size(); ++i) {
      const Formula& part = rules_.formulas[formula.parts[i]];
      if (part.kind != Formula::Kind::Any || !part.parts.empty() || part.cubes.empty()) {
        sum += fmt::format(" + {} * {}", int_literal(formula.weights[i]), call_of(formula.parts[i]));
        continue;
      }
      std::vector<CubeShape> shapes;
      shapes.reserve(part.cubes.size());
      for (const Cube& cube : part.cubes) shapes.push_back(shape_of(cube, first_cell_of(part.cubes[0])));
      counted[{formula.weights[i], shapes}].push_back(first_cell_of(part.cubes[0]));
    }
    for (const auto& [kind, cells] : counted) {
      Shapes shapes;
      for (const CubeShape& shape : kind.second) shapes[shape] = cells;
      sum += fmt::format(" + {} * count_ones({})", int_literal(kind.first), expression_of(shapes));
    }
    return sum;
  }

  void write_formula(std::size_t index) {
    const Formula& formula = rules_.formulas[index];
    std::string result;
    switch (formula.kind) {
      case Formula::Kind::Any: result = any_of(formula); break;
      case Formula::Kind::Sum: result = sum_of(formula); break;
      case Formula::Kind::Not: result = "!" + call_of(formula.parts[0]); break;
      case Formula::Kind::IsNegative: result = call_of(formula.parts[0]) + " < 0"; break;
      case Formula::Kind::IsZero: result = call_of(formula.parts[0]) + " == 0"; break;
    }
    write_function(formula.kind == Formula::Kind::Sum ? "i64" : "bool", fmt::format("formula_{}", index), result);
  }

  void for_each_turn(const std::function<void(std::size_t)>& write) {
    for (std::size_t turn = 0; turn < rules_.turns.size(); ++turn) {
      const auto side = code_.block(turn > 0 ? "else" : rules_.turns.size() > 1 ? "if (turn == 0)" : "");
      write(turn);
    }
  }

  void write_legal() {
    const auto body = code_.block("ZR_INLINE static void legal(const State& bits, u32 turn, Cells* cells)");
    for_each_turn([&](std::size_t turn) {
      for (std::size_t i = 0; i < width_; ++i) {
        if (i >= families_[turn].size()) {
          code_.line("cells[{}] = {{}};", i);
          continue;
        }
        const Family& family = families_[turn][i];
        // A formula that is one move's own is worked out only if the rest of its guard holds.
        const std::string cells = fmt::format("family_{}_{}(bits)", turn, i);
        code_.line("cells[{}] = {}{} ? {} : Cells{{}};", i, family.moves.size() == 1 ? cells + " && " : "",
                   call_of(family.model->formula), cells);
      }
    });
  }

  void write_endings() {
    {
      const auto body = code_.block("ZR_INLINE static i64 stuck(const State& bits, u32 turn)");
      for_each_turn([&](std::size_t turn) {
        const std::optional<std::size_t> points = rules_.turns[turn].final_points;
        const int usual = rules_.is_scoring ? 0 : static_cast<int>(rules_.stuck);
        const std::string result = points ? call_of(*points) : std::to_string(usual);
        code_.line("return {};", rules_.is_scoring ? result : fmt::format("or_as_usual({}, {})", result, usual));
      });
    }
    {
      const auto body = code_.block("ZR_INLINE static bool may_fault(const State& bits, u32 turn)");
      for_each_turn([&](std::size_t turn) { code_.line("return {};", call_of(rules_.turns[turn].may_fault)); });
    }
    const auto body = code_.block("ZR_INLINE static bool is_over(const State& bits, u32 turn, i64& result)");
    for_each_turn([&](std::size_t turn) {
      for (const auto& [condition, result] : rules_.turns[turn].endings)
        code_.line("if ({}) return result = {}, true;", call_of(condition),
                   result ? std::to_string(static_cast<int>(*result)) : "stuck(bits, turn)");
    });
    code_.line("return false;");
  }

  void write_constants(const std::vector<Bitboards::Permutation>& symmetries) {
    const auto moves_again = [](const Bitboards::Turn& turn) {
      return std::ranges::any_of(turn.moves, [](const Bitboards::Move& move) { return move.again != 0; });
    };
    const bool varies = rules_.turns[0].final_points.has_value();
    code_.line("static constexpr u32 kBits = {}, kCells = {}, kFamilies = {};", layout_.size, rules_.cells.size(),
               width_);
    code_.line("static constexpr bool kIsScoring = {}, kIsPartizan = {}, kMovesAgain = {}, kHasEndings = {};",
               rules_.is_scoring, rules_.turns.size() > 1, std::ranges::any_of(rules_.turns, moves_again),
               !rules_.turns[0].endings.empty());
    code_.line("static constexpr bool kMayLoseIfStuck = {}, kMayWinIfStuck = {};",
               varies || rules_.stuck == Outcome::Lose, varies || rules_.stuck == Outcome::Win);
    code_.line("using Cells = Bits<kCells>;");
    code_.line("using State = Words<(kBits + 63) / 64>;");
    std::vector<Bitboards::Permutation> moved;
    for (const Bitboards::Permutation& targets : symmetries) {
      moved.emplace_back(layout_.size);
      for (std::size_t bit = 0; bit < targets.size(); ++bit)
        moved.back()[layout_.places[bit]] = layout_.places[targets[bit]];
    }
    code_.line("{}", images_source(moved, layout_.size));
  }

  void write_key_bits() {
    std::vector<std::uint32_t> places(rules_.turns.size() - 1);  // a key starts with the turn
    std::vector<std::size_t> key_bits(layout_.size);
    for (const std::uint32_t place : layout_.places) {
      key_bits[place] = places.size();
      places.push_back(place);
    }
    code_.line("static constexpr u32 kKeyBits = {}, kPlace[] = {{{}}}, kKeyBit[] = {{{}}};", places.size(),
               fmt::join(places, ", "), fmt::join(key_bits, ", "));
  }

  std::vector<std::uint32_t> placed(std::vector<std::uint32_t> bits) const {
    for (std::uint32_t& bit : bits) bit = layout_.places[bit];
    return bits;
  }

  static std::size_t blocks_of(const Bitboards::Move& move) {
    return (move.flips.size() - move.flips.count(Cube()) + 3) / 4;
  }

  std::string blocks_source(const Bitboards::Move& move, std::size_t count) const {
    std::vector<std::array<std::vector<std::uint64_t>, 3>> lanes;
    for (const auto& [cube, bits] : move.flips) {
      std::vector<std::uint32_t> read;
      std::vector<std::uint32_t> set;
      for (const Literal literal : cube) {
        read.push_back(literal / 2);
        if (literal % 2 == 0) set.push_back(literal / 2);
      }
      if (!cube.empty())
        lanes.push_back({words_of(placed(read), layout_.size), words_of(placed(set), layout_.size),
                         words_of(placed(bits), layout_.size)});
    }
    const std::vector<std::uint64_t> none = words_of({}, layout_.size);
    lanes.resize(4 * count, {none, none, none});
    std::string text;
    for (std::size_t first = 0; first < lanes.size(); first += 4) {
      text += "{";
      for (std::size_t part = 0; part < 3; ++part) {
        text += "{";
        for (std::size_t word = 0; word < none.size(); ++word)
          text += fmt::format("{{{:#x}U, {:#x}U, {:#x}U, {:#x}U}}, ", lanes[first][part][word],
                              lanes[first + 1][part][word], lanes[first + 2][part][word], lanes[first + 3][part][word]);
        text += "}, ";
      }
      text += "},\n";
    }
    return text;
  }

  void write_moves() {
    std::size_t most = 0;
    for (const Bitboards::Turn& turn : rules_.turns) {
      for (const Bitboards::Move& move : turn.moves) most = std::max(most, blocks_of(move));
    }
    std::string kinds;
    std::string moves;
    std::string blocks;
    std::size_t first_block = 0;
    for (const std::vector<Family>& families : families_) {
      kinds += "{";
      moves += "{";
      for (const Family& family : families) {
        kinds += fmt::format("{{{}, {}, {}}}, ", family.model->points, family.model->again != 0, family.model->turn);
        moves += "{";
        for (std::uint32_t cell = 0; cell <= family.moves.rbegin()->first; ++cell) {
          if (!family.moves.contains(cell)) {
            moves += "{}, ";
            continue;
          }
          const Bitboards::Move& move = *family.moves.at(cell);
          const std::size_t count = most <= kMostEvenBlocks ? most : blocks_of(move);
          const auto always = move.flips.find(Cube());
          moves += fmt::format(
              "{{{}, {}, {}, {}}},\n",
              bits_literal("State", placed(always == move.flips.end() ? Cube() : always->second), layout_.size),
              first_block, count, std::clamp<std::int64_t>(move.preference, -(1 << 19), 1 << 19));
          blocks += blocks_source(move, count);
          first_block += count;
        }
        moves += "}, ";
      }
      kinds += "}, ";
      moves += "}, ";
    }
    code_.line("static constexpr u32 kMostBlocks = {};", most);
    code_.line("static constexpr bool kAreBlocksEven = {};", most <= kMostEvenBlocks);
    code_.line("static constexpr MoveFamily kFamily[][kFamilies] = {{{}}};", kinds);
    code_.line("static constexpr BitboardMove<sizeof(State) / 8> kMove[][kFamilies][kCells] = {{{}}};", moves);
    code_.line("static constexpr FlipBlock<sizeof(State) / 8> kBlocks[] = {{{}{{}}}};", blocks);
  }

  const Bitboards& rules_;
  BitLayout layout_;
  std::vector<std::vector<Family>> families_;  // by turn
  std::size_t width_ = 1;
  std::size_t shapes_ = 0;
  std::vector<std::size_t> wanted_;  // the formulas that are called
  Code code_;
};

}  // namespace

std::string bitboard_source(const Bitboards& rules, const std::vector<Bitboards::Permutation>& symmetries) {
  if (rules.bits.empty()) throw symbolic::Unsupported{"a position that never changes"};
  return BitboardWriter(rules).text(symmetries);
}

}  // namespace zermelo::emit
