#include "codegen/native/short_lists.hpp"

#include <algorithm>
#include <span>

namespace zermelo::emit {
namespace {

constexpr std::int64_t kLongestOnTheStack = 64;
constexpr std::int64_t kTooLongForTheStack = kLongestOnTheStack + 1;

bool has_flat_items(const lang::Type& list) {
  if (!list.is_plain_list()) return false;
  const lang::Type& item = list.element();
  return item.is_scalar() || (item.is_tuple() && std::ranges::all_of(item.items, &lang::Type::is_scalar));
}

/// The most items that these statements can add to the list. Any other change to it counts as too many.
std::int64_t most_appends(const ModuleContext& module, std::span<const ir::Stmt> block, const ir::Expr& list) {
  using Kind = ir::Stmt::Kind;
  const auto takes_from_it = [&](const ir::Expr& expr) {
    return expr.is(ir::Op::Take) && ir::root_of(expr[0]) == list;
  };
  std::int64_t total = 0;
  for (const ir::Stmt& stmt : block) {
    std::int64_t own = std::max(most_appends(module, stmt.body, list), most_appends(module, stmt.otherwise, list));
    if (stmt.is(Kind::Loop)) own *= kTooLongForTheStack;
    if (stmt.iterates())
      own *= std::min(module.known_length(stmt.exprs[0]).value_or(kTooLongForTheStack), kTooLongForTheStack);
    if (stmt.is(Kind::Line)) own *= kTooLongForTheStack;
    if (stmt.writes() && ir::root_of(stmt.exprs[0]) == list) {
      const bool appends = stmt.is(Kind::Edit) && stmt.edit == ir::Edit::Append && stmt.exprs[0] == list;
      own = appends ? 1 : kTooLongForTheStack;
    }
    if (std::ranges::any_of(stmt.exprs, [&](const ir::Expr& expr) { return ir::any_within(expr, takes_from_it); }))
      own = kTooLongForTheStack;
    total = std::min(total + own, kTooLongForTheStack);
  }
  return total;
}

/// Nothing unless the list is declared empty somewhere in the block.
std::optional<std::int64_t> most_items(const ModuleContext& module, const ir::Block& block, const ir::Expr& list) {
  for (auto stmt = block.begin(); stmt != block.end(); ++stmt) {
    if (stmt->is(ir::Stmt::Kind::Declare) && stmt->id == list.id)
      return stmt->exprs.empty() ? std::optional(most_appends(module, {stmt + 1, block.end()}, list)) : std::nullopt;
    for (const ir::Block* inner : {&stmt->body, &stmt->otherwise}) {
      if (const std::optional<std::int64_t> most = most_items(module, *inner, list)) return most;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> short_type_of_written(const ModuleContext& module, const ir::Expr& list) {
  if (!list.is(ir::Op::List) || list.operands.empty() || !has_flat_items(list.type)) return std::nullopt;
  return fmt::format("Few<{}, {}>", module.cpp_type(list.type.element()), list.operands.size());
}

std::optional<std::string> short_type_of_variable(const ModuleContext& module, const ir::Function& function,
                                                  int variable) {
  const ir::Expr list = function.variable(variable);
  if (function.is_recursive || !has_flat_items(list.type)) return std::nullopt;
  const std::int64_t most = most_items(module, function.body, list).value_or(0);
  if (most == 0 || most > kLongestOnTheStack) return std::nullopt;
  return fmt::format("AtMost<{}, {}>", module.cpp_type(list.type.element()), most);
}

std::optional<std::string> short_type_of_result(const ModuleContext& module, const ir::Function& helper) {
  if (!has_flat_items(helper.result)) return std::nullopt;
  std::set<std::optional<std::string>> types;
  ir::walk(helper.body, [&](const ir::Stmt& stmt) {
    if (!stmt.is(ir::Stmt::Kind::Return)) return;
    const ir::Expr& result = stmt.exprs[0];
    types.insert(result.type != helper.result ? std::nullopt
                 : result.is(ir::Op::Local)   ? short_type_of_variable(module, helper, result.id)
                                              : short_type_of_written(module, result));
  });
  return types.size() == 1 ? *types.begin() : std::nullopt;
}

}  // namespace zermelo::emit
