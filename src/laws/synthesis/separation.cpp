// Divide the variables in two, and the points become the cells of a sparse matrix. If that matrix is f(row) +
// g(column), one cell fixes f and g wherever the cells connect, and every further cell is a test. A product and an XOR
// are alike. If it is min(f(row), g(column)), then f is the greatest cell of its row, wherever f is the smaller at all.
#include "laws/synthesis/separation.hpp"

#include <map>
#include <numeric>

#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {
namespace {

using ir::Op;

constexpr std::size_t kMostSeparated = 5;
constexpr std::size_t kFewestSpareCells = 4;
constexpr std::size_t kFormulasOfASide = 2;
constexpr int kMostFitted = 2;

/// Some of the variables, and a function of them.
struct Side {
  std::vector<std::size_t> variables;
  std::vector<List> lines = {};             // the values that they take together
  std::vector<std::size_t> line_of = {};    // each point
  std::size_t fitted = 0;                   // the lines of the fitted points, which come first
  std::vector<std::optional<Int>> at = {};  // each line
};
using Sides = std::array<Side, 2>;

Sides sides_of(const Evidence& evidence, std::size_t rows, unsigned in_the_second) {
  Sides sides;
  for (std::size_t i = 0; i < evidence.variables.size(); ++i) sides[in_the_second >> i & 1].variables.push_back(i);
  for (Side& side : sides) {
    std::map<List, std::size_t> places;
    for (std::size_t row = 0; row < rows; ++row) {
      List line;
      for (const std::size_t variable : side.variables) line.push_back(evidence.point(row)[variable]);
      side.line_of.push_back(places.emplace(line, places.size()).first->second);
      if (places.size() > side.lines.size()) side.lines.push_back(std::move(line));
      if (row < evidence.fitted) side.fitted = side.lines.size();
    }
    side.at.resize(side.lines.size());
  }
  return sides;
}

bool is_undefined(Int value) { return narrow(value) == kSmallUndefined; }

/// What one operand must be, given the other.
std::optional<Int> other_operand(Op op, Int value, Int known) {
  if (op == Op::Multiply) return known != 0 && value % known == 0 ? std::optional(value / known) : std::nullopt;
  return op == Op::Add ? value - known : value ^ known;
}

void spread(Op op, std::span<const Int> values, Sides& sides) {
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      for (const std::size_t from : {0U, 1U}) {
        const std::optional<Int> known = sides[from].at[sides[from].line_of[row]];
        std::optional<Int>& other = sides[1 - from].at[sides[1 - from].line_of[row]];
        if (!known || other) continue;
        other = other_operand(op, values[row], *known);
        has_grown = has_grown || other;
      }
    }
  }
}

void spread_from_one_line(Op op, std::span<const Int> values, Sides& sides) {
  std::vector<std::size_t> counts(sides[0].lines.size());
  for (const std::size_t line : sides[0].line_of) ++counts[line];
  const auto fullest = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
  Int divisor = 0;
  for (std::size_t row = 0; row < values.size(); ++row)
    divisor = sides[0].line_of[row] == fullest ? std::gcd(divisor, values[row]) : divisor;
  sides[0].at[fullest] = op == Op::Multiply ? divisor : 0;
  spread(op, values, sides);
}

void take_extremes(Op op, std::span<const Int> values, Sides& sides) {
  for (Side& side : sides) {
    for (std::size_t row = 0; row < values.size(); ++row) {
      std::optional<Int>& bound = side.at[side.line_of[row]];
      if (!bound || (op == Op::Min ? values[row] > *bound : values[row] < *bound)) bound = values[row];
    }
  }
}

/// Whether the two functions give the values, with cells to spare. It forgets what no cell shows.
bool gives(Op op, std::span<const Int> values, Sides& sides) {
  const Operation& operation = *operation_like(op);
  const bool is_extreme = op == Op::Min || op == Op::Max;
  std::array<std::vector<std::optional<Int>>, 2> shown{std::vector<std::optional<Int>>(sides[0].at.size()),
                                                       std::vector<std::optional<Int>>(sides[1].at.size())};
  std::size_t cells = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::array at{sides[0].at[sides[0].line_of[row]], sides[1].at[sides[1].line_of[row]]};
    if (!at[0] || !at[1]) continue;
    if (operation(at[0].value_or(0), at[1].value_or(0)) != values[row]) return false;
    ++cells;
    for (const std::size_t i : {0U, 1U}) {
      if (!is_extreme || at[1 - i] != values[row]) shown[i][sides[i].line_of[row]] = at[i];
    }
  }
  std::size_t lines = 0;
  for (const std::size_t i : {0U, 1U}) {
    const auto is_known = [](const std::optional<Int>& value) { return value.has_value(); };
    lines += static_cast<std::size_t>(std::ranges::count_if(sides[i].at, is_known));
    sides[i].at = shown[i];
    if (std::ranges::count_if(shown[i], is_known) < 3) return false;
  }
  return 2 * cells >= values.size() && cells >= lines + lines / 2 + kFewestSpareCells;
}

/// The larger points add lines, which tell a side's true formula from others that fit the small ones.
void add_larger_points(Op op, const Evidence& evidence, unsigned in_the_second, Sides& sides) {
  if (std::ranges::any_of(evidence.values, is_undefined)) return;
  Sides longer = sides_of(evidence, evidence.size(), in_the_second);
  for (const std::size_t i : {0U, 1U}) std::ranges::copy(sides[i].at, longer[i].at.begin());
  spread(op, evidence.values, longer);
  sides = std::move(longer);
}

/// Its formulas, as formulas of all the variables.
std::vector<Formula> formulas_of(const Side& side, const Evidence& whole,
                                 const std::function<std::vector<Formula>(const Evidence&)>& fit) {
  Evidence evidence{whole.query};
  for (const std::size_t place : side.variables) {
    const Formula& original = whole.variables[place];
    evidence.variables.push_back(variable(evidence.variables.size(), original, original.cost));
    evidence.variables.back().uses = original.uses;
  }
  for (std::size_t line = 0; line < side.lines.size(); ++line) {
    if (!side.at[line]) continue;
    evidence.cells.insert(evidence.cells.end(), side.lines[line].begin(), side.lines[line].end());
    evidence.values.push_back(side.at[line].value_or(0));
    if (line < side.fitted) evidence.fitted = evidence.size();
  }
  std::vector<Formula> formulas = fit(evidence);
  formulas.resize(std::min(formulas.size(), kFormulasOfASide));
  for (Formula& formula : formulas) {
    formula.at = [at = formula.at, places = side.variables](Arguments point) {
      std::array<Int, kMostSeparated> own{};
      for (std::size_t i = 0; i < places.size(); ++i) own[i] = point[places[i]];
      return at(own);
    };
  }
  return formulas;
}

}  // namespace

std::vector<Formula> fit_separately(const Evidence& evidence,
                                    const std::function<std::vector<Formula>(const Evidence&)>& fit) {
  const std::span<const Int> values = std::span(evidence.values).first(evidence.fitted);
  if (evidence.variables.size() > kMostSeparated || values.empty() || std::ranges::any_of(values, is_undefined))
    return {};
  std::vector<Formula> found;
  int fitted = 0;
  for (unsigned in_the_second = 2; in_the_second < 1U << evidence.variables.size(); in_the_second += 2) {
    const Sides blank = sides_of(evidence, evidence.fitted, in_the_second);
    for (const Op op : {Op::Add, Op::Multiply, Op::Min, Op::Max, Op::BitXor}) {
      Sides sides = blank;
      const bool is_extreme = op == Op::Min || op == Op::Max;
      is_extreme ? take_extremes(op, values, sides) : spread_from_one_line(op, values, sides);
      if (!gives(op, values, sides) || ++fitted > kMostFitted) continue;
      if (!is_extreme) add_larger_points(op, evidence, in_the_second, sides);
      const std::vector<Formula> lefts = formulas_of(sides[0], evidence, fit);
      for (const Formula& right : lefts.empty() ? lefts : formulas_of(sides[1], evidence, fit)) {
        for (const Formula& left : lefts) found.push_back(applied(*operation_like(op), left, right));
      }
    }
  }
  return found;
}

}  // namespace zermelo::laws
