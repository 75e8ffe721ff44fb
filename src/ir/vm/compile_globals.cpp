// What lies outside a function: its globals, and the program.
#include "ir/vm/function_compiler.hpp"

namespace zermelo::vm {
namespace {

lang::Binding binding_of(const ir::Expr& global) {
  using Kind = lang::Binding::Kind;
  if (global.is(ir::Op::Param)) return {Kind::Param, global.id};
  if (global.is(ir::Op::Const)) return {Kind::Const, global.id};
  return {global.is(ir::Op::Field) ? Kind::Field : Kind::Turn, global.id};
}

}  // namespace

void FunctionCompiler::unless_fresh(u32 global, const std::function<Operand()>& work_out) {
  const std::size_t taken = taken_.size();
  const u32 done = out_.new_label();
  out_.emit_jump({Code::JumpUnlessStale, 0, global, done});
  const Operand value = work_out();
  out_.emit({Code::SetGlobal, value.at, global});
  release(value);
  out_.place_label(done);
  give_back(taken);
}

/// Makes sure that a Param, a Const, a Field or the Turn has its value, and gives its global.
u32 FunctionCompiler::refresh(const Expr& global) {
  const auto index = static_cast<std::size_t>(global.id);
  std::optional<int> helper;
  if (global.is(ir::Op::Param)) helper = program_.params[index].follows;
  if (global.is(ir::Op::Const)) helper = program_.consts[index].function;
  const u32 slot = out_.global_of(global);
  if (helper) {
    const Expr definition{
        ir::Op::Call, program_.helpers[static_cast<std::size_t>(*helper)].result, {}, global.at, *helper};
    unless_fresh(slot, [&] { return value_as(definition, global.type); });
  } else if (out_.mode() != Mode::Game) {
    const Site site{.purpose = Site::Purpose::Variable, .type = global.type, .variable = binding_of(global)};
    unless_fresh(slot, [&] { return exchange(site, {}, global.type); });
  }
  return slot;
}

u32 FunctionCompiler::refresh(const ir::Variable& kept) {
  const u32 slot = out_.global_of(kept);
  unless_fresh(slot, [&] { return constant(0); });
  return slot;
}

FunctionCompiler::Operand FunctionCompiler::exchange(Site site, const std::vector<Operand>& given, const Type& reply) {
  std::vector<u32> registers;
  std::vector<Type> types;
  for (const Operand& operand : given) {
    registers.push_back(operand.at);
    types.push_back(operand.type);
  }
  return owned(reply, Code::Exchange, out_.message(std::move(site), std::move(registers), types, reply));
}

/// Only in a game does the program not have the params already.
FunctionCompiler::Operand FunctionCompiler::announce(const Expr& expr) {
  if (is_wide()) return constant(0, expr.type);
  unless_fresh(out_.global_of(expr), [&] {
    std::vector<Operand> params;
    for (int i = 0; out_.mode() == Mode::Game && i < std::ssize(program_.params); ++i) {
      const ir::Param& param = program_.params[static_cast<std::size_t>(i)];
      if (param.is_data) params.push_back(value(ir::named(ir::Op::Param, i, param.type)));
    }
    return exchange({Site::Purpose::SetParams, expr.at}, params, lang::kNone);
  });
  return constant(0, expr.type);
}

FunctionCompiler::Operand FunctionCompiler::host_call(const Expr& expr) {
  using lang::Builtin;
  const std::vector<Operand> given = values(expr.operands);
  if (expr.is(ir::Op::Write)) return counted(expr.type, Code::Write, given[0].at);
  if (expr.is(ir::Op::Ask) && is_wide()) return call(static_cast<u32>(program_.helpers.size()), expr.type, given);
  Site site = site_of_call(expr);
  if (expr.is(ir::Op::Ask))
    return counted(expr.type, Code::Ask, list_of(given), static_cast<u32>(expr.id), out_.site(site));
  if (site.purpose == Site::Purpose::Input) {
    if (site.builtin == Builtin::ReadInt) return counted(expr.type, Code::ReadInt, 0, 0, out_.site(site));
    if (site.builtin == Builtin::ReadInts) return owned(expr.type, Code::ReadInts, given[0].at, 0, out_.site(site));
    if (site.builtin == Builtin::ReadLineNumbers || site.builtin == Builtin::ReadAnyNumbers)
      return owned(expr.type, Code::ReadLineNumbers, 0, 0, out_.site(site));
  }
  return exchange(std::move(site), given, expr.type);
}

}  // namespace zermelo::vm
