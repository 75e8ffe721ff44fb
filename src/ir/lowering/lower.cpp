#include "ir/lowering/lower.hpp"

#include <algorithm>

#include "ir/lowering/scope.hpp"
#include "ir/verifier.hpp"

namespace zermelo::lower {
namespace {

using Role = lang::Function::Role;

/// A helper's parameters are its own, then the turn and the fields that it reads.
void add_parameters(Scope& scope) {
  const lang::Function& source = scope.source;
  ir::Function& function = scope.function();
  for (std::size_t i = 0; i < static_cast<std::size_t>(source.arity); ++i) {
    scope.locals[i] = function.add_variable(source.locals[i].type, source.locals[i].name);
    function.variables.back().is_assigned = source.locals[i].assigned || source.locals[i].is_given_back();
  }
  if (source.effects.reads_turn) scope.turn = function.add_variable(kInt, "turn");
  for (const int index : source.effects.fields) {
    const lang::Global& field = scope.context.source.fields[static_cast<std::size_t>(index)];
    scope.fields[static_cast<std::size_t>(index)] = function.add_variable(field.type, field.name);
    function.variables.back().stands_for_field = true;
  }
  function.arity = function.variables.size();
}

ir::Function lowered(Context& context, const lang::Function& source, bool is_condition = false) {
  ir::Function function{source.name, source.at, is_condition ? kBool : result_type(source), 0, source.recursive};
  function.acts = source.effects.input_output.is_known() || source.effects.query.is_known();
  Scope scope(context, source, function);
  if (source.role == Role::Move || source.role == Role::Symmetry) {
    move(scope);
  } else if (is_condition) {
    declare_locals(scope);
    scope.add({ir::Stmt::Kind::Return, {condition(scope, source.body[0].exprs[0])}});
  } else {
    if (source.role == Role::Helper) add_parameters(scope);
    declare_locals(scope);
    block(scope, source.body);
    if (!source.body.back().is(lang::Stmt::Kind::Return)) returned(scope, {lang::Stmt::Kind::Return, source.at});
  }
  for (const RunningFolds& folds : scope.running_folds) hoist(function.body, folds);
  return function;
}

ir::Function lowered_label(Context& context, const lang::Function& source) {
  ir::Function function{source.name, source.at, source.result};
  Scope scope(context, source, function);
  for (const Node* variable : lang::variables_of(source))
    scope.locals[static_cast<std::size_t>(variable->binding.index)] =
        function.add_variable(variable->type, variable->text);
  function.arity = function.variables.size();
  declare_locals(scope);
  // The guard may name a value, with `:=`.
  if (!source.header.empty() && !source.header.back().is(Node::Kind::Clause))
    scope.evaluate(condition(scope, source.header.back()));
  block(scope, source.body);
  return function;
}

ir::Function lowered_items(Context& context, const lang::Function& source) {
  ir::Function function{source.name, source.at, kBool};
  Scope scope(context, source, function);
  declare_locals(scope);
  for_each(scope, source.body[0].exprs[0], {.fuse = true}, [&](const Expr& item) {
    const Expr goes_on = scope.let(ir::make(Op::Yield, kBool, {item}));
    scope.when(ir::negation(goes_on), [&] { scope.add({ir::Stmt::Kind::Return, {ir::truth(false)}}); });
  });
  scope.add({ir::Stmt::Kind::Return, {ir::truth(true)}});
  return function;
}

Shape outline_of(const lang::DeclaredType& type) {
  Shape shape{.kind = type.kind};
  if (shape.is_collection() && !type.bounds.empty()) shape.size = 0;
  for (const lang::DeclaredType& item : type.items) shape.items.push_back(outline_of(item));
  return shape;
}

/// An end of a range type, as one expression.
Expr bound_of(Context& context, const lang::Function& bound) {
  const ir::Function function = lowered(context, bound);
  return function.body.size() == 1 ? function.body[0].exprs[0]
                                   : ir::make(Op::Call, kInt, {}, bound.at, context.helper(bound));
}

std::vector<Expr> bounds_of(Context& context, const lang::DeclaredType& type) {
  if (type.kind == Shape::Kind::Bool) return {ir::number(0), ir::number(1)};
  if (type.kind != Shape::Kind::Range || context.is_fragment) return {};
  return {bound_of(context, type.bounds[0]), bound_of(context, type.bounds[1])};
}

std::vector<ir::Field> items_of(Context& context, const lang::Global& field) {
  constexpr std::int64_t kMostItems = 8;
  const lang::DeclaredType& whole = *field.declared;
  std::int64_t count = whole.kind == Shape::Kind::Tuple ? std::ssize(whole.items) : 0;
  if (whole.kind == Shape::Kind::List && !whole.bounds.empty() && !context.is_fragment) {
    const ir::Function size = lowered(context, whole.bounds[0]);
    if (size.body.size() == 1 && size.body[0].exprs[0].is_number()) count = size.body[0].exprs[0].number();
  }
  if (count > kMostItems || !std::ranges::all_of(field.type.items, &Type::is_number)) return {};
  std::vector<ir::Field> items;
  for (std::size_t i = 0; std::ssize(items) < count; ++i) {
    const std::size_t member = whole.kind == Shape::Kind::Tuple ? i : 0;
    items.push_back({field.name + "[" + std::to_string(i) + "]", field.at, field.type.items[member],
                     outline_of(whole.items[member]), bounds_of(context, whole.items[member])});
  }
  return items;
}

/// A single value repeated, to fill `depth` nested sized collections.
Expr repeated_to_fill(Context& context, Expr value, const lang::DeclaredType& type, int depth) {
  if (depth == 0) return value;
  value = repeated_to_fill(context, std::move(value), type.items[0], depth - 1);
  for (auto size = type.bounds.rbegin(); size != type.bounds.rend(); ++size) {
    const Type list = Type::list_of(value.type);
    value = ir::make(Op::Repeat, list, {ir::make(Op::List, list, {value}), bound_of(context, *size)}, size->at);
  }
  return value;
}

ir::Function default_of(Context& context, const lang::Global& param) {
  const lang::Function& given = *param.value;
  Expr value = ir::make(Op::Call, given.result, {}, given.at, context.helper(given));
  if (param.declared) {
    const int depth = lang::fill_depth(given.result, *param.declared, param.type).value_or(0);
    value = repeated_to_fill(context, std::move(value), *param.declared, depth);
  }
  ir::Function function{"default_" + param.name, given.at, param.type};
  function.body.push_back({ir::Stmt::Kind::Return, {ir::converted(std::move(value), param.type)}});
  return function;
}

void add_globals(Context& context) {
  const lang::Program& source = context.source;
  ir::Program& program = context.program;
  program.partizan = source.partizan;
  program.scoring = source.scoring;
  program.moves_again = source.moves_again;
  program.splits = source.splits;
  for (const lang::Global& param : source.params)
    program.params.push_back({param.name, param.type, !context.known.params[program.params.size()]});
  for (const lang::Global& global : source.consts) program.consts.push_back({global.name, global.type, {}});
  for (const lang::Global& global : source.fields) {
    const lang::DeclaredType& type = *global.declared;
    program.fields.push_back({global.name, global.at, global.type, outline_of(type), bounds_of(context, type),
                              global.type.is_list() ? bounds_of(context, type.items[0]) : std::vector<Expr>(),
                              items_of(context, global)});
  }
}

/// Those that have been called, and those that they call.
void add_helpers(Context& context) {
  ir::Program& program = context.program;
  while (program.helpers.size() < context.helpers.size())
    program.helpers.push_back(lowered(context, *context.helpers[program.helpers.size()]));
  for (const ir::Const& global : program.consts) {
    if (global.function) program.helpers[static_cast<std::size_t>(*global.function)].name = global.name;
  }
}

ir::Program lowered_program(Context& context, bool with_main, const std::vector<const lang::Function*>& claims) {
  const lang::Program& source = context.source;
  ir::Program& program = context.program;
  add_globals(context);
  for (const lang::Ending& ending : source.endings)
    program.endings.push_back({ending.result, lowered(context, ending.condition, true)});
  if (source.final_points) program.final_points = lowered(context, *source.final_points);
  if (source.stuck_if) program.final_points = lowered(context, *source.stuck_if);
  for (const lang::Function& rule : source.moves) program.moves.push_back(lowered(context, rule));
  for (const lang::Function& symmetry : source.symmetries) program.symmetries.push_back(lowered(context, symmetry));
  if (with_main) program.main = lowered(context, *source.main);
  std::map<std::size_t, ir::Function> defaults;
  for (const std::size_t param : with_main ? context.known.followers : std::set<int>())
    defaults[param] = default_of(context, source.params[param]);
  for (const lang::Function* claim : claims) program.claims.push_back(lowered(context, *claim));
  add_helpers(context);
  for (auto& [param, function] : defaults) {
    program.params[param].follows = static_cast<int>(program.helpers.size());
    program.helpers.push_back(std::move(function));
  }
  convert_ints_to_values(program);
  ir::verify(program, "lowering");
  return std::move(context.program);
}

}  // namespace

int Context::helper(const lang::Function& function) {
  const auto [entry, is_new] = helper_ids.emplace(&function, static_cast<int>(helpers.size()));
  if (is_new) helpers.push_back(&function);
  return entry->second;
}

Scope::Scope(Context& context, const lang::Function& source, ir::Function& target)
    : Builder(target), context(context), source(source), locals(source.locals.size(), nothing()) {
  turn = ir::named(Op::Turn, 0, kInt);
  for (const lang::Global& field : context.source.fields)
    fields.push_back(ir::named(Op::Field, static_cast<int>(fields.size()), field.type));
}

ir::Program lower(const lang::Program& source, const Known& known, bool with_main,
                  const std::vector<const lang::Function*>& claims) {
  Context context{source, known};
  return lowered_program(context, with_main, claims);
}

ir::Program lower_fragment(const lang::Program& source, const lang::Function& function, Fragment kind) {
  const Known known = nothing_known(source);
  Context context{.source = source, .known = known, .is_fragment = true};
  add_globals(context);
  context.program.claims.push_back(kind == Fragment::Label   ? lowered_label(context, function)
                                   : kind == Fragment::Items ? lowered_items(context, function)
                                                             : lowered(context, function));
  add_helpers(context);
  convert_ints_to_values(context.program);
  ir::verify(context.program, "lowering");
  return std::move(context.program);
}

ir::Program lower_with_preferences(const lang::Program& source, const Known& known) {
  Context context{source, known, true};
  return lowered_program(context, false, {});
}

}  // namespace zermelo::lower
