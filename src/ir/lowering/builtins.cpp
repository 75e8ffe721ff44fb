#include <algorithm>
#include <span>
#include <stdexcept>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

using lang::Builtin;

/// The built-ins that are one operation on their arguments as they stand.
std::optional<Op> operation_of(const Node& call) {
  switch (call.builtin) {
    case Builtin::Abs: return Op::Abs;
    case Builtin::Popcount: return Op::Popcount;
    case Builtin::BitLength: return Op::BitLength;
    case Builtin::IsPrime: return Op::IsPrime;
    case Builtin::Pow: return Op::Power;
    case Builtin::Chr: return Op::Chr;
    case Builtin::Ord: return Op::Ord;
    case Builtin::Find: return Op::FindText;
    case Builtin::StartsWith: return Op::StartsWith;
    case Builtin::EndsWith: return Op::EndsWith;
    case Builtin::ReplaceText: return Op::ReplaceText;
    case Builtin::OctalDigits: return Op::OctalDigits;
    case Builtin::Words: return Op::Words;
    case Builtin::Items: return Op::Items;
    default: return std::nullopt;
  }
}

/// `any` and `all`.
Expr decided(Scope& scope, const Node& call) {
  const bool is_all = call.calls(Builtin::All);
  Expr result = scope.declare(kBool, ir::truth(is_all));
  scope.labelled([&](int done) {
    for_each(scope, call[0], {.repeats = ir::Repeats::MaySkip}, [&](const Expr& item) {
      Expr holds = truth_of(scope, item);
      scope.when(is_all ? ir::negation(std::move(holds)) : std::move(holds), [&] {
        scope.assign(result, ir::truth(!is_all));
        scope.exit(done);
      });
    });
  });
  return result;
}

/// `sum`, `xor` and `len`, which boil a sequence down as it goes by, without building it.
Expr totalled(Scope& scope, const Node& call) {
  Expr total = scope.declare(kInt);
  for_each(scope, call[0], {.fuse = true}, [&](const Expr& item) {
    if (call.calls(Builtin::Len)) scope.evaluate(item);
    scope.assign(total, call.calls(Builtin::Len)   ? ir::safe_arithmetic(Op::Add, total, ir::number(1))
                        : call.calls(Builtin::Sum) ? ir::arithmetic(Op::Add, total, item, call.at)
                                                   : ir::arithmetic(Op::BitXor, total, item));
  });
  return total;
}

Expr length(Scope& scope, const Node& call) {
  if (call[0].is(Node::Kind::Comprehension)) return totalled(scope, call);
  if (is_range(call[0])) return ir::make(Op::RangeLength, kInt, {range(scope, call[0])}, call.at);
  Expr sequence = value(scope, call[0]);
  if (!sequence.type.is_tuple()) return ir::length(std::move(sequence));
  scope.evaluate(sequence);
  return ir::number(std::ssize(sequence.type.items));
}

Expr sum(Scope& scope, const Node& call) {
  if (call.operands.size() == 1) {
    if (call[0].is(Node::Kind::Comprehension) || call[0].is(Node::Kind::Block) || is_range(call[0]))
      return totalled(scope, call);
    return ir::make(Op::Sum, kInt, {as_sequence(scope, value(scope, call[0]))}, call.at);
  }
  std::vector<Expr> arguments = operands(scope, call);
  const Expr items = scope.let(as_sequence(scope, std::move(arguments[0])));
  const Expr total = scope.declare(call.type, std::move(arguments[1]));
  scope.each(items, [&](const Expr& item) {
    call.type.is_list() ? scope.edit(ir::Edit::Extend, {total, ir::converted(item, call.type)})
                        : scope.assign(total, ir::arithmetic(Op::Add, total, item, call.at));
  });
  return ir::taken(total);
}

/// Combines the arguments in pairs, from the left.
Expr reduced(Op op, Expr first, std::span<const Expr> rest, const Node& call) {
  for (const Expr& next : rest) first = ir::make(op, call.type, {std::move(first), next}, call.at);
  return first;
}

Expr extreme(Scope& scope, const Node& call) {
  constexpr std::size_t kMostNested = 8;
  const bool is_min = call.calls(Builtin::Min);
  std::vector<Expr> given = call.positional_count() > 1 ? operands(scope, call) : std::vector<Expr>();
  if (!given.empty() && given.size() <= kMostNested && call.type.is_scalar())
    return reduced(is_min ? Op::Min : Op::Max, given[0], std::span(given).subspan(1), call);
  for (Expr& argument : given) argument = scope.let(std::move(argument));
  const Expr best = scope.declare(call.type);
  const Expr is_seen = scope.declare(kBool);
  const auto consider = [&](const Expr& candidate) {
    const Expr item = scope.let(ir::converted(candidate, call.type));
    const Expr is_better = ir::compared(is_min ? Op::Less : Op::Greater, item, best);
    scope.when(ir::make(Op::Or, kBool, {ir::negation(is_seen), is_better}), [&] { scope.assign(best, item); });
    scope.assign(is_seen, ir::truth(true));
  };
  given.empty() ? for_each(scope, call[0], {.fuse = true}, consider) : void(std::ranges::for_each(given, consider));
  if (call.operands.size() == 1) scope.check(is_seen, zr::Fault::EmptySequence, call.at);
  if (given.empty() && call.operands.size() == 2) {
    const Expr fallback = scope.let(value(scope, call[1]));
    scope.when(ir::negation(is_seen), [&] { scope.assign(best, fallback); });
  }
  return ir::taken(best);
}

/// `count` and `index`.
Expr searched(Scope& scope, const Node& call, std::vector<Expr> arguments) {
  const bool on_text = arguments[0].type.is_text();
  if (!on_text) {
    const Type element = common_type(*lang::element_of(arguments[0].type), arguments[1].type);
    arguments[0] = as_list(scope, std::move(arguments[0]), element);
    arguments[1] = ir::converted(std::move(arguments[1]), element);
  }
  if (call.calls(Builtin::Count)) return ir::make(on_text ? Op::CountText : Op::Count, kInt, std::move(arguments));
  return ir::make(Op::Found, kInt, {ir::make(on_text ? Op::FindText : Op::Find, kInt, std::move(arguments))}, call.at);
}

Expr components(Scope& scope, const Node& call, Expr edges) {
  edges = scope.let(as_sequence(scope, std::move(edges)));
  const Expr ends = scope.declare(call.type.element());
  scope.each(edges, [&](const Expr& edge) {
    for (const Expr& end : unpacked(scope, edge, 2, call.at)) scope.append(ends, end);
  });
  return ir::make(Op::Components, call.type, {ends});
}

Expr on_list(Scope& scope, const Node& call, std::vector<Expr> arguments) {
  if (arguments.empty()) return ir::make(Op::List, call.type, {});
  const Type element = *lang::element_of(arguments[0].type);
  Expr list = as_list(scope, std::move(arguments[0]), element);
  if (call.calls(Builtin::List)) return list;
  if (call.calls(Builtin::Reversed)) return ir::make(Op::Reversed, call.type, {std::move(list)});
  if (call.calls(Builtin::Mex)) return ir::make(Op::Mex, kInt, {std::move(list)});
  if (call.calls(Builtin::Sorted))
    return ir::make(Op::Sorted, call.type, {std::move(list), arguments.size() > 1 ? arguments[1] : ir::truth(false)});
  list = ir::make(Op::Distinct, call.type, {std::move(list)});
  if (call.calls(Builtin::Distinct)) return list;
  list = scope.let(std::move(list));
  const Expr least = ir::item(list, ir::number(0));
  scope.check(truth_of(scope, list), zr::Fault::EmptySubtractionSet, call.at);
  scope.check(ir::compared(Op::Greater, least, ir::number(0)), zr::Fault::BadSubtraction, call.at, {least});
  return ir::taken(list);
}

Expr on_grid(Scope& scope, const Node& call, Op op, std::vector<Expr> arguments) {
  const Type row = arguments[0].type.element();
  Type cell = row.is_never() ? row : row.element();
  if (arguments.size() == 1 && row.is_never()) {
    scope.evaluate(std::move(arguments[0]));
    return ir::make(Op::List, call.type, {});
  }
  if (arguments.size() > 1) {
    cell = common_type(cell, arguments[1].type);
    arguments[1] = ir::converted(std::move(arguments[1]), cell);
  }
  arguments[0] = ir::converted(std::move(arguments[0]), Type::list_of(Type::list_of(cell)));
  return ir::make(op, call.type, std::move(arguments), call.at);
}

Expr with_arguments(Scope& scope, const Node& call, std::vector<Expr> arguments) {
  const auto of_natural = [&](Op op) {
    return ir::make(op, call.type, {ir::make(Op::Natural, kInt, std::move(arguments), call.at)});
  };
  if (const std::optional<Op> op = operation_of(call)) return ir::make(*op, call.type, std::move(arguments), call.at);
  switch (call.builtin) {
    case Builtin::Isqrt: return of_natural(Op::Isqrt);
    case Builtin::Divisors: return of_natural(Op::Divisors);
    case Builtin::PrimeFactors: return of_natural(Op::PrimeFactors);
    case Builtin::Digits: return of_natural(Op::Digits);
    case Builtin::Gcd: return reduced(Op::Gcd, ir::number(0), arguments, call);
    case Builtin::Lcm: return reduced(Op::Lcm, ir::number(1), arguments, call);
    case Builtin::Bin: return ir::make(Op::NumberText, kText, {std::move(arguments[0]), ir::number(2)});
    case Builtin::Bool: return truth_of(scope, std::move(arguments[0]));
    case Builtin::Str: return printed(scope, std::move(arguments[0]), call[0].type, call.at);
    case Builtin::Int:
      if (!arguments[0].type.is_text()) return ir::arithmetic(Op::Add, std::move(arguments[0]), ir::number(0));
      arguments.resize(2, ir::number(10));
      return ir::make(Op::ParseNumber, kInt, std::move(arguments), call.at);
    case Builtin::Join: {
      Expr separator = arguments[1].type.is_tuple() ? scope.let(std::move(arguments[0])) : std::move(arguments[0]);
      return ir::make(Op::Join, kText, {std::move(separator), as_list(scope, std::move(arguments[1]), kText)});
    }
    case Builtin::Count:
    case Builtin::Index: return searched(scope, call, std::move(arguments));
    case Builtin::Components: return components(scope, call, std::move(arguments[0]));
    case Builtin::Mirror: return on_grid(scope, call, Op::Mirror, std::move(arguments));
    case Builtin::Flip: return on_grid(scope, call, Op::Reversed, std::move(arguments));
    case Builtin::Transpose: return on_grid(scope, call, Op::Transpose, std::move(arguments));
    case Builtin::CountCells: return on_grid(scope, call, Op::CountCells, std::move(arguments));
    case Builtin::InARow: return on_grid(scope, call, Op::InARow, std::move(arguments));
    case Builtin::Regions: return on_grid(scope, call, Op::Regions, std::move(arguments));
    case Builtin::List:
    case Builtin::Reversed:
    case Builtin::Mex:
    case Builtin::Sorted:
    case Builtin::Distinct:
    case Builtin::SubtractionSet: return on_list(scope, call, std::move(arguments));
    default: throw std::logic_error("the compiler lacks " + call.text);
  }
}

}  // namespace

Expr builtin(Scope& scope, const Node& call) {
  if (lang::changes_receiver(call.builtin)) return change_list(scope, call);
  if (lang::is_input_output(call.builtin)) return input_output(scope, call);
  if (lang::is_query(call.builtin)) return query(scope, call);
  if (lang::is_on_values(call.builtin)) return on_values(scope, call);
  if (lang::is_choice(call.builtin)) return collected(scope, call);
  if (lang::is_conversion(call.builtin)) return conversion(scope, call);
  switch (call.builtin) {
    case Builtin::Enumerate:
    case Builtin::Zip: return collected(scope, call);
    case Builtin::Min:
    case Builtin::Max: return extreme(scope, call);
    case Builtin::All:
    case Builtin::Any: return decided(scope, call);
    case Builtin::Xor: return totalled(scope, call);
    case Builtin::Len: return length(scope, call);
    case Builtin::Sum: return sum(scope, call);
    default: return with_arguments(scope, call, operands(scope, call));
  }
}

}  // namespace zermelo::lower
