// `main` with its queries cut out, so that it can be run only to see what it reads, or what it would ask.
#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

void report(Scope& scope, Probed what, Expr value, const lang::Location& at) {
  scope.evaluate(ir::make(Op::Yield, kBool, {std::move(value)}, at, static_cast<int>(what)));
}

void report_part(Scope& scope, const Expr& turn, std::vector<Expr> fields, const lang::Location& at) {
  fields.insert(fields.begin(), turn);
  Type type = Type::tuple_of({});
  for (const Expr& field : fields) type.items.push_back(field.type);
  report(scope, Probed::Part, ir::make(Op::Tuple, type, std::move(fields)), at);
}

/// What `main` gets for an answer. An outcome is a win, so that a search among positions for one that wins finds one. A
/// position is the sum of no parts, so reading a field of it is a fault, which ends the probe.
Expr stand_in(Scope& scope, const Type& type) {
  if (type == lang::kOutcome) return ir::constant(Datum::of(Outcome::Win), type);
  if (type != lang::kPosition) return ir::taken(scope.declare(type));
  const Type pair = lang::representation_of(scope.context.source, type);
  return ir::taken(scope.declare(type, ir::make(Op::Tuple, type, {scope.declare(pair.items[0]), ir::number(0)})));
}

}  // namespace

void probe_count(Scope& scope, const Expr& count, const Node& call) {
  report(scope, call[0].is_literal() ? Probed::FixedCount : Probed::Count, count, call.at);
}

Expr probed_query(Scope& scope, const Node& call) {
  if (scope.context.known.probe == Probe::Reads) {
    // Copying a list for each query may take far longer than all the reading.
    for (const Node& argument : call.operands) {
      if (lang::any_within(argument, [](const Node& part) { return part.is(Node::Kind::Call) || !part.body.empty(); }))
        scope.evaluate(value(scope, argument));
    }
    report(scope, Probed::Part, ir::number(0), call.at);
  } else {
    std::vector<Expr> given = operands(scope, call);
    for (Expr& argument : given) argument = scope.let(std::move(argument));
    const Expr turn = call.argument("turn") ? given.back() : ir::number(0);
    given.resize(call.positional_count());
    announce(scope, call.at);
    if (!call.calls(lang::Builtin::Parts)) {
      if (given.size() != 1 || given[0].type != lang::kPosition) report_part(scope, turn, given, call.at);
    } else if (!lang::element_of(given[0].type)->is_never()) {
      scope.each(as_sequence(scope, given[0]),
                 [&](const Expr& part) { report_part(scope, turn, fields_of_part(scope, part), call.at); });
    }
  }
  return stand_in(scope, call.type);
}

}  // namespace zermelo::lower
