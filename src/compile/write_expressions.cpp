#include <algorithm>

#include "base/text.hpp"
#include "compile/function_writer.hpp"

namespace zermelo::compile {
namespace {

using lang::Binding;
using lang::Expr;
using lang::Op;
using Kind = Expr::Kind;

/// A list or tuple that is written out in full.
std::optional<Datum> literal_value(const Expr& expr) {
  if (expr.is(Kind::Number) || expr.is(Kind::Truth) || expr.is(Kind::Outcome)) return expr.number;
  if (expr.is(Kind::Text)) return Datum::of(expr.text);
  if (!expr.is(Kind::List) && !expr.is(Kind::Tuple)) return std::nullopt;
  std::vector<Datum> items;
  for (const Expr& operand : expr.operands) {
    std::optional<Datum> item = literal_value(operand);
    if (!item) return std::nullopt;
    items.push_back(std::move(*item));
  }
  return Datum::list(std::move(items));
}

void add_pieces(const Expr& expr, std::vector<const Expr*>& pieces) {
  if (!expr.is(Kind::Binary) || expr.op != Op::Add) return pieces.push_back(&expr);
  add_pieces(expr[0], pieces);
  add_pieces(expr[1], pieces);
}

}  // namespace

bool is_range(const Expr& expr) {
  return (expr.is(Kind::Range) || expr.calls(lang::Builtin::Range)) && !expr.type.is_never();
}

bool changes_a_list(const Expr& expr) {
  return lang::any_within(expr, [](const Expr& inner) { return lang::changes_receiver(inner.builtin); });
}

Operand FunctionWriter::value(const Expr& expr) {
  if (expr.is(Kind::Comprehension)) return collected(expr);
  if (expr.is(Kind::Conditional)) return conditional(expr);
  if (expr.is(Kind::And) || expr.is(Kind::Or)) return logical(expr);
  if (expr.is(Kind::Compare)) {
    Operand result = temporary(lang::kBool, "0");
    const auto scope = code_.block();
    comparison(expr, 0, value(expr[0]), result.code);
    return result;
  }
  const auto dead = std::ranges::find_if(expr.operands, [](const Expr& operand) { return operand.type.is_never(); });
  if (dead == expr.operands.end()) return strict(expr);
  // That operand faults, if this is reached at all.
  for (auto operand = expr.operands.begin(); operand <= dead; ++operand) value(*operand);
  return {int_literal(0), lang::kNever};
}

Operand FunctionWriter::strict(const Expr& expr) {
  if (const std::optional<Datum> literal = can_be_constant(expr.type) ? literal_value(expr) : std::nullopt) {
    return {module_.constant(*literal, expr.type), expr.type};
  }
  if (is_range(expr)) return collected(expr);
  if (expr.is(Kind::Name)) return variable(expr);
  if (expr.is(Kind::Call)) return expr.builtin == lang::Builtin::None ? helper_call(expr) : builtin(expr);
  if (expr.is(Kind::Attribute)) return attribute(expr);
  if (expr.is(Kind::List)) return list_literal(expr);
  if (expr.is(Kind::Binary) && expr.op == Op::Add && expr.type.is_sequence()) return concatenation(expr);

  if (expr.is(Kind::Index) && is_range(expr[0])) {
    const std::string range = progression(expr[0]);
    return temporary(expr.type,
                     fmt::format("{0}[offset({1}, length_of({0}, {2}), {2})]", range, value(expr[1]).code, site(expr)));
  }

  const std::vector<Operand> parts = operands(expr);
  switch (expr.kind) {
    case Kind::Tuple: return tuple(parts, expr.type);
    case Kind::Not: return temporary(lang::kBool, "!" + truth(parts[0]));
    case Kind::Unary:
      if (expr.op == Op::Negate)
        return binary(Op::Subtract, {int_literal(0), lang::kInt}, parts[0], expr.type, expr.at);
      return temporary(lang::kInt, std::string(lang::symbol_of(expr.op)) + parts[0].code);
    case Kind::Binary: return binary(expr.op, parts[0], parts[1], expr.type, expr.at);
    case Kind::Index:
      if (parts[0].type.is_tuple())
        return viewed(expr.type, parts[0].code + member_path(static_cast<std::size_t>(expr.number)));
      return element(parts[0], fmt::format("offset({}, {}.size(), {})", parts[1].code, parts[0].code, site(expr)));
    case Kind::Slice:
      return viewed(expr.type,
                    fmt::format("slice({}, {})", parts[0].code,
                                slice_arguments(expr, {parts.begin() + 1, parts.end()}, !expr[3].is(Kind::Omitted))));
    case Kind::Star: return as_list(parts[0], expr.type.element());
    default: return {int_literal(1), lang::kInt};  // an omitted step; other omitted parts are not read
  }
}

/// An operand that a later one may change, with `pop`, is copied first.
std::vector<Operand> FunctionWriter::operands(const Expr& expr, std::size_t first) {
  std::size_t safe_from = expr.operands.size();
  while (safe_from > first && !changes_a_list(expr[safe_from - 1])) --safe_from;
  std::vector<Operand> results;
  for (std::size_t i = first; i < expr.operands.size(); ++i) {
    results.push_back(value(expr[i]));
    if (i + 1 < safe_from) results.back() = held(results.back());
  }
  return results;
}

Operand FunctionWriter::variable(const Expr& name) {
  const auto index = static_cast<std::size_t>(name.binding.index);
  if (name.binding.is(Binding::Kind::Turn)) return {"turn", lang::kInt};
  if (name.binding.is(Binding::Kind::Field)) return {fields_[index], name.type};
  if (name.binding.is(Binding::Kind::Local)) {
    if (name.may_be_unset) {
      code_.line("check(set{}, {}, Fault::Unset);", index, module_.add_site({.at = name.at, .name = name.text}));
    }
    return {locals_[index], name.type};
  }
  const bool is_param = name.binding.is(Binding::Kind::Param);
  if (const std::optional<Datum>& known = (is_param ? module_.plan.params : module_.plan.consts)[index]) {
    return {module_.constant(*known, name.type), name.type};
  }
  if (is_param) return {fmt::format("g.param{}", index), name.type};
  const lang::Function& definition = *program_.consts[index].value;
  const auto first_use = code_.block(fmt::format("if (ZR_RARELY(!g.has_const{}))", index));
  code_.line("g.const{} = as<{}>({}(g));", index, cpp(name.type), module_.require(definition));
  code_.line("g.has_const{} = true;", index);
  return {fmt::format("g.const{}", index), name.type};
}

Operand FunctionWriter::list_literal(const Expr& expr) {
  const std::vector<Operand> items = operands(expr);
  const Type& element = expr.type.element();
  if (!element.is_scalar()) {
    Operand list = temporary(expr.type, "{}");
    for (const Operand& item : items) code_.line("{}.append({});", list.code, owned(item, element));
    return list;
  }
  std::vector<std::string> codes;
  codes.reserve(items.size());
  for (const Operand& item : items) codes.push_back(item.code);
  const std::string array = code_.fresh("items");
  code_.line("const i64 {}[] = {{{}}};", array, join(codes, ", "));
  return viewed(expr.type, fmt::format("Span<i64>{{{}, {}}}", array, codes.size()));
}

Operand FunctionWriter::binary(Op op, const Operand& left, const Operand& right, const Type& type,
                               const lang::Location& at) {
  if (type.is_sequence() && op == Op::Add) {
    return temporary(type, fmt::format("concatenate<{}>({}, {})", cpp(type), left.code, right.code));
  }
  if (type.is_sequence()) {
    const bool swapped = left.type.is_scalar();
    return temporary(type, fmt::format("repeat<{}>({}, {}, {})", cpp(type), (swapped ? right : left).code,
                                       (swapped ? left : right).code, module_.site_at(at)));
  }
  if (op == Op::And || op == Op::Or || op == Op::Xor) {
    return temporary(type, fmt::format("{} {} {}", left.code, lang::symbol_of(op), right.code));
  }
  constexpr const char* kFunctions[] = {"add", "subtract", "multiply", "divide",     "modulo",     "power",
                                        "",    "",         "",         "shift_left", "shift_right"};
  return temporary(type, fmt::format("{}({}, {}, {})", kFunctions[static_cast<int>(op)], left.code, right.code,
                                     module_.site_at(at)));
}

/// `a + b + c` makes one list.
Operand FunctionWriter::concatenation(const Expr& expr) {
  std::vector<const Expr*> pieces;
  add_pieces(expr, pieces);
  const bool changes = changes_a_list(expr);
  std::vector<std::string> codes;
  codes.reserve(pieces.size());
  for (const Expr* piece : pieces)
    codes.push_back(coerced(changes ? held(value(*piece)) : value(*piece), expr.type).code);
  return temporary(expr.type, fmt::format("concatenate<{}>({})", cpp(expr.type), join(codes, ", ")));
}

Operand FunctionWriter::logical(const Expr& expr) {
  Operand result = temporary(lang::kBool, condition(expr[0]));
  const auto undecided = code_.block(fmt::format("if ({}{})", expr.is(Kind::Or) ? "!" : "", result.code));
  code_.line("{} = {};", result.code, condition(expr[1]));
  return result;
}

Operand FunctionWriter::conditional(const Expr& expr) {
  const std::string test = condition(expr[0]);
  Operand result = temporary(expr.type, "{}");
  for (const std::size_t branch : {1U, 2U}) {
    const auto scope = code_.block(branch == 1 ? "if " + ("(" + test + ")") : "else");
    code_.line("{} = {};", result.code, owned(value(expr[branch]), expr.type));
  }
  return result;
}

void FunctionWriter::comparison(const Expr& chain, std::size_t link, Operand left, const std::string& result) {
  const Op op = chain.comparisons[link];
  const Expr& next = chain[link + 1];
  const bool last = link + 1 == chain.comparisons.size();
  if (changes_a_list(next)) left = held(left);
  if (op >= Op::In && last && is_range(next)) {
    return code_.line("{} = {}{}.contains({});", result, op == Op::In ? "" : "!", progression(next), left.code);
  }
  const Operand right = value(next);
  code_.line("{} = {};", result, compared(op, {left.code, left.type}, {right.code, right.type}));
  if (last) return;
  const auto rest = code_.block("if (" + result + ")");
  comparison(chain, link + 1, right, result);
}

std::string FunctionWriter::compared(Op op, const Operand& left, const Operand& right) {
  if (left.type.is_never() || right.type.is_never()) return "false";
  const char* negation = op == Op::NotIn || op == Op::NotEqual ? "!" : "";
  if (op >= Op::In && right.type.is_text())
    return fmt::format("{}(find_text({}, {}) >= 0)", negation, right.code, left.code);
  if (op >= Op::In) {
    const Type element = *lang::join(left.type, *lang::element_of(right.type));
    const Operand list = as_list(right, element);
    return fmt::format("{}contains({}, {})", negation, list.code, coerced(left, element).code);
  }
  const Type both = *lang::join(left.type, right.type);
  const std::string a = coerced(left, both).code;
  const std::string b = coerced(right, both).code;
  if (both.is_scalar()) return fmt::format("{} {} {}", a, lang::symbol_of(op), b);
  if (op == Op::Equal || op == Op::NotEqual) return fmt::format("{}equal({}, {})", negation, a, b);
  return fmt::format("compare({}, {}) {} 0", a, b, lang::symbol_of(op));
}

std::string FunctionWriter::slice_arguments(const Expr& slice, const std::vector<Operand>& parts, bool with_step) {
  const auto bound = [&](std::size_t i) {
    return slice[i + 1].is(Kind::Omitted) ? "Bound{}" : "Bound{" + parts[i].code + ", true}";
  };
  const std::string step = with_step ? fmt::format(", nonzero_step({}, {})", parts[2].code, site(slice)) : "";
  return bound(0) + ", " + bound(1) + step;
}

Operand FunctionWriter::helper_call(const Expr& call) {
  const lang::Function& callee = program_.callee(call);
  std::string arguments = "g";
  if (callee.recursive) arguments += function_.recursive && function_.name == callee.name ? ", depth + 1" : ", 0";
  if (callee.effects.reads_turn) arguments += ", turn";
  for (const int field : callee.effects.fields) arguments += ", " + fields_[static_cast<std::size_t>(field)];
  std::size_t index = 0;
  for (const Operand& argument : operands(call)) {
    const lang::Local& parameter = callee.locals[index++];
    const Operand given = coerced(argument, parameter.type);
    arguments += ", " + (parameter.assigned ? owned(given, parameter.type)
                         : callee.recursive ? fmt::format("as<{}>({})", cpp(parameter.type), given.code)
                                            : given.code);
  }
  return temporary(call.type, fmt::format("{}({})", module_.require(callee), arguments));
}

}  // namespace zermelo::compile
