#include "compile/function_writer.hpp"

// Conversions between the forms that a value takes in generated code.
namespace zermelo::compile {

std::string FunctionWriter::truth(const Operand& operand) {
  if (operand.type.is_tuple()) return operand.type.items.empty() ? "false" : "true";
  return fmt::format("({}{} != 0)", operand.code, operand.type.is_scalar() ? "" : ".size()");
}

Operand FunctionWriter::temporary(const Type& type, const std::string& initializer) {
  std::string name = code_.fresh("t");
  code_.line("{} {} = {};", cpp(type), name, initializer);
  return {std::move(name), type, !type.is_scalar()};
}

Operand FunctionWriter::viewed(const Type& type, const std::string& initializer) {
  if (type.is_scalar()) return temporary(type, initializer);
  std::string name = code_.fresh("t");
  code_.line("const auto& {} = {};", name, initializer);
  return {std::move(name), type};
}

/// An expression that gives a value of exactly `type`, and may use up the operand.
std::string FunctionWriter::owned(const Operand& operand, const Type& type) const {
  if (type.is_scalar()) return operand.code;
  if (operand.movable && cpp(operand.type) == cpp(type)) return "moved(" + operand.code + ")";
  return fmt::format("own<{}>({})", cpp(type), operand.code);
}

/// The same value, safe from later writes to any variable.
Operand FunctionWriter::held(const Operand& operand) {
  return operand.movable ? operand : temporary(operand.type, owned(operand, operand.type));
}

Operand FunctionWriter::coerced(const Operand& operand, const Type& type) {
  if (cpp(operand.type) == cpp(type)) return {operand.code, type, operand.movable};
  return temporary(type, owned(operand, type));
}

/// A tuple as a list of its members; anything else as it is.
Operand FunctionWriter::as_sequence(const Operand& operand) {
  if (operand.type.is_never()) return temporary(Type::list_of(lang::kNever), "{}");
  if (!operand.type.is_tuple()) return operand;
  const Type element = *lang::element_of(operand.type);
  Operand list = temporary(Type::list_of(element), "{}");
  for (std::size_t i = 0; i < operand.type.items.size(); ++i) {
    code_.line("{}.append({});", list.code, owned({operand.code + member_path(i), operand.type.items[i]}, element));
  }
  return list;
}

/// Any sequence as a list of `element`: text becomes a list of its letters.
Operand FunctionWriter::as_list(const Operand& operand, const Type& element) {
  if (!operand.type.is_text()) return coerced(as_sequence(operand), Type::list_of(element));
  return temporary(Type::list_of(lang::kText), "letters(" + operand.code + ")");
}

Operand FunctionWriter::element(const Operand& sequence, const std::string& index) {
  if (sequence.type.is_text()) return viewed(lang::kText, fmt::format("Letter{{{}[{}]}}", sequence.code, index));
  return viewed(sequence.type.element(), fmt::format("{}[{}]", sequence.code, index));
}

Operand FunctionWriter::tuple(const std::vector<Operand>& members, const Type& type) {
  std::vector<std::string> codes;
  codes.reserve(members.size());
  for (const Operand& member : members) codes.push_back(owned(member, type.items[codes.size()]));
  return temporary(type, tuple_initializer(codes));
}

}  // namespace zermelo::compile
