#include "ir/vm/assembler.hpp"

#include "ir/vm/function_compiler.hpp"

namespace zermelo::vm {

using ir::Op;

Assembler::Assembler(const lang::Program& source, const ir::Program& program, Mode mode)
    : source_(source), program_(program), mode_(mode) {
  bytecode_.keys = KeyFormat(program);
  bytecode_.routines.resize(program.helpers.size());
  site({});  // for faults that have no place
  for (int i = 0; mode == Mode::Game && i < std::ssize(program.params); ++i) {
    const ir::Param& param = program.params[static_cast<std::size_t>(i)];
    if (!param.is_data) continue;
    const Global::Kind kind = param.follows ? Global::Kind::Follows : Global::Kind::Given;
    globals_[ir::named(Op::Param, i, {})] = add_global({kind, param.type});
  }
}

u32 Assembler::add_routine(const ir::Function& function, bool takes_state, std::optional<int> move) {
  Routine routine =
      FunctionCompiler(*this, function, move).compile(takes_state, static_cast<u32>(bytecode_.code.size()));
  bytecode_.routines.push_back(std::move(routine));
  return static_cast<u32>(bytecode_.routines.size() - 1);
}

u32 Assembler::add_routine_that_asks_for_state(const ir::Type& result) {
  ir::Expr ask{Op::Ask, result, {ir::named(Op::Turn, 0, ir::kInt)}};
  for (std::size_t i = 0; i < program_.fields.size(); ++i) ask.operands.push_back(program_.field(i));
  ir::Function function{.name = "start", .result = result};
  function.body.push_back({ir::Stmt::Kind::Return, {std::move(ask)}});
  return add_routine(function, false);
}

Bytecode Assembler::finish() && {
  for (std::size_t i = 0; i < program_.helpers.size(); ++i) {
    const auto start = static_cast<u32>(bytecode_.code.size());
    bytecode_.routines[i] = FunctionCompiler(*this, program_.helpers[i], {}).compile(false, start);
  }
  for (const std::size_t jump : jumps_) bytecode_.code[jump].c = labels_[bytecode_.code[jump].c];
  return std::move(bytecode_);
}

Instruction* Assembler::last() { return bytecode_.code.size() > last_label_ ? &bytecode_.code.back() : nullptr; }

u32 Assembler::new_label() {
  labels_.push_back(0);
  return static_cast<u32>(labels_.size() - 1);
}

void Assembler::place_label(u32 label) {
  last_label_ = bytecode_.code.size();
  labels_[label] = static_cast<u32>(last_label_);
}

void Assembler::emit_jump(Instruction step) {
  jumps_.push_back(bytecode_.code.size());
  emit(step);
}

u32 Assembler::list(const std::vector<u32>& registers) {
  bytecode_.lists.insert(bytecode_.lists.end(), registers.begin(), registers.end());
  return static_cast<u32>(bytecode_.lists.size() - registers.size());
}

u32 Assembler::site(Site site) {
  bytecode_.sites.push_back(std::move(site));
  return static_cast<u32>(bytecode_.sites.size() - 1);
}

u32 Assembler::message(Site where, std::vector<u32> registers, const std::vector<ir::Type>& types,
                       const ir::Type& reply) {
  Message message{site(std::move(where)), std::move(registers), {}, represented(reply)};
  for (const ir::Type& type : types) message.types.push_back(represented(type));
  bytecode_.messages.push_back(std::move(message));
  return static_cast<u32>(bytecode_.messages.size() - 1);
}

u32 Assembler::types(const ir::Type& from, const ir::Type& to) {
  bytecode_.types.insert(bytecode_.types.end(), {from, to});
  return static_cast<u32>(bytecode_.types.size() - 2);
}

u32 Assembler::add_global(Global global) {
  bytecode_.globals.push_back(std::move(global));
  return static_cast<u32>(bytecode_.globals.size() - 1);
}

u32 Assembler::global_of(const ir::Expr& expr) {
  const ir::Expr key = expr.is(Op::Constant) ? expr : ir::named(expr.op, expr.id, {});
  const auto [entry, is_new] = globals_.try_emplace(key);
  if (!is_new) return entry->second;
  if (expr.is(Op::Constant))
    return entry->second = add_global({Global::Kind::Literal, represented(expr.type), expr.value});
  const bool follows_params = expr.is(Op::Param) || expr.is(Op::Const);
  return entry->second = add_global({follows_params ? Global::Kind::Derived : Global::Kind::Position});
}

u32 Assembler::global_of(const ir::Variable& kept) {
  const auto [entry, is_new] = kept_.try_emplace(&kept);
  if (is_new) entry->second = add_global({Global::Kind::Derived});
  return entry->second;
}

}  // namespace zermelo::vm
