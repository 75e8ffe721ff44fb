#include "codegen/native/module_context.hpp"

#include <algorithm>

#include "base/runtime/indices.hpp"
#include "base/text.hpp"

namespace zermelo::emit {

using ir::Expr;
using ir::Op;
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
  if (!type.is_list() && !type.is_tuple()) return cpp_type(lang::representation_of(source, type));
  std::vector<std::string> items;
  for (const Type& item : (type.is_dict() ? type.element() : type).items) items.push_back(cpp_type(item));
  const char* name = type.is_tuple()                            ? "Tuple"
                     : type.is_dict()                           ? "Dict"
                     : type.is_set()                            ? "Set"
                     : type.container() == Type::Flavour::Deque ? "Deque"
                                                                : "List";
  return fmt::format("{}<{}>", name, join(items, ", "));
}

std::string ModuleContext::field_type(std::size_t field) const {
  const Storage storage = layout.storage[field];
  if (storage == Storage::Plain) return cpp_type(program.fields[field].type);
  const Shape& shape = layout.packing->fields()[field].shape;
  const std::string range = fmt::format("{}, {}", shape.element().low, shape.element().high);
  if (storage == Storage::Bitmap) return fmt::format("Bitmap<{}>", range);
  if (storage == Storage::Board) return fmt::format("Board<{}, {}, {}>", shape.size, shape.columns, range);
  return fmt::format("{}<{}, {}>", storage == Storage::Cells ? "Cells" : "Counts", shape.size, range);
}

bool ModuleContext::has_one_word_field() const {
  for (std::size_t i = 0; i < layout.storage.size(); ++i) {
    if (layout.storage[i] == Storage::Plain) continue;
    if (layout.storage[i] == Storage::Counts || layout.storage[i] == Storage::Bitmap) return true;
    const Shape& shape = layout.packing->fields()[i].shape;
    const std::int64_t cells = shape.size * (layout.storage[i] == Storage::Board ? shape.columns : 1);
    if (cells * zr::bit_width(zr::span_of(shape.element().low, shape.element().high)) <= 64) return true;
  }
  return false;
}

std::string ModuleContext::state_parameters() const {
  std::string text = "const i64 turn";
  for (std::size_t i = 0; i < program.fields.size(); ++i) text += fmt::format(", const {}& f{}", field_type(i), i);
  return text;
}

std::string ModuleContext::state_arguments() const {
  std::string text = "turn";
  for (std::size_t i = 0; i < program.fields.size(); ++i) text += fmt::format(", f{}", i);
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
  const std::string element = type.is_text() ? "char8_t" : constant_type(type.element());
  const std::string values = join(items, ", ");
  std::string& name = arrays_[element + values];
  if (name.empty()) data.line("constexpr {} {}[] = {{{}}};", element, name = data.fresh("data"), values);
  return fmt::format("{}{{{}, {}}}", constant_type(type), name, items.size());
}

std::optional<std::int64_t> ModuleContext::known_int(const Expr& expr) const {
  const Expr known = ir::rewritten(expr, [&](Expr inner) {
    const std::optional<std::int64_t> length = inner.is(Op::Length) ? known_length(inner[0]) : std::nullopt;
    return length ? ir::number(*length) : std::move(inner);
  });
  return known.is_number() ? std::optional(known.number()) : std::nullopt;
}

std::optional<std::int64_t> ModuleContext::known_length(const Expr& sequence) const {
  if (sequence.is(Op::List)) return std::ssize(sequence.operands);
  if (sequence.is(Op::Constant)) return static_cast<std::int64_t>(sequence.value.size());
  if (const Expr& root = ir::root_of(sequence); storage_of(root) != Storage::Plain) {
    const Shape& shape = layout.packing->fields()[static_cast<std::size_t>(root.id)].shape;
    if (!shape.is_sized()) return std::nullopt;
    return &root == &sequence ? shape.size : shape.columns;
  }
  const bool is_inclusive = sequence.is(Op::Through);
  if (!is_inclusive && !(sequence.is(Op::Steps) && sequence[2].is_number(1))) return std::nullopt;
  const std::optional<std::int64_t> first = known_int(sequence[0]);
  const std::optional<std::int64_t> last = known_int(sequence[1]);
  if (!first || !last) return std::nullopt;
  const zr::Progression range =
      is_inclusive ? zr::inclusive_range(*first, *last) : zr::exclusive_range(*first, *last, 1);
  return static_cast<std::int64_t>(std::min<std::uint64_t>(range.count, INT64_MAX));
}

Storage ModuleContext::storage_of(const Expr& expr) const {
  return expr.is(Op::Field) ? layout.storage[static_cast<std::size_t>(expr.id)] : Storage::Plain;
}

std::string ModuleContext::kept(const ir::Variable& variable) {
  const auto found = std::ranges::find(kept_variables, &variable);
  const auto index = found - kept_variables.begin();
  if (found == kept_variables.end()) kept_variables.push_back(&variable);
  return fmt::format("g.kept{}", index);
}

std::string ModuleContext::require(int helper) {
  if (is_required_.insert(helper).second) required_.push_back(helper);
  return fmt::format("helper{}", helper);
}

std::optional<int> ModuleContext::next_required() {
  return written_ < required_.size() ? std::optional(required_[written_++]) : std::nullopt;
}

}  // namespace zermelo::emit
