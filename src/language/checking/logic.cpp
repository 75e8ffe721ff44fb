#include "language/checking/logic.hpp"

#include "language/nodes.hpp"

namespace zermelo::lang {
namespace {

bool is_logic(const Expr& expr) { return expr.is(Expr::Kind::And) || expr.is(Expr::Kind::Or); }

template <class AnyExpr>
AnyExpr& kept_in(AnyExpr& logic) {
  AnyExpr* kept = &logic[0];
  while (is_logic(*kept) && kept->kind != logic.kind) kept = &(*kept)[1];
  return *kept;
}

Expr typed_as(Expr expr, Type type) {
  expr.type = std::move(type);
  return expr;
}

class LogicRewriter {
 public:
  /// What is wanted of an expression.
  enum class Use : std::uint8_t { Value, Truth, TruthOfItems, Text };

  explicit LogicRewriter(Function& function) : function_(function) {}

  void block(std::vector<Stmt>& body) {
    using Kind = Stmt::Kind;
    for (Stmt& stmt : body) {
      const bool tests = stmt.is(Kind::If) || stmt.is(Kind::While) || stmt.is(Kind::Require) || stmt.is(Kind::Assert) ||
                         stmt.is(Kind::Check) || stmt.is(Kind::Evaluate);
      for (std::size_t i = 0; i < stmt.exprs.size(); ++i)
        expression(stmt.exprs[i], tests && i == 0 ? Use::Truth : Use::Value);
      block(stmt.body);
      block(stmt.otherwise);
    }
  }

  void clauses(std::vector<Expr>& list, std::size_t first) {
    for (std::size_t i = first; i < list.size(); ++i) expression(list[i], Use::Truth);
  }

  /// For any use but Value, it may leave an expression of another type.
  void expression(Expr& expr, Use use) {
    using Kind = Expr::Kind;
    if (is_logic(expr)) return logic(expr, use);
    if (expr.is(Kind::Conditional)) return conditional(expr, use);
    if (expr.is(Kind::Lambda)) return;
    block(expr.body);
    if (expr.is(Kind::Block) && !expr.operands.empty()) {
      expression(expr[0], use);
      expr.type = expr[0].type;
    } else if (expr.is(Kind::Comprehension)) {
      clauses(expr.operands, 1);
      expression(expr[0], use == Use::TruthOfItems ? Use::Truth : Use::Value);
      expr.type = Type::list_of(expr[0].type);
    } else {
      for (Expr& operand : expr.operands) expression(operand, use_by(expr));
    }
  }

 private:
  static Use use_by(const Expr& user) {
    if (user.is(Expr::Kind::Not) || user.calls(Builtin::Bool)) return Use::Truth;
    if (user.calls(Builtin::Any) || user.calls(Builtin::All)) return Use::TruthOfItems;
    return user.calls(Builtin::Print) || user.calls(Builtin::Str) ? Use::Text : Use::Value;
  }

  void logic(Expr& expr, Use use) {
    const Type& left = kept_in(expr).type;
    const bool is_shown_by_branch = use == Use::Text && expr.keyword.empty() && left != expr[1].type;
    if (use == Use::Truth || (expr.type == kBool && !is_shown_by_branch)) {
      for (Expr& operand : expr.operands) expression(operand, Use::Truth);
      expr.type = kBool;
      return;
    }
    Expr block{.kind = Expr::Kind::Block, .at = expr.at, .keyword = expr.keyword};
    Expr kept = named(kept_in(expr), block);
    Expr choice = node(Expr::Kind::Conditional, expr.at, std::move(expr[0]), std::move(kept), std::move(expr[1]));
    if (expr.is(Expr::Kind::And)) std::swap(choice[1], choice[2]);
    choice.type = expr.type;
    choice.keyword = expr.keyword;
    conditional(choice, use);
    if (block.locals.empty()) {
      expr = std::move(choice);
      return;
    }
    block.type = choice.type;
    block.operands = listed(std::move(choice));
    expr = std::move(block);
  }

  /// Makes `operand` keep its value in a variable of `block`, unless it can be evaluated again.
  Expr named(Expr& operand, Expr& block) {
    if (operand.is_literal() || operand.is(Expr::Kind::Name)) return operand;
    const Location at = operand.at;
    Expr name = typed_as(name_node("$operand", at), operand.type);
    name.binding = {Binding::Kind::Local, static_cast<int>(function_.locals.size())};
    function_.locals.push_back({.name = name.text, .at = at, .type = name.type, .is_in_block = true});
    block.locals.push_back(name.binding.index);
    std::vector<Stmt> body{{Stmt::Kind::Assign, at, listed(name, std::move(operand))}};
    operand = typed_as(block_node(std::move(body), name), name.type);
    return name;
  }

  /// Branches that differ in type are each made text by themselves, so that True is not shown as 1.
  void conditional(Expr& expr, Use use) {
    const bool is_text = use == Use::Text && expr.keyword.empty();
    expression(expr[0], Use::Truth);
    for (const std::size_t branch : {1U, 2U}) expression(expr[branch], is_text ? Use::Text : Use::Value);
    if (!is_text || expr.type.is_never() || (expr[1].type == expr.type && expr[2].type == expr.type)) return;
    for (const std::size_t branch : {1U, 2U}) {
      if (expr[branch].type.is_never()) continue;
      expr[branch] = typed_as(builtin_node(Builtin::Str, expr.at, listed(std::move(expr[branch]))), kText);
    }
    expr.type = kText;
  }

  Function& function_;
};

}  // namespace

const Expr& kept_operand(const Expr& logic) { return kept_in(logic); }

Type type_of_logic(const Expr& logic) {
  const Type& left = kept_operand(logic).type;
  const Type& right = logic[1].type;
  // Until a recursive call has a type, `xs and f(...)` is taken for the test that it usually is.
  if (right.is_never() && logic.is(Expr::Kind::And) && !left.is_number()) return kBool;
  if (left.is_never() && right.is_never()) return kBool;
  return join(left, right).value_or(kBool);
}

void rewrite_logic(Function& function, bool is_condition) {
  LogicRewriter rewriter(function);
  rewriter.clauses(function.header, 0);
  if (!is_condition) return rewriter.block(function.body);
  Expr& condition = function.body[0].exprs[0];
  rewriter.expression(condition, LogicRewriter::Use::Truth);
  function.result = condition.type;
}

}  // namespace zermelo::lang
