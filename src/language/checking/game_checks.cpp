#include "language/checking/game_checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

bool has_ending(const Program& program, Outcome result) {
  return std::ranges::any_of(program.endings, [&](const Ending& ending) { return ending.result == result; });
}

const Stmt* first_statement(const Program& program, Stmt::Kind kind) {
  const Stmt* found = nullptr;
  for (const Function& move : program.moves) {
    walk(move.body, [&](const Stmt& stmt) {
      if (found == nullptr && stmt.is(kind)) found = &stmt;
    });
  }
  return found;
}

bool swaps_colours(const Function& symmetry) { return writes_of(symmetry.body).touches({Binding::Kind::Turn}); }

void check_endings(Program& program) {
  for (const Ending& ending : program.endings) {
    if (ending.result && program.scoring) {
      throw error_at(ending.condition.at,
                     fmt::format("'{} if' has no meaning in a scoring game", name_of(*ending.result)))
          .hint("use 'end if' to stop, and 'final' to give points");
    }
    if (!ending.result && !program.scoring) {
      throw error_at(ending.condition.at, "'end if' belongs in a scoring game, and this one has no 'score' or 'final'")
          .hint("say who wins with 'win if', 'lose if' or 'draw if'");
    }
  }
  if (!program.scoring && program.endless_at.is_known()) {
    throw error_at(program.endless_at, "'endless' belongs in a scoring game, and this one has no 'score' or 'final'")
        .hint("in any other game, play that never ends is a draw");
  }
  if (program.scoring && program.stuck_if) {
    throw error_at(program.stuck_if->at, "'stuck ... if' has no meaning in a scoring game")
        .hint("use 'final' to give points");
  }
  if (program.scoring && program.stuck_at.is_known()) {
    program.warn(program.stuck_at, "'stuck' has no effect in a scoring game: the points decide it");
  }
}

/// A preference is left out of all but one search, so the game must be the same without it.
void check_preferences(const Program& program) {
  const auto reads_turn = [&](const Expr& expr) {
    return expr.binding.is(Binding::Kind::Turn) ||
           (expr.binding.is(Binding::Kind::Helper) && program.helper(expr.binding).effects.reads_turn);
  };
  std::set<const Expr*> in_preferences;
  for (const Function& move : program.moves) {
    walk(move.body, [&](const Stmt& stmt) {
      if (!stmt.is(Stmt::Kind::Prefer)) return;
      if (!writes_of(stmt).is_empty()) throw error_at(stmt.at, "'prefer' cannot change a variable");
      walk(stmt.exprs[0], [&](const Expr& expr) { reads_turn(expr) ? void(in_preferences.insert(&expr)) : void(); });
    });
  }
  if (in_preferences.empty()) return;
  bool is_partizan = program.favoured.has_value();
  for (const Function* rule : rules_of(program))
    walk_expressions(*rule,
                     [&](const Expr& expr) { is_partizan |= reads_turn(expr) && !in_preferences.contains(&expr); });
  if (!is_partizan)
    throw error_at((*in_preferences.begin())->at, "'prefer' cannot read 'turn', since the rules themselves do not");
}

}  // namespace

std::string why_no_sums(const Program& program, Outcome stuck) {
  if (has_ending(program, Outcome::Win)) return "'win if'";
  if (has_ending(program, Outcome::Draw)) return "'draw if'";
  if (program.final_points) return "'final'";
  if (program.stuck_if) return "'stuck ... if'";
  // The image of a part is then its negative, which cannot stand for it in a sum.
  if (std::ranges::any_of(program.symmetries, swaps_colours)) return "a symmetry that changes 'turn'";
  if (!has_ending(program, Outcome::Lose) || stuck == Outcome::Lose) return "";
  return stuck == Outcome::Win ? "'lose if' under 'stuck wins'" : "'lose if' under 'stuck draws'";
}

std::string why_no_grundy(const Program& program, Outcome stuck) {
  if (program.scoring) return "it is a scoring game ('score' or 'final')";
  if (program.partizan) return "it is partizan, not impartial: its rules read 'turn'";
  if (program.moves_again) return "a move says 'again'";
  if (stuck == Outcome::Win) return "it is misère ('stuck wins')";
  if (stuck == Outcome::Draw) return "it has 'stuck draws'";
  if (program.stuck_if) return "it has 'stuck ... if'";
  if (has_ending(program, Outcome::Win)) return "it has 'win if'";
  return has_ending(program, Outcome::Draw) ? "it has 'draw if'" : "";
}

void check_splits(const Program& program, Outcome stuck) {
  const Stmt* split = first_statement(program, Stmt::Kind::Split);
  const std::string obstacle = why_no_sums(program, stuck);
  if (split == nullptr || obstacle.empty()) return;
  throw error_at(split->at,
                 fmt::format("'split' makes a sum, and a sum has no safe reading in a game with {}", obstacle))
      .hint("keep the parts in one position, such as a bag");
}

void check_game(Program& program) {
  if (program.fields.empty()) {
    throw error_at({program.sources[0].get(), 1, 1}, "the rules declare no state")
        .hint("start with a line such as 'state n: int = 10'; 'zermelo games nim' shows an example");
  }
  for (const Function* rule : rules_of(program)) program.partizan |= rule->effects.reads_turn;
  program.partizan |= program.favoured.has_value();
  program.scoring = program.final_points || first_statement(program, Stmt::Kind::Score) != nullptr;
  program.moves_again = first_statement(program, Stmt::Kind::Again) != nullptr;
  program.splits = first_statement(program, Stmt::Kind::Split) != nullptr;
  check_endings(program);
  check_preferences(program);
  for (const Function& symmetry : program.symmetries) {
    if (program.favoured && swaps_colours(symmetry))
      throw error_at(symmetry.at, "a symmetry cannot change 'turn' where endless play favours one player");
  }
  check_splits(program, program.stuck);
}

}  // namespace zermelo::lang
