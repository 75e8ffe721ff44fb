#include <algorithm>

#include "base/text.hpp"
#include "compile/function_writer.hpp"

namespace zermelo::compile {
namespace {

using enum lang::Builtin;

/// The built-ins that are one call of the runtime: {0} is their arguments, and {1} the site.
const char* call_pattern(const lang::Expr& call) {
  const bool on_text = !call.operands.empty() && call[0].type.is_text();
  switch (call.builtin) {
    case Abs: return "absolute({0}, {1})";
    case Isqrt: return "square_root(natural({0}, {1}))";
    case Popcount: return "popcount({0})";
    case BitLength: return "bit_length({0})";
    case IsPrime: return "is_prime({0})";
    case Divisors: return "divisors(natural({0}, {1}))";
    case PrimeFactors: return "prime_factors(natural({0}, {1}))";
    case Digits: return "digits(natural({0}, {1}))";
    case Pow: return "power({0}, {1})";
    case Bin: return "number_text({0}, 2)";
    case Ord: return "code_of({0}, {1})";
    case Int:
      return !on_text ? "{0}" : call.operands.size() == 1 ? "parse_number({0}, 10, {1})" : "parse_number({0}, {1})";
    case Find: return "find_text({0})";
    case StartsWith: return "matches_at({0}, 0)";
    case EndsWith: return "ends_with({0})";
    case ReplaceText: return "replace_text({0})";
    case Count: return on_text ? "count_text({0})" : nullptr;
    case Index: return on_text ? "found(find_text({0}), {1})" : nullptr;
    default: return nullptr;
  }
}

std::string codes_of(const std::vector<Operand>& operands) {
  std::vector<std::string> codes;
  codes.reserve(operands.size());
  for (const Operand& operand : operands) codes.push_back(operand.code);
  return join(codes, ", ");
}

}  // namespace

Operand FunctionWriter::builtin(const Expr& call) {
  const lang::Builtin builtin = call.builtin;
  if (lang::changes_receiver(builtin)) return change_list(call);
  if (lang::is_input_output(builtin)) return input(call);
  if (lang::is_query(builtin)) return query(call);
  if (builtin == Enumerate || builtin == Zip || (builtin >= Subsets && builtin <= Strings)) return collected(call);
  if (builtin == Min || builtin == Max) return extreme(call);
  if (builtin == All || builtin == Any || builtin == Sum || builtin == Xor || builtin == Len) return fold(call);

  const std::vector<Operand> arguments = operands(call);
  if (const char* pattern = call_pattern(call)) {
    return temporary(call.type, fmt::format(fmt::runtime(pattern), codes_of(arguments), site(call)));
  }
  if (builtin >= Mirror && builtin <= Regions) return on_grid(call, arguments);
  if (builtin == Chr) return viewed(call.type, fmt::format("letter_of({}, {})", arguments[0].code, site(call)));
  if (builtin == Bool) return temporary(call.type, truth(arguments[0]));
  if (builtin == OctalDigits) {
    const std::size_t where = module_.add_site({Site::Purpose::OctalDigits, call.at});
    return temporary(call.type, fmt::format("exchange<List<i64>>({}, {})", where, arguments[0].code));
  }
  if (builtin != Gcd && builtin != Lcm && builtin != Str) return on_list(call, arguments);
  Operand result = temporary(call.type, builtin == Lcm ? "1" : "{}");
  if (builtin == Str) append_printed(result.code, arguments[0], call.at);
  for (std::size_t i = 0; builtin != Str && i < arguments.size(); ++i) {
    code_.line("{0} = {1}({0}, {2}, {3});", result.code, builtin == Gcd ? "common_factor" : "common_multiple",
               arguments[i].code, site(call));
  }
  return result;
}

/// The built-ins that boil a sequence down as it goes by, without building it.
Operand FunctionWriter::fold(const Expr& call) {
  if (call.calls(Len) && !call[0].is(Expr::Kind::Comprehension)) {
    if (is_range(call[0]))
      return temporary(call.type, fmt::format("length_of({}, {})", progression(call[0]), site(call)));
    const Operand sequence = value(call[0]);
    return temporary(call.type,
                     sequence.type.is_tuple() ? std::to_string(sequence.type.items.size()) : sequence.code + ".size()");
  }
  if (call.operands.size() == 2) {  // sum with a start, which is evaluated after the sequence
    const std::vector<Operand> arguments = operands(call);
    Operand total = temporary(call.type, owned(arguments[1], call.type));
    for_each_element(as_sequence(arguments[0]), call[0], {}, [&](const Operand& item) {
      if (call.type.is_list()) return code_.line("{}.extend({});", total.code, coerced(item, call.type).code);
      code_.line("{0} = add({0}, {1}, {2});", total.code, item.code, site(call));
    });
    return total;
  }
  const bool stops = call.calls(All) || call.calls(Any);
  Operand result = temporary(call.type, call.calls(All) ? "1" : "0");
  const std::string done = code_.fresh("decided");
  {
    const auto scope = code_.block();
    const bool counts = module_.storage_of(call[0]) == Storage::Counts;
    for_each(call[0], {.fuse = !stops, .distinct = stops && counts}, [&](const Operand& item) {
      if (stops) return code_.line("if ({0} != {1}) {{ {1} ^= 1; goto {2}; }}", truth(item), result.code, done);
      if (call.calls(Sum)) return code_.line("{0} = add({0}, {1}, {2});", result.code, item.code, site(call));
      code_.line("{} {};", result.code, call.calls(Len) ? "+= 1" : "^= " + item.code);
    });
  }
  code_.line("{}:;", done);
  return result;
}

Operand FunctionWriter::extreme(const Expr& call) {
  Operand best = temporary(call.type, "{}");
  const Operand seen = temporary(lang::kBool, "0");
  const auto scope = code_.block();
  const auto consider = [&](const Operand& given) {
    const Operand item = coerced(given, call.type);
    code_.line("if (!{0} || compare({1}, {2}) {3} 0) {2} = {4};", seen.code, item.code, best.code,
               call.calls(Min) ? "<" : ">", owned(item, call.type));
    code_.line("{} = 1;", seen.code);
  };
  if (call.positional_count() > 1) {
    std::ranges::for_each(operands(call), consider);
    return best;
  }
  for_each(call[0], {.fuse = true}, consider);
  if (call.operands.size() == 1) {
    code_.line("check({}, {}, Fault::EmptySequence);", seen.code, site(call));
  } else {
    code_.line("if (!{}) {} = {};", seen.code, best.code, owned(value(call[1]), call.type));
  }
  return best;
}

Operand FunctionWriter::on_list(const Expr& call, const std::vector<Operand>& arguments) {
  if (arguments.empty()) return temporary(call.type, "{}");
  if (call.calls(Join)) {
    return temporary(call.type,
                     fmt::format("join({}, {})", arguments[0].code, as_list(arguments[1], lang::kText).code));
  }
  Type element = *lang::element_of(arguments[0].type);
  if (call.calls(Count) || call.calls(Index)) {
    element = *lang::join(element, arguments[1].type);
    std::vector<Operand> given = arguments;
    given[0] = as_list(given[0], element);
    given[1] = coerced(given[1], element);
    return temporary(call.type, call.calls(Count) ? "count(" + codes_of(given) + ")"
                                                  : fmt::format("found(find({}), {})", codes_of(given), site(call)));
  }
  if (call.calls(Components)) {
    const Type vertex = call.type.element().element();
    const Operand ends = temporary(Type::list_of(vertex), "{}");
    for_each_element(as_sequence(arguments[0]), call[0], {}, [&](const Operand& edge) {
      const Expr pair{Expr::Kind::Tuple, call.at, std::vector<Expr>(2)};
      for (const Operand& end : unpacked(pair, edge)) code_.line("{}.append({});", ends.code, owned(end, vertex));
    });
    return temporary(call.type, "components(" + ends.code + ")");
  }
  Operand list = as_list(arguments[0], element);
  if (call.calls(List)) return list;
  if (call.calls(Reversed)) return viewed(call.type, "reversed(" + list.code + ")");
  if (call.calls(Mex)) return temporary(call.type, "mex(" + owned(list, list.type) + ")");
  list = held(list);
  if (call.calls(Sorted)) {
    code_.line("sort({}, {});", list.code, arguments.size() > 1 ? arguments[1].code : "0");
    return list;
  }
  code_.line("make_distinct({});", list.code);
  if (call.calls(SubtractionSet)) {
    code_.line("check({}.size() > 0, {}, Fault::EmptySubtractionSet);", list.code, site(call));
    code_.line("check({0}[0] > 0, {1}, Fault::BadSubtraction, {0}[0]);", list.code, site(call));
  }
  return list;
}

Operand FunctionWriter::on_grid(const Expr& call, const std::vector<Operand>& arguments) {
  const Type& row = arguments[0].type.element();
  Type cell = row.is_never() ? row : row.element();
  if (arguments.size() > 1) cell = *lang::join(cell, arguments[1].type);
  const std::string grid = coerced(arguments[0], Type::list_of(Type::list_of(cell))).code;
  if (arguments.size() == 1) {
    if (row.is_never()) return temporary(call.type, "{}");
    if (call.calls(Transpose)) return viewed(call.type, fmt::format("transpose({}, {})", grid, site(call)));
    return viewed(call.type, fmt::format("{}({})", call.calls(Mirror) ? "mirror" : "reversed", grid));
  }
  const Operand wanted = coerced(arguments[1], cell);
  if (call.calls(CountCells)) return temporary(call.type, fmt::format("count_cells({}, {})", grid, wanted.code));
  if (call.calls(InARow))
    return temporary(call.type,
                     fmt::format("in_a_row({}, {}, {}, {})", grid, wanted.code, arguments[2].code, site(call)));
  return temporary(call.type, fmt::format("regions({}, {}, {})", grid, held(wanted).code, site(call)));
}

}  // namespace zermelo::compile
