// A list that is declared empty, filled by the statements just after, and then only looped over, need not be built: the
// loop's body can stand wherever an item is appended.
#include <algorithm>
#include <span>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

using StmtKind = Stmt::Kind;

constexpr std::size_t kMostAppends = 8;

bool appends_to(const Stmt& stmt, const Expr& list) {
  return stmt.is(StmtKind::Edit) && stmt.edit == Edit::Append && stmt.exprs[0] == list;
}

/// Whether it carries nothing from one item to the next, and uses the list only to append to it.
bool only_fills(const Stmt& stmt, const Expr& list) {
  return !any_within(stmt, [&](const Stmt& inner) {
    const bool appends = appends_to(inner, list);
    const bool is_plain = appends || inner.is(StmtKind::For) || inner.is(StmtKind::If) || inner.is(StmtKind::Let) ||
                          inner.is(StmtKind::Copy) || inner.is(StmtKind::Check);
    const auto is_barred = [&](const Expr& expr) {
      return mentions(expr, Op::Local, list.id) || effect_of(expr) == Effect::Acts;
    };
    return !is_plain || std::any_of(inner.exprs.begin() + (appends ? 1 : 0), inner.exprs.end(), is_barred);
  });
}

/// Were the loop to end early, later items would not be worked out, and a fault among them would be lost.
bool can_fuse(std::span<const Stmt> fillers, const Stmt& loop, const Expr& list) {
  std::size_t appends = 0;
  for (const Stmt& filler : fillers) {
    any_within(filler, [&](const Stmt& inner) {
      appends += appends_to(inner, list) ? 1 : 0;
      return false;
    });
    if (std::ranges::any_of(lasting_writes(loop), [&](const Expr& variable) { return mentions(filler, variable); }))
      return false;
  }
  const auto reads_list = [&](const Stmt& stmt) { return mentions(stmt, list); };
  return appends <= kMostAppends && loop.repeats == Repeats::Visit && !exits_outward(loop) &&
         std::ranges::none_of(loop.body, reads_list);
}

bool fuse_first(Function& function, Block& block) {
  for (auto start = block.begin(); start != block.end(); ++start) {
    if (!start->is(StmtKind::Declare) || !start->exprs.empty()) continue;
    const Expr list = function.variable(start->id);
    if (!list.type.is_plain_list()) continue;
    const auto loop =
        std::find_if_not(start + 1, block.end(), [&](const Stmt& stmt) { return only_fills(stmt, list); });
    if (loop == block.end() || !loop->is(StmtKind::For) || loop->exprs[0] != list) continue;
    const bool is_read_later =
        std::any_of(loop + 1, block.end(), [&](const Stmt& stmt) { return mentions(stmt, list); });
    if (is_read_later || !can_fuse({start + 1, loop}, *loop, list)) continue;

    Block fused(start + 1, loop);
    walk(fused, [&](Stmt& stmt) {
      if (!appends_to(stmt, list)) return;
      Block pass = loop->body;
      pass.insert(pass.begin(), {StmtKind::Let, {stmt.exprs[1]}, loop->id});
      stmt = {StmtKind::If, {truth(true)}, 0, cloned(pass, function, function)};
    });
    block.insert(block.erase(start, loop + 1), fused.begin(), fused.end());
    return true;
  }
  return std::ranges::any_of(
      block, [&](Stmt& stmt) { return fuse_first(function, stmt.body) || fuse_first(function, stmt.otherwise); });
}

}  // namespace

void join_declarations(Block& block) {
  for (std::size_t i = 0; i < block.size(); ++i) {
    join_declarations(block[i].body);
    join_declarations(block[i].otherwise);
    if (!block[i].is(StmtKind::Assign) || !block[i].exprs[0].is(Op::Local) || !block[i].exprs[0].type.is_plain_list())
      continue;
    const Expr list = block[i].exprs[0];
    const auto here = block.begin() + static_cast<std::ptrdiff_t>(i);
    const auto declaration = std::find_if(block.begin(), here, [&](const Stmt& stmt) {
      return stmt.is(StmtKind::Declare) && stmt.id == list.id && stmt.exprs.empty();
    });
    if (!is_an_empty_list(block[i].exprs[1]) || declaration == here ||
        std::any_of(declaration, here, [&](const Stmt& stmt) { return mentions(stmt, list); }))
      continue;
    *here = *declaration;
    block.erase(declaration);
    --i;
  }
}

bool fuse_lists(Function& function) {
  join_declarations(function.body);
  return fuse_first(function, function.body);
}

}  // namespace zermelo::ir
