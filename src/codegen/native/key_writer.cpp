#include "codegen/native/key_writer.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace zermelo::emit {

KeyWriter::Node KeyWriter::Node::item(std::size_t index) const {
  std::size_t at = extent + 1;
  for (std::size_t i = 0; i < index; ++i) at += extent_count(type.items[i]);
  return {type.items[index], at};
}

KeyWriter::Node KeyWriter::node_of(std::size_t field) const {
  std::size_t at = 0;
  for (std::size_t i = 0; i < field; ++i) at += extent_count(module_.program.fields[i].outline);
  return {module_.program.fields[field].outline, at};
}

std::string KeyWriter::bound(const Node& node, const char* name, std::int64_t zr::Extent::*member) const {
  const std::optional<Packing>& packing = module_.layout.packing;
  return packing ? int_literal(packing->extents()[node.extent].*member) : extent(node) + "." + name;
}

std::string KeyWriter::bits(const Node& node) const {
  const std::optional<Packing>& packing = module_.layout.packing;
  return packing ? std::to_string(packing->extents()[node.extent].bits) : extent(node) + ".bits";
}

std::string KeyWriter::compact_bits(std::size_t field) const {
  const Node node = node_of(field);
  if (node.kind() == Shape::Kind::Bag || node.kind() == Shape::Kind::Set) return bits(node);
  return fmt::format("{} * {} * {}", size(node), node.kind() == Shape::Kind::Grid ? columns(node) : "1",
                     bits(node.item(0)));
}

void KeyWriter::each(const std::string& count, const std::function<void(const std::string&)>& body) {
  const std::string index = code_.fresh("i");
  const auto loop = code_.block(fmt::format("for (i64 {0} = 0, {0}_end = {1}; {0} < {0}_end; ++{0})", index, count));
  body("[" + index + "]");
}

void KeyWriter::settle(std::size_t field, const std::string& variable, const lang::Location& at) {
  const std::size_t site =
      module_.add_site({Site::Purpose::BadField, at, module_.program.fields[field].type, static_cast<int>(field)});
  settle(node_of(field), variable, fmt::format("refuse({}, view({}));", site, variable));
}

void KeyWriter::settle(const Node& node, const std::string& value, const std::string& refusal) {
  const auto demand = [&](const std::string& condition) { code_.line("if (ZR_RARELY(!({}))) {}", condition, refusal); };
  if (node.is_bounded()) {
    return demand(fmt::format("{0} >= {1} && {0} <= {2}", value, low(node), bound(node, "high", &zr::Extent::high)));
  }
  if (node.type.items.empty()) return;
  if (node.kind() == Shape::Kind::Tuple) {
    for (std::size_t i = 0; i < node.type.items.size(); ++i) settle(node.item(i), value + member_path(i), refusal);
    return;
  }
  if (node.is_sized()) demand(fmt::format("{}.size() == {}", value, size(node)));
  each(value + ".size()", [&](const std::string& at) {
    if (node.kind() != Shape::Kind::Grid) return settle(node.item(0), value + at, refusal);
    demand(fmt::format("{}{}.size() == {}", value, at, node.is_sized() ? columns(node) : value + "[0].size()"));
    each(value + at + ".size()", [&](const std::string& cell) { settle(node.item(0), value + at + cell, refusal); });
  });
  if (node.kind() == Shape::Kind::Bag) code_.line("sort({});", value);
  if (node.kind() == Shape::Kind::Dict) code_.line("{}.sort_by_key();", value);
  if (node.kind() == Shape::Kind::Ring) code_.line("rotate_to_least({});", value);
}

std::string KeyWriter::fill(std::size_t field, const std::string& value, int depth) {
  return fill(node_of(field), module_.program.fields[field].type, value, depth);
}

std::string KeyWriter::fill(const Node& node, const lang::Type& type, const std::string& value, int depth) {
  const auto declare = [&](const lang::Type& declared, const std::string& initializer) {
    std::string name = code_.fresh("filled");
    code_.line("{} {} = {};", module_.cpp_type(declared), name, initializer);
    return name;
  };
  const auto repeated = [&](const lang::Type& list, const std::string& item, const std::string& count) {
    return declare(list, fmt::format("repeat<{}>(Span<{}>{{&{}, 1}}, {})", module_.cpp_type(list),
                                     module_.cpp_type(list.element()), item, count));
  };
  if (depth == 0) return declare(type, fmt::format("own<{}>({})", module_.cpp_type(type), value));
  if (node.kind() != Shape::Kind::Grid)
    return repeated(type, fill(node.item(0), type.element(), value, depth - 1), size(node));
  const std::string cell = fill(node.item(0), type.element().element(), value, depth - 1);
  return repeated(type, repeated(type.element(), cell, columns(node)), size(node));
}

std::string KeyWriter::pack(const std::string& sink, const std::string& turn, const std::vector<FieldCode>& fields) {
  std::string writer = code_.fresh("key");
  code_.line("Writer {} = Writer({});", writer, sink);
  if (module_.program.partizan) code_.line("{}.put({}, 1);", writer, turn);
  std::vector<std::string> high_parts;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Node node = node_of(i);
    const std::string& value = fields[i].code;
    if (shares_bits(i)) {
      code_.line("{0}.put({1} & low_bits({2}), {2});", writer, value, bits(node));
      high_parts.push_back(fmt::format("{} >> {}", value, bits(node)));
    } else if (fields[i].storage == Storage::Plain) {
      put(node, writer, value);
    } else {
      const bool counts = fields[i].storage == Storage::Counts;
      code_.line("{}.put_bits({}.{}, {});", writer, value, counts ? "rank(" + extent(node) + ".bag)" : "word",
                 compact_bits(i));
    }
  }
  if (high_parts.empty()) return writer;
  const auto wide =
      code_.block(fmt::format("if (ZR_RARELY({}.is_long() || ({}) != 0))", writer, join(high_parts, " | ")));
  for (const std::string& part : high_parts) code_.line("{0} = with_high_part({0}, {1});", writer, part);
  code_.line("{}.lengthen();", writer);
  return writer;
}

std::string KeyWriter::ints_fit(const std::vector<std::string>& fields) const {
  std::string high_parts = "0";
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (shares_bits(i)) high_parts += fmt::format(" | {} >> {}", fields[i], bits(node_of(i)));
  }
  return "(" + high_parts + ") == 0";
}

void KeyWriter::put(const Node& node, const std::string& writer, const std::string& value) {
  if (node.kind() == Shape::Kind::Int) return code_.line("{}.put_int({});", writer, value);
  if (node.is_bounded()) return code_.line("{}.put(span_of({}, {}), {});", writer, low(node), value, bits(node));
  if (node.kind() == Shape::Kind::Tuple) {
    for (std::size_t i = 0; i < node.type.items.size(); ++i) put(node.item(i), writer, value + member_path(i));
    return;
  }
  if (node.is_bag_of_range())
    return code_.line("put_bag({}, {}, {}, {});", writer, value, extent(node), extent(node.item(0)));
  if (node.is_set_of_range())
    return code_.line("put_set({}, {}, {}, {});", writer, value, extent(node), extent(node.item(0)));
  if (!node.is_sized()) code_.line("{}.put_size({}.size());", writer, value);
  if (node.kind() == Shape::Kind::Text) {
    return each(value + ".size()", [&](const std::string& at) { code_.line("{}.put({}{}, 8);", writer, value, at); });
  }
  if (node.kind() != Shape::Kind::Grid) return put_elements(node.item(0), writer, value);
  if (!node.is_sized()) code_.line("{0}.put_size({1}.size() == 0 ? 0 : {1}[0].size());", writer, value);
  each(value + ".size()", [&](const std::string& at) { put_elements(node.item(0), writer, value + at); });
}

void KeyWriter::put_elements(const Node& element, const std::string& writer, const std::string& list) {
  if (element.kind() == Shape::Kind::Int) return code_.line("put_ints({}, {});", writer, list);
  each(list + ".size()", [&](const std::string& at) { put(element, writer, list + at); });
}

std::string KeyWriter::unpack() {
  code_.line("Reader reader(key);");
  code_.line("const i64 turn = reader.get({});", module_.program.partizan ? 1 : 0);
  std::string arguments = "turn";
  const std::size_t count = module_.program.fields.size();
  for (std::size_t i = 0; i < count; ++i) {
    const std::string name = fmt::format("f{}", i);
    arguments += ", " + name;
    code_.line("{} {}{{}};", module_.field_type(i), name);
    if (shares_bits(i)) {
      code_.line("{} = reader.get({});", name, bits(node_of(i)));
    } else if (module_.layout.storage[i] == Storage::Plain) {
      get(node_of(i), name);
    } else if (module_.layout.storage[i] == Storage::Counts) {
      code_.line("{}.unrank(reader.get({}), {}.bag);", name, compact_bits(i), extent(node_of(i)));
    } else {
      code_.line("reader.get_bits({}.word, {});", name, compact_bits(i));
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (shares_bits(i))
      code_.line("if (ZR_RARELY(*key >= kLongKey)) f{} |= reader.get_int() << {};", i, bits(node_of(i)));
  }
  return arguments;
}

void KeyWriter::get(const Node& node, const std::string& value) {
  if (node.kind() == Shape::Kind::Int) return code_.line("{} = reader.get_int();", value);
  if (node.is_bounded()) return code_.line("{} = reader.get_range({}, {});", value, low(node), bits(node));
  if (node.kind() == Shape::Kind::Tuple) {
    for (std::size_t i = 0; i < node.type.items.size(); ++i) get(node.item(i), value + member_path(i));
    return;
  }
  if (node.is_bag_of_range())
    return code_.line("get_bag(reader, {}, {}, {});", value, extent(node), extent(node.item(0)));
  if (node.is_set_of_range())
    return code_.line("get_set(reader, {}, {}, {});", value, extent(node), extent(node.item(0)));
  const std::string count = code_.fresh("count");
  code_.line("const i64 {} = {};", count, node.is_sized() ? size(node) : "reader.get_size()");
  if (node.kind() == Shape::Kind::Text)
    return each(count, [&](const std::string&) { code_.line("{}.append(reader.get(8));", value); });
  if (node.type.is_keyed() && node.item(0).kind() != Shape::Kind::Int) {
    return each(count, [&](const std::string&) {
      const std::string item = code_.fresh("item");
      code_.line("decltype(moved_out({}[0])) {}{{}};", value, item);
      get(node.item(0), item);
      code_.line("{}.append(moved({}));", value, item);
    });
  }
  if (node.kind() != Shape::Kind::Grid) return get_elements(node.item(0), value, count);
  code_.line("const i64 {}_columns = {};", count, node.is_sized() ? columns(node) : "reader.get_size()");
  each(count, [&](const std::string& at) {
    code_.line("{}.append({{}});", value);
    get_elements(node.item(0), value + at, count + "_columns");
  });
}

void KeyWriter::get_elements(const Node& element, const std::string& list, const std::string& count) {
  if (element.kind() == Shape::Kind::Int) return code_.line("get_ints(reader, {}, {});", list, count);
  each(count, [&](const std::string& at) {
    code_.line("{}.append({{}});", list);
    get(element, list + at);
  });
}

}  // namespace zermelo::emit
