#include "language/tree.hpp"

#include <algorithm>
#include <atomic>

namespace zermelo::lang {

std::string_view symbol_of(Op op) {
  switch (op) {
    case Op::Plus:
    case Op::Add: return "+";
    case Op::Multiply: return "*";
    case Op::Divide: return "//";
    case Op::Modulo: return "%";
    case Op::Power: return "**";
    case Op::And: return "&";
    case Op::Or: return "|";
    case Op::Xor: return "^";
    case Op::ShiftLeft: return "<<";
    case Op::ShiftRight: return ">>";
    case Op::Negate:
    case Op::Subtract: return "-";
    case Op::Invert: return "~";
    case Op::Equal: return "==";
    case Op::NotEqual: return "!=";
    case Op::Less: return "<";
    case Op::LessEqual: return "<=";
    case Op::Greater: return ">";
    case Op::GreaterEqual: return ">=";
    case Op::In: return "in";
    case Op::NotIn: return "not in";
  }
  return "";
}

std::size_t Expr::positional_count() const {
  return static_cast<std::size_t>(std::ranges::count(operands, "", &Expr::keyword));
}

std::optional<std::size_t> Expr::argument(std::string_view name, std::size_t position) const {
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].keyword.empty() ? i == position : operands[i].keyword == name) return i;
  }
  return std::nullopt;
}

Type type_of(const TypeExpr& declared) {
  using Kind = Shape::Kind;
  std::vector<Type> items;
  for (const TypeExpr& item : declared.items) items.push_back(type_of(item));
  if (declared.kind == Kind::Tuple) return Type::tuple_of(std::move(items));
  if (declared.kind == Kind::Grid) return Type::list_of(Type::list_of(items[0]));
  if (declared.kind == Kind::Set) return Type::list_of(items[0], Type::Flavour::Set);
  if (declared.kind == Kind::Dict) return Type::list_of(items[0], Type::Flavour::Dict);
  if (!items.empty()) return Type::list_of(items[0]);
  return declared.kind == Kind::Bool ? kBool : declared.kind == Kind::Text ? kText : kInt;
}

std::uint64_t Identity::fresh() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

Identity& Identity::operator=(const Identity& other) noexcept {
  if (this != &other) number_ = fresh();
  return *this;
}

Function returning(Expr value, Function::Role role, int order) {
  Function function{.role = role, .at = value.at, .order = order};
  function.body.push_back({Stmt::Kind::Return, value.at});
  function.body[0].exprs.push_back(std::move(value));
  return function;
}

void walk(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  visit(expr);
  for (const Stmt& stmt : expr.body) walk_expressions(stmt, visit);
  for (const Expr& operand : expr.operands) walk(operand, visit);
}

void walk_blocks(const Expr& expr, const std::function<void(const Stmt&)>& visit) {
  walk(expr.body, visit);
  for (const Expr& operand : expr.operands) walk_blocks(operand, visit);
}

void walk(const std::vector<Stmt>& body, const std::function<void(const Stmt&)>& visit) {
  for (const Stmt& stmt : body) {
    visit(stmt);
    for (const Expr& expr : stmt.exprs) walk_blocks(expr, visit);
    walk(stmt.body, visit);
    walk(stmt.otherwise, visit);
  }
}

void walk_expressions(const Stmt& stmt, const std::function<void(const Expr&)>& visit) {
  for (const Expr& expr : stmt.exprs) walk(expr, visit);
  for (const auto* block : {&stmt.body, &stmt.otherwise}) {
    for (const Stmt& inner : *block) walk_expressions(inner, visit);
  }
}

void walk_expressions(const Function& function, const std::function<void(const Expr&)>& visit) {
  for (const Expr& clause : function.header) walk(clause, visit);
  for (const Stmt& stmt : function.body) walk_expressions(stmt, visit);
}

bool any_within(const Expr& expr, const std::function<bool(const Expr&)>& test) {
  bool found = false;
  walk(expr, [&](const Expr& inner) { found = found || test(inner); });
  return found;
}

void rewrite(Expr& expr, const std::function<void(Expr&)>& change) {
  rewrite(expr.body, change);
  for (Expr& operand : expr.operands) rewrite(operand, change);
  change(expr);
}

void rewrite(std::vector<Stmt>& body, const std::function<void(Expr&)>& change) {
  for (Stmt& stmt : body) {
    for (Expr& expr : stmt.exprs) rewrite(expr, change);
    rewrite(stmt.body, change);
    rewrite(stmt.otherwise, change);
  }
}

void rewrite(Function& function, const std::function<void(Expr&)>& change) {
  for (Expr& clause : function.header) rewrite(clause, change);
  rewrite(function.body, change);
}

void for_each_name(const Expr& target, const std::function<void(const Expr&)>& visit) {
  if (target.is(Expr::Kind::Name) && target.text != "_") visit(target);
  if (!target.is_pattern() && !target.is(Expr::Kind::Star)) return;
  for (const Expr& item : target.operands) for_each_name(item, visit);
}

const Expr* root_of(const Expr& expr) {
  if (expr.is(Expr::Kind::Index)) return root_of(expr[0]);
  return expr.is(Expr::Kind::Name) ? &expr : nullptr;
}

}  // namespace zermelo::lang
