#include "app/web/whole_board.hpp"

#include "engines/model/board_sizes.hpp"

namespace zermelo::web {

WholeBoard::WholeBoard(const OpenedGame& opened, compile::Model& model) : model_(model) {
  if (!model.traits().splits || opened.solver.table || model.board_sizes() == nullptr) return;
  const std::shared_ptr<lang::Program> program = opened.reopened().program;
  const auto is_split = [](const lang::Stmt& stmt) { return stmt.is(lang::Stmt::Kind::Split); };
  bool splits_elsewhere = false;
  for (lang::Function& move : program->moves) {
    if (!move.body.empty() && is_split(move.body.back())) move.body.pop_back();
    lang::walk(move.body, [&](const lang::Stmt& stmt) { splits_elsewhere = splits_elsewhere || is_split(stmt); });
  }
  if (splits_elsewhere) return;
  program->splits = false;
  joined_ = std::make_unique<compile::Model>(program, opened.model, model.budget());
  game_ = joined_->game();
}

Ruleset* WholeBoard::rules_for(const compile::CompiledGame& game, const Position& position) {
  if (!game_ || position.parts.size() != 1) return nullptr;
  const compile::BoardSize size = game.packing().size_of_grid(position.parts[0]);
  return model_.board_sizes()->modules_for(size) != nullptr ? game_.get() : nullptr;
}

}  // namespace zermelo::web
