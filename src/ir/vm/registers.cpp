#include "ir/vm/function_compiler.hpp"

namespace zermelo::vm {

FunctionCompiler::Operand FunctionCompiler::take(Sort sort, const Type& type) {
  std::vector<u32>& spare = free_[static_cast<std::size_t>(sort)];
  if (spare.empty()) {
    spare.push_back(static_cast<u32>(routine_.frame.size()));
    routine_.frame.push_back(0);
    if (sort == Sort::Owned) routine_.owned.push_back(spare.back());
  }
  taken_.emplace_back(sort, spare.back());
  spare.pop_back();
  return {taken_.back().second, sort, type};
}

void FunctionCompiler::give_back(std::size_t kept) {
  for (; taken_.size() > kept; taken_.pop_back())
    free_[static_cast<std::size_t>(taken_.back().first)].push_back(taken_.back().second);
  last_number_.reset();
}

FunctionCompiler::Operand FunctionCompiler::constant(std::int64_t number, const Type& type) {
  const auto [entry, is_new] = constants_.try_emplace(number, static_cast<u32>(routine_.frame.size()));
  if (is_new) routine_.frame.push_back(number);
  return {entry->second, Sort::Number, type};
}

FunctionCompiler::Operand FunctionCompiler::counted(const Type& type, Code code, u32 b, u32 c, u32 d) {
  Operand result = take(Sort::Number, type);
  out_.emit({code, result.at, b, c, d});
  last_number_ = result.at;
  return result;
}

FunctionCompiler::Operand FunctionCompiler::owned(const Type& type, Code code, u32 b, u32 c, u32 d) {
  if (is_number(type)) return counted(type, code, b, c, d);
  Operand result = take(Sort::Owned, type);
  out_.emit({code, result.at, b, c, d});
  result.is_spent = true;
  return result;
}

FunctionCompiler::Operand FunctionCompiler::borrowed(const Type& type, Code code, u32 b, u32 c, u32 d) {
  if (is_number(type)) return counted(type, code, b, c, d);
  Operand result = take(Sort::Borrowed, type);
  out_.emit({code, result.at, b, c, d});
  return result;
}

void FunctionCompiler::release(const Operand& operand) {
  if (!operand.is_spent) return;
  if (operand.holder) {
    out_.emit({Code::ClearMember, operand.holder->first, 0, operand.holder->second});
  } else {
    out_.emit({Code::Clear, operand.at});
  }
}

void FunctionCompiler::store(const Operand& target, const Operand& value) {
  if (target.at == value.at) return;
  if (target.sort == Sort::Owned) {
    out_.emit({Code::Share, target.at, value.at});
    return release(value);
  }
  Instruction* const last = out_.last();
  if (last_number_ == value.at && last != nullptr && last->a == value.at && writes_only_a(last->code)) {
    last->a = target.at;
  } else {
    out_.emit({Code::Borrow, target.at, value.at});
  }
  last_number_.reset();
}

/// A register of its own, which later writes to the value's cannot change.
FunctionCompiler::Operand FunctionCompiler::kept(const Operand& value) {
  Operand copy = take_owned(value.type);
  store(copy, value);
  return copy;
}

u32 FunctionCompiler::list_of(const std::vector<Operand>& operands) {
  std::vector<u32> registers;
  registers.reserve(operands.size());
  for (const Operand& operand : operands) registers.push_back(operand.at);
  return out_.list(registers);
}

}  // namespace zermelo::vm
