#pragma once

#include "ir/expr.hpp"
#include "ir/vm/value.hpp"

// The VM's values from one form to another. No type here has a position or a move in it.
namespace zermelo::vm {

/// What holds a collection of this type.
Object::Kind container_of(const ir::Type& type);
/// A list's items in another container. A dict takes them as pairs.
Value held_as(Object::Kind container, const Value& list);
/// Any collection's items as a list: a dict's pairs, or else its keys.
Value list_of(const Value& collection, bool takes_pairs);

bool needs_conversion(const ir::Type& from, const ir::Type& to);
Value converted(const Value& value, const ir::Type& from, const ir::Type& to, u32 site);

Value value_of(const Datum& datum, const ir::Type& type);
// To and from the program: see base/runtime/abi.hpp.
void send(zr::List<i64>& wire, const Value& value, const ir::Type& type);
Value received(const i64*& wire, const ir::Type& type);

}  // namespace zermelo::vm
