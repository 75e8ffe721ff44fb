// What only `main` and its helpers do: input, output, queries, and the values that queries give.
#include "ir/lowering/scope.hpp"
#include "language/arguments.hpp"

namespace zermelo::lower {
namespace {

Expr performed(Scope& scope, Op op, const Node& call, std::vector<Expr> operands) {
  const int id = call.calls(lang::Builtin::Ask) ? static_cast<int>(call.query()) : static_cast<int>(call.builtin);
  return ir::taken(scope.let(ir::make(op, call.type, std::move(operands), call.at, id)));
}

void print(Scope& scope, const Node& call) {
  std::vector<Expr> arguments = operands(scope, call);
  for (Expr& argument : arguments) argument = scope.let(std::move(argument));
  const auto option = [&](const char* name, const char* usual) {
    const std::optional<std::size_t> given = call.argument(name);
    return given ? arguments[*given] : ir::constant(Datum::of(usual), kText);
  };
  if (!lang::has_star(call)) {
    std::vector<Expr> pieces;
    for (std::size_t i = 0; i < call.positional_count(); ++i) {
      if (i > 0) pieces.push_back(option("sep", " "));
      pieces.push_back(printed(scope, arguments[i], call[i].type, call.at));
    }
    pieces.push_back(option("end", "\n"));
    return scope.evaluate(ir::make(Op::Write, lang::kNone, {ir::make(Op::Concatenate, kText, std::move(pieces))}));
  }
  const Expr line = scope.declare(kText);
  const Expr has_started = scope.declare(kBool);
  const auto add = [&](const Expr& item, const Type& type) {
    scope.when(has_started, [&] { scope.edit(ir::Edit::Extend, {line, option("sep", " ")}); });
    scope.assign(has_started, ir::truth(true));
    scope.edit(ir::Edit::Extend, {line, printed(scope, item, type, call.at)});
  };
  for (std::size_t i = 0; i < call.positional_count(); ++i) {
    const auto add_item = [&](const Expr& item) { add(item, call[i].type.element()); };
    call[i].is(Node::Kind::Star) ? scope.each(arguments[i], add_item) : add(arguments[i], call[i].type);
  }
  scope.edit(ir::Edit::Extend, {line, option("end", "\n")});
  scope.evaluate(ir::make(Op::Write, lang::kNone, {line}));
}

/// A position value, as lang::representation_of has it.
Expr position_of(Scope& scope, const Node& call, const std::vector<Expr>& given, const Expr& turn) {
  const Type type = lang::representation_of(scope.context.source, lang::kPosition);
  const Expr parts = scope.declare(type.items[0]);
  const auto add_part = [&](std::vector<Expr> fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) fields[i] = filled(scope, i, std::move(fields[i]), call.at);
    scope.append(parts, ir::make(Op::Tuple, parts.type.element(), std::move(fields)));
  };
  if (!call.calls(lang::Builtin::Parts)) {
    add_part(given);
  } else if (!lang::element_of(given[0].type)->is_never()) {
    scope.each(as_sequence(scope, given[0]), [&](const Expr& part) { add_part(fields_of_part(scope, part)); });
  }
  return ir::make(Op::Tuple, type, {ir::taken(parts), turn});
}

/// Each move keeps its variables in members of their own, so the rule that made it says which one to read.
Expr move_variable(Scope& scope, const Node& node, const Expr& move) {
  const std::vector<lang::MoveVariable>& variables = scope.context.source.move_variables;
  const Expr result = scope.declare(node.type);
  scope.labelled([&](int found) {
    for (std::size_t i = 0; i < variables.size(); ++i) {
      if (variables[i].name != node.text) continue;
      for (const std::size_t rule : variables[i].moves) {
        const Expr made_by = ir::make(Op::Member, kInt, {move});
        scope.when(ir::compared(Op::Equal, made_by, ir::number(static_cast<std::int64_t>(rule))), [&] {
          scope.assign(result, ir::make(Op::Member, variables[i].type, {move}, {}, static_cast<int>(i + 1)));
          scope.exit(found);
        });
      }
    }
    scope.check(ir::truth(false), zr::Fault::NoSuchVariable, node.at);
  });
  return ir::taken(result);
}

}  // namespace

Expr input_output(Scope& scope, const Node& call) {
  if (call.calls(lang::Builtin::Print)) {
    print(scope, call);
    return ir::constant(0, lang::kNone);
  }
  if (std::optional<Expr> number = long_number_for(scope, call)) return std::move(*number);
  if (!call.calls(lang::Builtin::ReadInts)) return performed(scope, Op::Read, call, {});
  Expr count = ir::make(Op::Natural, kInt, {value(scope, call[0])}, call.at);
  if (scope.context.known.probe != Probe::None) probe_count(scope, count = scope.copy(std::move(count)), call);
  return performed(scope, Op::Read, call, {std::move(count)});
}

Expr on_values(Scope& scope, const Node& call) {
  std::vector<Expr> given = operands(scope, call);
  Type together = Type::tuple_of({});
  for (const Expr& each : given) together.items.push_back(each.type);
  return performed(scope, Op::Consult, call, {ir::make(Op::Tuple, together, std::move(given))});
}

Expr printed(const Scope& scope, Expr value, const Type& type, const lang::Location& at) {
  if (type.is_text()) return value;
  if (type == kInt && !scope.context.source.favoured)
    return ir::make(Op::NumberText, kText, {std::move(value), ir::number(10)});
  value.type = type;  // folding keeps a value's form, but may have made an int of it a bool
  return ir::make(Op::Format, kText, {std::move(value)}, at);
}

void announce(Scope& scope, const lang::Location& at) {
  for (const int param : scope.context.known.followers) {
    const Type& type = scope.context.source.params[static_cast<std::size_t>(param)].type;
    scope.add({ir::Stmt::Kind::Evaluate, {ir::named(Op::Param, param, type)}});
  }
  scope.evaluate(ir::make(Op::Announce, lang::kNone, {}, at));
}

Expr start_of(Scope& scope, std::size_t field) {
  const lang::Function& start = *scope.context.source.fields[field].value;
  return ir::make(Op::Call, start.result, {}, start.at, scope.context.helper(start));
}

Expr query(Scope& scope, const Node& call) {
  if (scope.context.known.probe != Probe::None) return probed_query(scope, call);
  if (std::optional<Expr> answer = shortcut_for(scope, call)) return std::move(*answer);
  std::vector<Expr> given = operands(scope, call);
  for (Expr& argument : given) {
    const bool is_own = argument.last_use || !ir::info_of(argument.op).is_view;
    argument = is_own ? ir::taken(argument.last_use ? argument : scope.copy(argument)) : scope.let(argument);
  }
  const Expr turn = call.argument("turn") ? given.back() : ir::number(0);
  given.resize(call.positional_count());
  return ask_the_solver(scope, call, std::move(given), turn);
}

Expr ask_the_solver(Scope& scope, const Node& call, std::vector<Expr> given, const Expr& turn) {
  const lang::Program& source = scope.context.source;
  announce(scope, call.at);
  const auto is_turn = [&](std::int64_t player) { return ir::compared(Op::Equal, turn, ir::number(player)); };
  scope.check(ir::make(Op::Or, kBool, {is_turn(0), is_turn(1)}), zr::Fault::BadTurn, call.at, {turn});
  const bool is_sum = call.calls(lang::Builtin::Parts);
  if (!is_sum && given.size() == 1 && given[0].type == lang::kPosition)
    return performed(scope, call.calls(lang::Builtin::Ask) ? Op::AskAbout : Op::Consult, call, given);
  for (std::size_t i = given.size(); !is_sum && i < source.fields.size(); ++i) given.push_back(start_of(scope, i));
  if (!call.calls(lang::Builtin::Ask))
    return performed(scope, Op::Consult, call, {position_of(scope, call, given, turn)});
  given = settled(scope, std::move(given), call.at);
  given.insert(given.begin(), turn);
  return performed(scope, Op::Ask, call, std::move(given));
}

Expr attribute(Scope& scope, const Node& node) {
  const lang::Program& source = scope.context.source;
  const Expr object = scope.let(value(scope, node[0]));
  const auto member = static_cast<std::size_t>(node.number);
  const auto member_of = [&](std::size_t index, const Type& type) {
    return ir::make(Op::Member, type, {object}, {}, static_cast<int>(index));
  };
  if (object.type != lang::kPosition)
    return member > source.move_variables.size() ? member_of(member, node.type) : move_variable(scope, node, object);
  if (member == source.fields.size()) return member_of(1, node.type);
  const Expr parts = member_of(0, lang::representation_of(source, lang::kPosition).items[0]);
  scope.check(ir::compared(Op::Equal, ir::length(parts), ir::number(1)), zr::Fault::NotOnePart, node.at,
              {ir::length(parts)});
  return ir::member(ir::unchecked(ir::item(parts, ir::number(0))), member);
}

}  // namespace zermelo::lower
