#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/shape.hpp"
#include "language/source.hpp"

namespace zermelo::lang {

class TokenStream;
struct Program;

/// How some fields are drawn. It has no bearing on the game.
struct Look {
  enum class Style : std::uint8_t { Cells, Hexagons, Dominoes, Bar, Lines, Pits, Heaps, Cards, Ring, Graph };

  Style style = Style::Cells;
  std::vector<std::size_t> fields = {};
  std::vector<std::string> pieces = {};  // one for each value of a cell, from the lowest
  std::vector<std::string> sides = {};   // what each player has or aims for, in words
  // The name of the first row and column: "0", "1", "a", "A", or "" for none.
  std::string rows = "0";
  std::string columns = "0";
  bool is_relative = false;  // the pieces 1 and 2 are the mover's and the other player's
  bool has_marks = false;    // the values are signs and not pieces; a piece goes where each move was made
  bool has_poison = false;   // in a bar's first square
  bool is_centred = false;   // a run of a heap's counters is chosen by its middle one
  // Of a graph.
  std::optional<std::int64_t> ground = {};
  std::optional<std::size_t> edges = {};  // the param that holds them, if the field holds the vertices

  /// Whether it is laid out in rows and columns.
  bool is_board() const {
    return style != Style::Heaps && style != Style::Cards && style != Style::Ring && style != Style::Graph;
  }
};

const char* name_of(Look::Style style);

/// Those that the rules declare, and plain cells for every other grid.
std::vector<Look> looks_of(const Program& program, const std::vector<Field>& fields);

/// What follows the word `look`. Its fields are declared already.
Look parse_look(TokenStream& tokens, const Program& program);

}  // namespace zermelo::lang
