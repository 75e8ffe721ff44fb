#pragma once

#include "ir/program.hpp"
#include "ir/vm/value.hpp"

// The VM's operations on collections that are not one call of the runtime.
namespace zermelo::vm {

/// An instruction's list of registers.
struct Arguments {
  const Value* frame;
  const u32* registers;

  const Value& operator[](std::size_t index) const { return frame[registers[index]]; }
};

void edit(ir::Edit kind, Object::Kind container, Value& place, Arguments given, u32 site);
Value made_list(Arguments items, u32 count);
Value concatenated(Arguments pieces, u32 count);
Value matches(const Value& index, const Value& key);
/// `op` is one of the four operations on sets.
Value combined(ir::Op op, const Value& a, const Value& b);
bool has_key(const Value& keyed, const Value& key);
const Value& looked_up(const Dict& dict, const Value& key, bool is_number, u32 site);

}  // namespace zermelo::vm
