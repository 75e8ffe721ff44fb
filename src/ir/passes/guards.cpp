// A move's `if`, a `require` at the top of its body, and an `else` that only rules the move out all become one
// statement at the start of the Try: if the move is ruled out, exit.
#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

bool only_exits(const Block& block, int label) {
  return block.size() == 1 && block[0].is(Stmt::Kind::Exit) && block[0].id == label;
}

/// Whether a guard may go in front of these statements: they only declare variables that it does not read.
bool can_pass(const Block& before, const Expr& test) {
  return std::ranges::all_of(before, [&](const Stmt& stmt) {
    const bool is_constant = std::ranges::all_of(stmt.exprs, [](const Expr& start) { return start.is(Op::Constant); });
    return stmt.is(Stmt::Kind::Declare) && is_constant && !mentions(test, Op::Local, stmt.id);
  });
}

void merge_guards_of(Stmt& attempt) {
  std::optional<Stmt> guard;
  Block rest;
  for (Stmt& stmt : attempt.body) {
    const bool exits_if_true = stmt.is(Stmt::Kind::If) && only_exits(stmt.body, attempt.id);
    const bool exits_if_false = stmt.is(Stmt::Kind::If) && only_exits(stmt.otherwise, attempt.id);
    if ((!exits_if_true && !exits_if_false) || !can_pass(rest, stmt.exprs[0])) {
      rest.push_back(std::move(stmt));
      continue;
    }
    const Expr rules_out = exits_if_true ? stmt.exprs[0] : negation(stmt.exprs[0]);
    if (guard) {
      guard->exprs[0] = make(Op::Or, kBool, {guard->exprs[0], rules_out});
    } else {
      guard = {Stmt::Kind::If, {rules_out}, 0, {{Stmt::Kind::Exit, {}, attempt.id}}, {}, stmt.at};
    }
    std::ranges::move(exits_if_true ? stmt.otherwise : stmt.body, std::back_inserter(rest));
  }
  if (guard) rest.insert(rest.begin(), std::move(*guard));
  attempt.body = std::move(rest);
}

}  // namespace

void merge_guards(Function& function) {
  walk(function.body, [](Stmt& stmt) {
    if (stmt.is(Stmt::Kind::Try)) merge_guards_of(stmt);
  });
}

}  // namespace zermelo::ir
