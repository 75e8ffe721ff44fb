#include <stdexcept>

#include "ir/vm/conversion.hpp"
#include "ir/vm/function_compiler.hpp"

namespace zermelo::vm {
namespace {

using ir::Op;

// clang-format off
#define ZERMELO_CODE_OF(op, ...) case Op::op: return Code::op;
#define ZERMELO_NO_CODE(...)
// clang-format on

Code code_of_primitive(Op op) {
  switch (op) {
    ZERMELO_OPS(ZERMELO_CODE_OF, ZERMELO_NO_CODE)
    default: throw std::logic_error("the VM lacks an operation");
  }
}

bool has_wide_form(const ir::Expr& expr) {
  return expr.operands.size() <= 2 && !ir::is_comparison(expr.op) && ir::computed_wide(expr.op, 1, 1);
}

}  // namespace

FunctionCompiler::Operand FunctionCompiler::viewed(const Expr& expr) {
  const auto site = [&] { return out_.site_at(expr.at); };
  const auto of_two = [&](auto emit, Code code, u32 d) {
    const std::vector<Operand> given = values(expr.operands);
    return (this->*emit)(expr.type, code, given[0].at, given[1].at, d);
  };
  switch (expr.op) {
    case Op::Constant:
      if (expr.value.is_scalar()) return constant(expr.number(), expr.type);
      return borrowed(expr.type, Code::Load, out_.global_of(expr));
    case Op::Local: return local(expr);
    case Op::Turn:
    case Op::Field:
      if (!state_.empty()) return state_[expr.is(Op::Turn) ? 0 : static_cast<std::size_t>(expr.id) + 1];
      [[fallthrough]];
    case Op::Param:
    case Op::Const: return borrowed(expr.type, Code::Load, refresh(expr));
    case Op::Call: return helper_call(expr);
    case Op::Convert: return value_as(expr[0], expr.type);
    case Op::And:
    case Op::Or:
    case Op::Select: return chosen(expr);
    case Op::List:
    case Op::Tuple: return made(expr);
    case Op::Member: return member(expr);
    case Op::Length: return counted(expr.type, Code::Length, viewed(expr[0]).at);
    case Op::Index: {
      const Operand sequence = viewed(expr[0]);
      return item(sequence, number(expr[1]), expr.type, site());
    }
    case Op::Items:
    case Op::Keys: {
      if (!expr.type.is_plain_list()) return value_as(expr[0], expr.type);
      Operand whole = viewed(expr[0]);
      if (!whole.type.is_plain_list())
        whole.view = whole.type.is_dict() && expr.is(Op::Items) ? View::Pairs : View::Items;
      return {whole.at, whole.sort, expr.type, whole.view};
    }
    case Op::Take: {
      Operand place = value(expr[0]);
      place.is_spent = expr[0].is(Op::Local) && place.sort == Sort::Owned;
      Operand taken = kept(place);
      taken.is_spent = taken.sort == Sort::Owned;
      return taken;
    }
    case Op::Concatenate: {
      std::vector<Operand> pieces;
      for (const Expr& piece : expr.operands) pieces.push_back(value_as(piece, expr.type));
      return owned(expr.type, Code::Concatenate, list_of(pieces), static_cast<u32>(pieces.size()));
    }
    case Op::Repeat: {
      const std::size_t times = expr[0].type.is_scalar() ? 0 : 1;
      std::array<u32, 2> given{};
      for (std::size_t i = 0; i < 2; ++i) given[i] = (i == times ? number(expr[i]) : value_as(expr[i], expr.type)).at;
      return owned(expr.type, Code::Repeat, given[1 - times], given[times], site());
    }
    case Op::Matches: return of_two(&FunctionCompiler::owned, Code::Matches, 0);
    case Op::HasKey: return of_two(&FunctionCompiler::counted, Code::HasKey, 0);
    case Op::Lookup:
      return of_two(&FunctionCompiler::borrowed, expr[1].type.is_scalar() ? Code::LookupNumber : Code::Lookup, site());
    case Op::LookupOr: return of_two(&FunctionCompiler::borrowed, Code::LookupOr, 0);
    case Op::Union:
    case Op::Intersection:
    case Op::Difference:
    case Op::EitherAlone: return of_two(&FunctionCompiler::owned, Code::Combine, static_cast<u32>(expr.op));
    case Op::WithFallback: return owned(expr.type, Code::WithFallback, value_as(expr[0], expr.type.mapped()).at);
    case Op::Fill:
      return owned(expr.type, Code::Fill, value(expr[0]).at, static_cast<u32>(expr.id),
                   static_cast<u32>(expr[1].number()));
    case Op::Announce: return announce(expr);
    case Op::Format:
    case Op::Read:
    case Op::Write:
    case Op::Yield:
    case Op::Ask:
    case Op::AskAbout:
    case Op::Consult: return host_call(expr);
    default: return is_wide() ? wide(expr) : primitive(expr);
  }
}

FunctionCompiler::Operand FunctionCompiler::value(const Expr& expr) {
  Operand given = viewed(expr);
  if (given.view == View::Itself) return given;
  return owned(given.type, Code::ToList, given.at, given.view == View::Pairs ? 1 : 0);
}

FunctionCompiler::Operand FunctionCompiler::value_as(const Expr& expr, const Type& type) {
  Operand given = value(expr);
  const Type from = out_.represented(given.type);
  const Type to = out_.represented(type);
  if (needs_conversion(from, to)) return owned(type, Code::Convert, given.at, out_.types(from, to));
  given.type = type;
  return given;
}

FunctionCompiler::Operand FunctionCompiler::listed(const Expr& expr) {
  Operand given = value(expr);
  if (container_of(given.type) == Object::Kind::List) return given;
  return owned(Type::list_of(given.type.element()), Code::ToList, given.at, 1);
}

FunctionCompiler::Operand FunctionCompiler::number(const Expr& expr) {
  Operand given = viewed(expr);
  return given.sort == Sort::Number ? given : counted(expr.type, Code::Narrow, given.at);
}

std::vector<FunctionCompiler::Operand> FunctionCompiler::values(Exprs exprs) {
  std::vector<Operand> operands;
  for (const Expr& expr : exprs) operands.push_back(value(expr));
  return operands;
}

FunctionCompiler::Operand FunctionCompiler::local(const Expr& expr) {
  const ir::Variable& variable = function_.variables[static_cast<std::size_t>(expr.id)];
  if (variable.is_kept) return borrowed(expr.type, Code::Load, refresh(variable));
  Operand named = locals_[static_cast<std::size_t>(expr.id)];
  named.type = expr.type;
  named.is_spent = named.is_spent && expr.last_use;
  return named;
}

FunctionCompiler::Operand FunctionCompiler::primitive(const Expr& expr) {
  const ir::OpInfo& info = ir::info_of(expr.op);
  std::vector<Operand> given;
  for (const Expr& operand : expr.operands) {
    const char letter = info.signature.argument(given.size());
    given.push_back(letter == 'i'                    ? number(operand)
                    : letter == 'v' || letter == 'n' ? value(operand)
                                                     : listed(operand));
  }
  const bool is_short = info.signature.most() <= 2;
  const u32 b = is_short ? given[0].at : list_of(given);
  const u32 c = is_short ? given.back().at : static_cast<u32>(given.size());
  const Code code = code_of_primitive(expr.op);
  const u32 site = info.effect == ir::Effect::None ? 0 : out_.site_at(expr.at);
  Operand result = expr.type.is_scalar() ? counted(expr.type, code, b, c, site) : owned(expr.type, code, b, c, site);
  const bool decides = ir::is_comparison(expr.op) || expr.is(Op::In) || expr.is(Op::Find);
  if (is_wide() && decides && loops_ == 0) {
    const bool is_of_numbers = ir::is_comparison(expr.op) && expr[0].type.is_scalar();
    out_.emit(is_of_numbers ? Instruction{Code::Note, b, c} : Instruction{Code::Note, result.at, constant(0).at});
  }
  return result;
}

FunctionCompiler::Operand FunctionCompiler::wide(const Expr& expr) {
  if (const Expr* multiple = ir::multiple_under_root(expr)) {
    const std::vector<Operand> given = values(multiple->operands);
    return owned(expr.type, Code::WideRoot, given[0].at, given[1].at);
  }
  if (expr.is(Op::Sum)) return owned(expr.type, Code::WideSum, value(expr[0]).at);
  if (!has_wide_form(expr)) return primitive(expr);
  const std::vector<Operand> given = values(expr.operands);
  return owned(expr.type, Code::Wide, given[0].at, given.back().at, static_cast<u32>(expr.op));
}

FunctionCompiler::Operand FunctionCompiler::item(const Operand& sequence, const Operand& index, const Type& type,
                                                 u32 site) {
  if (sequence.view == View::Pairs || sequence.type.is_dict())
    return owned(type, Code::Pair, sequence.at, index.at, site);
  return borrowed(type, sequence.type.is_text() ? Code::Letter : Code::Item, sequence.at, index.at, site);
}

FunctionCompiler::Operand FunctionCompiler::member(const Expr& expr) {
  const Operand whole = value(expr[0]);
  Operand part = borrowed(expr.type, Code::Member, whole.at, static_cast<u32>(expr.id));
  part.is_spent = whole.is_spent && !whole.holder && part.sort != Sort::Number;
  if (part.is_spent) part.holder = {whole.at, static_cast<u32>(expr.id)};
  return part;
}

/// A list or a tuple that is written out.
FunctionCompiler::Operand FunctionCompiler::made(const Expr& expr) {
  const Type type = expr.is(Op::Tuple) ? out_.represented(expr.type) : Type::list_of(expr.type.element());
  std::vector<Operand> items;
  for (const Expr& operand : expr.operands)
    items.push_back(value_as(operand, type.items[expr.is(Op::Tuple) ? items.size() : 0]));
  Operand list = owned(expr.type, Code::MakeList, list_of(items), static_cast<u32>(items.size()));
  for (const Operand& each : items) release(each);
  if (container_of(expr.type) == Object::Kind::List) return list;
  return owned(expr.type, Code::Convert, list.at, out_.types(out_.represented(type), out_.represented(expr.type)));
}

/// `a and b` is `b if a else False`, and `a or b` is `True if a else b`.
FunctionCompiler::Operand FunctionCompiler::chosen(const Expr& expr) {
  const Expr& yes = expr.is(Op::Or) ? ir::truth(true) : expr[1];
  const Expr& no = expr.is(Op::And) ? ir::truth(false) : expr.operands.back();
  Operand result = take_owned(expr.type);
  const std::size_t taken = taken_.size();
  const u32 otherwise = out_.new_label();
  const u32 done = out_.new_label();
  jump(false, expr[0], otherwise);
  store(result, value_as(yes, expr.type));
  out_.emit_jump({Code::Jump, 0, 0, done});
  give_back(taken);
  out_.place_label(otherwise);
  store(result, value_as(no, expr.type));
  out_.place_label(done);
  give_back(taken);
  result.is_spent = result.sort == Sort::Owned;
  return result;
}

FunctionCompiler::Operand FunctionCompiler::call(u32 routine, const Type& result,
                                                 const std::vector<Operand>& arguments) {
  return owned(result, Code::Call, list_of(arguments), routine);
}

FunctionCompiler::Operand FunctionCompiler::helper_call(const Expr& expr) {
  const ir::Function& callee = program_.helpers[static_cast<std::size_t>(expr.id)];
  std::vector<Operand> arguments;
  for (const Expr& operand : expr.operands)
    arguments.push_back(value_as(operand, callee.variables[arguments.size()].type));
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const ir::Variable& parameter = callee.variables[i];
    const bool has_spare_share = arguments[i].is_spent && !arguments[i].holder;
    if (parameter.is_assigned && !is_number(parameter.type) && !has_spare_share) arguments[i] = kept(arguments[i]);
  }
  return call(static_cast<u32>(expr.id), expr.type, arguments);
}

/// Jumps if the condition's truth is `when`.
void FunctionCompiler::jump(bool when, const Expr& condition, u32 label) {
  if (condition.is(Op::Not)) return jump(!when, condition[0], label);
  if (condition.is(Op::And) || condition.is(Op::Or)) {
    const bool decides = condition.is(Op::Or);  // what the first operand must be to settle it
    const u32 settled = decides == when ? label : out_.new_label();
    jump(decides, condition[0], settled);
    jump(when, condition[1], label);
    if (decides != when) out_.place_label(settled);
    return;
  }
  if (ir::is_comparison(condition.op) && is_number(condition[0].type))
    return jump_by_comparison(when, condition, label);
  out_.emit_jump({when ? Code::JumpIf : Code::JumpUnless, value(condition).at, 0, label});
}

void FunctionCompiler::jump_by_comparison(bool when, const Expr& comparison, u32 label) {
  const std::vector<Operand> sides = values(comparison.operands);
  const Op op = when ? comparison.op : ir::opposite_of(comparison.op);
  const bool is_swapped = op == Op::Greater || op == Op::GreaterEqual;
  Code code = op == Op::Less || op == Op::Greater ? Code::JumpIfLess : Code::JumpIfAtMost;
  if (op == Op::Equal) code = Code::JumpIfEqual;
  if (op == Op::NotEqual) code = Code::JumpIfDifferent;
  out_.emit_jump({code, sides[is_swapped ? 1 : 0].at, sides[is_swapped ? 0 : 1].at, label});
}

}  // namespace zermelo::vm
