#pragma once

#include <memory>
#include <string>

#include "app/report/json.hpp"
#include "app/web/anchors.hpp"
#include "app/web/whole_board.hpp"
#include "engines/opening.hpp"
#include "engines/oracle.hpp"

namespace zermelo::web {

/// One set of rules and params that the page is looking at, and what has been solved under them.
class Session {
 public:
  Session(const GameSource& source, const GameFlags& flags, Budget& budget);

  Json outline();
  /// A position and its moves. Nothing is solved. An empty text is the start.
  Json position(const std::string& text);
  /// A position's value and a best move; `with_moves` adds the value of each move that `position` lists.
  Json values(const std::string& text, bool with_moves);
  /// Its canonical form, its parts' and its thermograph.
  Json worth(const std::string& text);
  Json chart(const std::string& sweep, std::optional<Query> shown);
  Json law(const std::string& sweep, std::optional<Query> shown);
  Json check(const std::string& sweep, const std::string& claim);
  Json prove(const std::string& domain, const std::string& claim);
  /// The rules' `main`, answering by the laws that this sweep gives.
  Json exported(const std::string& sweep);
  Json run(const std::string& input, bool may_guess);
  Json submission(const std::string& input, bool by_law);

 private:
  Oracle& oracle();
  Position read(const std::string& text);
  /// The first moves, as many as a page can show; false if there are more.
  bool list_moves(const Position& position, std::vector<Move>& moves);
  /// Those that the page plays from this position.
  Ruleset& shown_rules(const Position& position);
  Json move_json(const Position& position, Move move, std::int64_t index);
  Json solved(const std::function<Json()>& work);
  Json values_of(const Position& position, bool with_moves);
  Json parts_json(std::span<const Key> parts);
  /// Valid until the next request.
  SweepRunner& runner_for(const std::string& sweep);

  Budget& budget_;
  OpenedGame opened_;
  compile::Model model_;
  Anchors anchors_;
  WholeBoard whole_board_;
  std::unique_ptr<Oracle> oracle_;
  std::optional<SweepRunner> runner_;
};

}  // namespace zermelo::web
