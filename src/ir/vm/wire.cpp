#include "ir/vm/wire.hpp"

#include <algorithm>

namespace zermelo::vm {

Datum empty_value(const lang::Type& type) {
  if (type.is_scalar()) return 0;
  if (!type.is_tuple()) return type.is_text() ? Datum::of("") : Datum::list({});
  std::vector<Datum> members;
  std::ranges::transform(type.items, std::back_inserter(members), empty_value);
  return Datum::tuple(std::move(members));
}

void flatten(const Datum& value, Wire& wire) {
  if (value.is_scalar()) return wire.push_back(value.number());
  if (value.kind() != Datum::Kind::Tuple) wire.push_back(static_cast<std::int64_t>(value.size()));
  const std::size_t words = (value.text().size() + 7) / 8;
  wire.resize(wire.size() + words);
  std::ranges::copy(value.text(), reinterpret_cast<char*>(wire.data() + wire.size() - words));
  value.for_each_item([&](const Datum& item) { flatten(item, wire); });
}

Datum receive(const lang::Program& program, const lang::Type& type, const std::int64_t*& wire) {
  if (type == lang::kBool) return {*wire++, Datum::Kind::Bool};
  if (type.is_scalar()) return {*wire++, type == lang::kOutcome ? Datum::Kind::Outcome : Datum::Kind::Int};
  if (type.is_text()) {
    const auto size = static_cast<std::size_t>(*wire++);
    std::string text(reinterpret_cast<const char*>(wire), size);
    wire += (size + 7) / 8;
    return Datum::of(std::move(text));
  }
  if (!type.is_list() && !type.is_tuple()) return receive(program, lang::representation_of(program, type), wire);
  if (type.is_tuple()) {
    std::vector<Datum> members;
    members.reserve(type.items.size());
    for (const lang::Type& member : type.items) members.push_back(receive(program, member, wire));
    return Datum::tuple(std::move(members));
  }
  Datum::ListBuilder list;
  for (std::int64_t count = *wire++; count > 0; --count) list.add(receive(program, type.element(), wire));
  Datum items = std::move(list).finish();
  return lang::datum_kind(type) == Datum::Kind::List ? items : Datum::list(items.items(), lang::datum_kind(type));
}

}  // namespace zermelo::vm
