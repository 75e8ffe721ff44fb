#include "compile/module_context.hpp"

#include "base/text.hpp"
#include "lang/operations.hpp"
#include "runtime/indices.hpp"

namespace zermelo::compile {

using lang::Binding;
using lang::Expr;
using lang::Type;

std::string tuple_initializer(const std::vector<std::string>& members) {
  std::string text;
  for (const std::string& member : members) text += "{" + member + ", ";
  return text + "{}" + std::string(members.size(), '}');
}

std::string member_path(std::size_t index) {
  std::string path;
  for (; index > 0; --index) path += ".tail";
  return path + ".head";
}

std::size_t ModuleContext::add_site(Site site) {
  sites.push_back(std::move(site));
  return sites.size() - 1;
}

std::string ModuleContext::cpp_type(const Type& type) const {
  if (type.is_scalar()) return "i64";
  if (type.is_text()) return "Text";
  if (!type.is_list() && !type.is_tuple()) return cpp_type(lang::representation_of(program, type));
  std::vector<std::string> items;
  for (const Type& item : type.items) items.push_back(cpp_type(item));
  return fmt::format("{}<{}>", type.is_list() ? "List" : "Tuple", join(items, ", "));
}

std::string ModuleContext::field_type(std::size_t field) const {
  const Storage storage = plan.storage[field];
  if (storage == Storage::Plain) return cpp_type(program.fields[field].type);
  const Shape& shape = plan.packing->fields()[field].shape;
  const std::string range = fmt::format("{}, {}", shape.element().low, shape.element().high);
  if (storage == Storage::Board) return fmt::format("Board<{}, {}, {}>", shape.size, shape.columns, range);
  return fmt::format("{}<{}, {}>", storage == Storage::Cells ? "Cells" : "Counts", shape.size, range);
}

std::string ModuleContext::state_parameters() const {
  std::string text = "const i64 turn";
  for (std::size_t i = 0; i < program.fields.size(); ++i) text += fmt::format(", const {}& f{}", field_type(i), i);
  return text;
}

std::string ModuleContext::constant_type(const Type& type) const {
  if (type.is_text()) return "Span<char8_t>";
  return type.is_list() ? "Span<" + constant_type(type.element()) + ">" : cpp_type(type);
}

std::string ModuleContext::constant(const Datum& value, const Type& type) {
  if (type.is_scalar()) return int_literal(value.number());
  std::vector<std::string> items;
  for (const char byte : value.text()) items.push_back(std::to_string(static_cast<unsigned char>(byte)));
  for (const Datum& item : value.items())
    items.push_back(constant(item, type.items[type.is_list() ? 0 : items.size()]));
  if (type.is_tuple()) return cpp_type(type) + tuple_initializer(items);
  if (items.empty()) return constant_type(type) + "{}";
  const std::string name = data.fresh("data");
  data.line("constexpr {} {}[] = {{{}}};", type.is_text() ? "char8_t" : constant_type(type.element()), name,
            join(items, ", "));
  return fmt::format("{}{{{}, {}}}", constant_type(type), name, items.size());
}

const std::optional<Datum>& ModuleContext::known_value(const Expr& name) const {
  static const std::optional<Datum> unknown;
  const auto index = static_cast<std::size_t>(name.binding.index);
  return name.binding.is(Binding::Kind::Param)   ? plan.params[index]
         : name.binding.is(Binding::Kind::Const) ? plan.consts[index]
                                                 : unknown;
}

std::optional<std::int64_t> ModuleContext::known_int(const Expr& expr) const {
  if (!expr.type.is_number()) return std::nullopt;
  if (expr.is(Expr::Kind::Number) || expr.is(Expr::Kind::Truth)) return expr.number;
  if (const std::optional<Datum>& value = known_value(expr)) return value->number();
  if (expr.calls(lang::Builtin::Len) && expr[0].is(Expr::Kind::Name)) return known_length(expr[0]);
  if (!expr.is(Expr::Kind::Binary)) return std::nullopt;
  const std::optional<std::int64_t> left = known_int(expr[0]);
  const std::optional<std::int64_t> right = left ? known_int(expr[1]) : std::nullopt;
  try {
    return left && right ? std::optional(lang::arithmetic(expr.op, *left, *right, {})) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // it faults when it runs
  }
}

std::optional<std::int64_t> ModuleContext::known_length(const Expr& sequence) const {
  if (sequence.is(Expr::Kind::List) || sequence.is(Expr::Kind::Tuple)) return std::ssize(sequence.operands);
  if (const std::optional<Datum>& value = known_value(sequence)) return static_cast<std::int64_t>(value->size());
  if (const Expr* root = lang::root_of(sequence); root != nullptr && storage_of(*root) != Storage::Plain) {
    const Shape& shape = plan.packing->fields()[static_cast<std::size_t>(root->binding.index)].shape;
    return root == &sequence ? shape.size : shape.columns;
  }
  const bool inclusive = sequence.is(Expr::Kind::Range);
  if (!inclusive && (!sequence.calls(lang::Builtin::Range) || sequence.operands.size() > 2)) return std::nullopt;
  const std::optional<std::int64_t> first = sequence.operands.size() == 1 ? 0 : known_int(sequence[0]);
  const std::optional<std::int64_t> last = known_int(sequence.operands.back());
  if (!first || !last) return std::nullopt;
  const zr::Progression range = inclusive ? zr::inclusive_range(*first, *last) : zr::exclusive_range(*first, *last, 1);
  return static_cast<std::int64_t>(std::min<std::uint64_t>(range.count, INT64_MAX));
}

Storage ModuleContext::storage_of(const Expr& name) const {
  return name.binding.is(Binding::Kind::Field) ? plan.storage[static_cast<std::size_t>(name.binding.index)]
                                               : Storage::Plain;
}

std::string ModuleContext::require(const lang::Function& function) {
  const auto [entry, fresh] = numbers_.emplace(&function, required_.size());
  if (fresh) required_.push_back(&function);
  return fmt::format("function{}", entry->second);
}

}  // namespace zermelo::compile
