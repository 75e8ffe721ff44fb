#pragma once

#include "analysis/boards/regions.hpp"
#include "engines/model/search_modules.hpp"

namespace zermelo::compile {

using symbolic::BoardSize;

/// Whether the position is one grid of small cells, whose size is not declared.
bool is_a_board_of_any_size(const Packing& packing);

/// What can be shown of such a game, for each size that is met. A split into regions is left out where it is proved to
/// change nothing.
class BoardSizes {
 public:
  BoardSizes(Model& model, Field board);
  BoardSizes(const BoardSizes&) = delete;
  BoardSizes& operator=(const BoardSizes&) = delete;

  /// Null if the board is too large, or if its split cannot be left out.
  SearchModules* modules_for(BoardSize size);
  bool are_symmetries_proved(BoardSize size);
  /// One board on which these lie apart, among walls. Nothing if no way to lay them is found.
  std::optional<Datum> laid_out(std::vector<Datum> regions, BoardSize size) const;

 private:
  std::vector<Field> fields_for(BoardSize size) const;
  bool can_be_analysed(BoardSize size);

  Model& model_;
  Field board_;
  SymbolicRules rules_;
  std::optional<std::int64_t> wall_;
  std::optional<symbolic::Locality> locality_;
  std::map<BoardSize, SearchModules> modules_;
  std::map<BoardSize, bool> are_symmetries_proved_;  // by the shorter side and the longer
};

}  // namespace zermelo::compile
