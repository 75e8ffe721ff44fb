// Calls of helpers. No expression of the IR changes a variable, so one that a nested helper writes is moved into the
// call and back out of its result.
#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

std::vector<std::size_t> given_back(const lang::Function& function) {
  std::vector<std::size_t> parameters;
  for (std::size_t i = 0; i < static_cast<std::size_t>(function.arity); ++i) {
    if (function.locals[i].is_given_back()) parameters.push_back(i);
  }
  return parameters;
}

}  // namespace

Type result_type(const lang::Function& function) {
  Type all = Type::tuple_of({function.result});
  for (const std::size_t parameter : given_back(function)) all.items.push_back(function.locals[parameter].type);
  return all.items.size() == 1 ? function.result : all;
}

void return_value(Scope& scope, Expr value) {
  std::vector<Expr> members{ir::converted(std::move(value), scope.source.result)};
  for (const std::size_t parameter : given_back(scope.source))
    members.push_back(ir::make(Op::Take, scope.locals[parameter].type, {scope.locals[parameter]}));
  if (members.size() > 1) members[0] = ir::taken(scope.copy(std::move(members[0])));
  scope.add({ir::Stmt::Kind::Return,
             {members.size() == 1 ? members[0] : ir::make(Op::Tuple, result_type(scope.source), members)}});
}

Expr helper_call(Scope& scope, const Node& call) {
  const lang::Function& callee = scope.context.source.callee(call);
  const std::vector<std::size_t> written = given_back(callee);
  lang::Writes writes;
  for (const std::size_t parameter : written) writes.changed.insert(call[parameter].binding);
  const std::vector<Expr> given = operands(scope, call);
  std::vector<Expr> arguments;
  for (std::size_t i = 0; i < given.size(); ++i) {
    Expr argument = call[i].is_written()       ? ir::make(Op::Take, given[i].type, {given[i]})
                    : writes.disturbs(call[i]) ? ir::taken(scope.copy(given[i]))
                    : written.empty()          ? given[i]
                                               : scope.let(given[i]);
    arguments.push_back(ir::converted(std::move(argument), callee.locals[i].type));
  }
  if (callee.effects.reads_turn) arguments.push_back(scope.turn);
  for (const int field : callee.effects.fields) arguments.push_back(scope.fields[static_cast<std::size_t>(field)]);
  Expr result = ir::make(Op::Call, result_type(callee), std::move(arguments), call.at, scope.context.helper(callee));
  const bool acts = callee.effects.input_output.is_known() || callee.effects.query.is_known();
  if (!acts && written.empty()) return result;
  result = ir::taken(scope.let(std::move(result)));
  for (std::size_t i = 0; i < written.size(); ++i) scope.assign(given[written[i]], ir::member(result, i + 1));
  return written.empty() ? result : ir::taken(scope.copy(ir::member(result, 0)));
}

}  // namespace zermelo::lower
