// An int becomes a game value by a call of the program: see language/game_values.hpp. A collection of ints becomes one
// of values item by item, in a helper that is written here for its two types.
#include <algorithm>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

/// The type of a tuple's member, or of any item of a list.
const Type& type_at(const Type& whole, std::size_t index) { return whole.items[whole.is_tuple() ? index : 0]; }

bool widens(const Type& from, const Type& to) {
  if (from.items.empty() || to.items.empty()) return from.is_number() && to == lang::kValue;
  const std::size_t count = (from.is_tuple() ? from : to).items.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (widens(type_at(from, i), type_at(to, i))) return true;
  }
  return false;
}

bool is_widening(const Expr& expr) { return expr.is(Op::Convert) && widens(expr[0].type, expr.type); }

Expr widened(ir::Builder& code, const Expr& given, const Type& to);

/// The value of `number + 0`.
Expr widened_number(ir::Builder& code, const Expr& number) {
  const Expr operands = ir::make(Op::Tuple, Type::tuple_of({kInt, kInt, kInt}),
                                 {ir::number(static_cast<int>(lang::Op::Add)), number, ir::number(0)});
  return code.let(ir::make(Op::Consult, lang::kValue, {operands}, {}, static_cast<int>(lang::Builtin::ValueOperator)));
}

Expr widened_tuple(ir::Builder& code, const Expr& given, const Type& to) {
  const std::size_t count = (given.type.is_tuple() ? given.type : to).items.size();
  std::vector<Expr> members;
  for (std::size_t i = 0; i < count; ++i) {
    const Expr member =
        given.type.is_tuple() ? ir::member(given, i) : ir::item(given, ir::number(static_cast<std::int64_t>(i)));
    members.push_back(widened(code, member, type_at(to, i)));
  }
  return ir::make(to.is_tuple() ? Op::Tuple : Op::List, to, std::move(members));
}

Expr widened_collection(ir::Builder& code, const Expr& given, const Type& to) {
  Expr result = to.is_dict() ? code.declare(to, given) : code.declare(to);
  if (to.is_dict()) {  // the copy is emptied, and keeps what a defaultdict gives for a missing key
    code.each(ir::make(Op::Keys, Type::list_of(given.type.key()), {given}), [&](const Expr& key) {
      code.edit(ir::Edit::Discard, {result, key});
    });
  }
  if (to.is(Type::Flavour::DefaultDict) && widens(given.type.mapped(), to.mapped())) {
    const Expr fallback = code.copy(ir::make(Op::LookupOr, given.type.mapped(), {result, code.declare(to.key())}));
    code.assign(result, ir::make(Op::WithFallback, to, {widened(code, fallback, to.mapped())}));
  }
  code.each(ir::make(Op::Items, Type::list_of(given.type.element()), {given}),
            [&](const Expr& item) { code.append(result, widened(code, item, to.element())); });
  return result;
}

Expr widened(ir::Builder& code, const Expr& given, const Type& to) {
  if (!widens(given.type, to)) return ir::converted(given, to);
  if (to == lang::kValue) return widened_number(code, given);
  if (given.type.is_tuple() || to.is_tuple()) return widened_tuple(code, given, to);
  return widened_collection(code, given, to);
}

ir::Function widening_helper(const Type& from, const Type& to) {
  ir::Function helper{.name = "as_values", .result = to, .arity = 1, .acts = true};
  ir::Builder code(helper);
  const Expr result = widened(code, helper.add_variable(from, "ints"), to);
  code.add({ir::Stmt::Kind::Return, {result}});
  return helper;
}

}  // namespace

void convert_ints_to_values(ir::Program& program) {
  std::vector<ir::Function*> users;
  if (program.main) users.push_back(&*program.main);
  for (ir::Function& claim : program.claims) users.push_back(&claim);
  for (ir::Function& helper : program.helpers) users.push_back(&helper);
  const std::ptrdiff_t first = std::ssize(program.helpers);
  const ir::Rewriter widen = [&](Expr expr) {
    if (!is_widening(expr)) return expr;
    const auto found =
        std::find_if(program.helpers.begin() + first, program.helpers.end(), [&](const ir::Function& helper) {
          return helper.variables[0].type == expr[0].type && helper.result == expr.type;
        });
    const auto id = static_cast<int>(found - program.helpers.begin());
    if (found == program.helpers.end()) program.helpers.push_back(widening_helper(expr[0].type, expr.type));
    return ir::make(Op::Call, expr.type, std::move(expr.operands), expr.at, id);
  };
  for (ir::Function* user : users) {
    bool has_one = false;
    ir::walk_expressions(user->body, [&](const Expr& expr) { has_one = has_one || is_widening(expr); });
    if (has_one) ir::rewrite(user->body, widen);
  }
}

}  // namespace zermelo::lower
