#pragma once

#include <bitset>

#include "analysis/circuits/bitboards.hpp"
#include "analysis/circuits/case_numbers.hpp"

namespace zermelo::symbolic {

/// Writes wires down as few cubes, where they read few cells; and as formulas of such, where they read many.
class FormulaWriter {
 public:
  using Wire = Gates::Wire;

  /// What a wire reads, going by its gates.
  struct Support {
    std::bitset<Bitboards::kMostCells> cells;
    bool has_comparison = false;
  };

  /// The circuit's first inputs are the bits of `rules`, whose formulas it adds to.
  FormulaWriter(CaseNumbers& circuit, Bitboards& rules);

  const Support& support_of(Wire wire);
  /// Cubes that agree with `wire` wherever `care` is on. Nothing if they are many, or hard to find.
  std::optional<Cubes> cover(Wire wire, Wire care = Gates::kOn);
  std::size_t formula_of(Wire wire);
  std::size_t formula_of(const CaseNumbers::Sum& sum);
  std::size_t add(Bitboards::Formula formula);

 private:
  Bdds::Id valid_codes(std::initializer_list<Bdds::Id> functions);
  Bdds::Id add_cubes(Bdds::Id lower, Bdds::Id upper, Cube& above, Cubes& cubes);
  std::size_t disjunction_of(Wire wire);

  CaseNumbers& circuit_;
  Bdds& bdds_;
  Bitboards& rules_;
  std::vector<Bdds::Id> is_valid_;  // by cell
  std::unordered_map<Wire, Support> supports_;
  std::map<std::pair<Wire, Wire>, std::optional<Cubes>> covers_;
  std::unordered_map<Wire, std::size_t> formulas_;
  std::map<std::vector<std::int64_t>, std::size_t> index_;
};

}  // namespace zermelo::symbolic
