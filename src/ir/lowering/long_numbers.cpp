// A law that only takes a number's remainders, and compares it with constants, cannot tell it from any other large
// number that has the same remainders. So if `main` does nothing with a number but ask about it, one that is too long
// for 64 bits is read as such a stand-in.
#include <algorithm>
#include <numeric>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

using lang::Binding;
using lang::Builtin;

constexpr std::int64_t kLeastLongNumber = 100'000'000'000'000'000;
constexpr std::int64_t kLargestModulus = INT32_MAX;

/// The query, and which of its arguments.
using Use = std::pair<const Node*, std::size_t>;

bool is_short_constant(const Node& node) {
  return node.is(Node::Kind::Number) && node.number >= 0 && node.number < kLeastLongNumber;
}

/// Makes `modulus` a multiple of each one that `node` takes of the field. False if it reads the field in any other way.
bool gather_moduli(const Node& node, const Binding& field, std::int64_t& modulus) {
  const auto is_field = [&](const Node& part) { return part.is(Node::Kind::Name) && part.binding == field; };
  if (is_field(node) || node.binding.is(Binding::Kind::Helper)) return false;
  if (!node.body.empty() && lang::any_within(node, is_field)) return false;
  if (node.is(Node::Kind::Binary) && node.op == lang::Op::Modulo && is_field(node[0])) {
    if (!is_short_constant(node[1]) || node[1].number == 0 || node[1].number > kLargestModulus) return false;
    modulus = std::lcm(modulus, node[1].number);
    return modulus <= kLargestModulus;
  }
  const bool is_bound =
      node.is(Node::Kind::Compare) && node.operands.size() == 2 &&
      ((is_field(node[0]) && is_short_constant(node[1])) || (is_short_constant(node[0]) && is_field(node[1])));
  return is_bound ||
         std::ranges::all_of(node.operands, [&](const Node& part) { return gather_moduli(part, field, modulus); });
}

/// The variable that `main` assigns this value to, if any.
const Node* target_of(const lang::Function& main, const Node& value) {
  const Node* target = nullptr;
  lang::walk(main.body, [&](const lang::Stmt& stmt) {
    if (!stmt.is(lang::Stmt::Kind::Assign) || stmt.exprs.size() != 2) return;
    const Node& left = stmt.exprs[0];
    const Node& right = stmt.exprs[1];
    if (&right == &value) target = &left;
    const bool is_member_by_member =
        left.is(Node::Kind::Tuple) && right.is(Node::Kind::Tuple) && left.operands.size() == right.operands.size();
    for (std::size_t i = 0; is_member_by_member && i < right.operands.size(); ++i) {
      if (&right[i] == &value) target = &left[i];
    }
  });
  return target != nullptr && target->is(Node::Kind::Name) && target->binding.is(Binding::Kind::Local) ? target
                                                                                                       : nullptr;
}

/// None if the number that is read goes anywhere else too.
std::vector<Use> queries_about(const lang::Function& main, const Node& read) {
  const Node* target = target_of(main, read);
  const auto holds_it = [&](const Node& node) {
    return target == nullptr ? &node == &read
                             : &node != target && node.is(Node::Kind::Name) && node.binding == target->binding;
  };
  std::vector<Use> uses;
  std::size_t mentions = 0;
  lang::walk_expressions(main, [&](const Node& node) {
    mentions += holds_it(node) ? 1U : 0U;
    for (std::size_t i = 0; node.calls(Builtin::Ask) && i < node.positional_count(); ++i) {
      if (holds_it(node[i])) uses.emplace_back(&node, i);
    }
  });
  return uses.size() == mentions ? uses : std::vector<Use>();
}

std::optional<std::int64_t> modulus_for(const Context& context, const std::vector<Use>& uses) {
  std::int64_t modulus = 1;
  for (const auto& [query, field] : uses) {
    const auto law = context.known.shortcuts.find(query->query());
    if (law == context.known.shortcuts.end() || !law->second.takes_long_numbers ||
        context.source.fields[field].declared->kind != Shape::Kind::Int)
      return std::nullopt;
    std::vector<const lang::Function*> functions = law->second.domain;
    functions.push_back(law->second.formula);
    for (const lang::Function* function : functions) {
      if (!gather_moduli(function->body[0].exprs[0], {Binding::Kind::Field, static_cast<int>(field)}, modulus))
        return std::nullopt;
    }
  }
  return uses.empty() ? std::nullopt : std::optional(modulus);
}

void insist(Scope& scope, Expr holds, const lang::Location& at, const char* message) {
  scope.add({.kind = ir::Stmt::Kind::Check,
             .exprs = {std::move(holds)},
             .at = at,
             .fault = zr::Fault::Described,
             .name = message});
}

Expr read_stand_in(Scope& scope, std::int64_t modulus, const lang::Location& at) {
  const Expr word = scope.copy(ir::make(Op::Read, kText, {}, at, static_cast<int>(Builtin::ReadWord)));
  const auto code_at = [&](const Expr& index) { return ir::make(Op::Ord, kInt, {ir::item(word, index, at)}, at); };
  const auto starts_with = [&](char sign) { return ir::compared(Op::Equal, code_at(ir::number(0)), ir::number(sign)); };
  const auto choice = [](Expr test, Expr then, Expr otherwise) {
    return ir::make(Op::Select, kInt, {std::move(test), std::move(then), std::move(otherwise)});
  };
  const Expr has_sign = ir::make(Op::And, kBool,
                                 {ir::make(Op::Or, kBool, {starts_with('-'), starts_with('+')}),
                                  ir::compared(Op::Greater, ir::length(word), ir::number(1))});
  const Expr size = scope.declare(kInt);  // it stops growing once it is long
  const Expr remainder = scope.declare(kInt);
  scope.each(ir::steps(choice(has_sign, ir::number(1), ir::number(0)), ir::length(word)), [&](const Expr& index) {
    const Expr digit = scope.copy(ir::safe_arithmetic(Op::Subtract, code_at(index), ir::number('0')));
    insist(scope,
           ir::make(Op::And, kBool,
                    {ir::compared(Op::GreaterEqual, digit, ir::number(0)),
                     ir::compared(Op::LessEqual, digit, ir::number(9))}),
           at, "what is read here is not a number");
    const auto extended = [&](const Expr& number) {
      return ir::safe_arithmetic(Op::Add, ir::safe_arithmetic(Op::Multiply, number, ir::number(10)), digit);
    };
    scope.assign(size, ir::arithmetic(Op::Min, extended(size), ir::number(kLeastLongNumber)));
    scope.assign(remainder, ir::safe_arithmetic(Op::Modulo, extended(remainder), ir::number(modulus)));
  });
  scope.when(ir::compared(Op::Equal, size, ir::number(kLeastLongNumber)), [&] {
    const std::int64_t multiple = (kLeastLongNumber / modulus + 1) * modulus;
    scope.assign(size, ir::safe_arithmetic(Op::Add, remainder, ir::number(multiple)));
  });
  return scope.copy(choice(starts_with('-'), ir::safe_arithmetic(Op::Subtract, ir::number(0), size), size));
}

}  // namespace

std::optional<Expr> long_number_for(Scope& scope, const Node& call) {
  const Context& context = scope.context;
  if (!call.calls(Builtin::ReadInt) || context.known.shortcuts.empty() || context.known.probe != Probe::None ||
      scope.source.role != lang::Function::Role::Main)
    return std::nullopt;
  const std::vector<Use> uses = queries_about(scope.source, call);
  const std::optional<std::int64_t> modulus = modulus_for(context, uses);
  return modulus ? std::optional(read_stand_in(scope, *modulus, call.at)) : std::nullopt;
}

void refuse_stand_ins(Scope& scope, const std::vector<Expr>& given, const lang::Location& at) {
  for (const Expr& each : given) {
    if (each.type != kInt) continue;
    insist(scope,
           ir::make(Op::And, kBool,
                    {ir::compared(Op::Less, each, ir::number(kLeastLongNumber)),
                     ir::compared(Op::Greater, each, ir::number(-kLeastLongNumber))}),
           at, "so long a number is outside the law's domain");
  }
}

}  // namespace zermelo::lower
