#include "ir/keys/packing.hpp"

namespace zermelo {
namespace {

using Kind = Shape::Kind;

std::uint64_t value_count(const Shape& range) {
  return range.high < range.low ? 0 : zr::span_of(range.low, range.high) + 1;
}

std::uint64_t element_count(const Shape& shape) {
  return static_cast<std::uint64_t>(shape.size) *
         static_cast<std::uint64_t>(shape.kind == Kind::Grid ? shape.columns : 1);
}

Datum scalar(std::int64_t value, const Shape& shape) {
  return shape.kind == Kind::Bool ? Datum::truth(value != 0) : value;
}

/// A sink that appends to a key.
struct KeySink : zr::Sink {
  KeySink() : Sink{nullptr, nullptr, nullptr, make_room, false} {}
  static void make_room(Sink& sink) {
    Key& key = static_cast<KeySink&>(sink).key;
    const std::size_t used = key.size();
    key.resize(2 * used + 1);
    sink = {key.data(), key.data() + used, key.data() + key.size(), make_room, false};
  }
  Key key;
};

}  // namespace

Packing::Packing(std::vector<Field> fields, bool partizan) : fields_(std::move(fields)), partizan_(partizan) {
  std::optional<std::uint64_t> fixed = partizan ? 1 : 0;
  std::uint64_t ints = 0;
  for (const Field& field : fields_) {
    first_extents_.push_back(extents_.size());
    add_extents(field.shape);
    ints += field.shape.kind == Kind::Int ? 1 : 0;
    const auto bits = field.shape.kind == Kind::Int ? 0 : fixed_bits(field.shape, first_extents_.back());
    fixed = fixed && bits ? std::optional(*fixed + *bits) : std::nullopt;
  }
  ints_share_bits_ = fixed && ints > 0;
  if (ints == 0) fixed_length_ = fixed;
  const bool always_short = fixed && ints == 0 && *fixed < 64;
  for (std::size_t i = 0; ints_share_bits_ && i < fields_.size(); ++i) {
    constexpr std::uint64_t kFewestBits = 6;
    const std::uint64_t share = *fixed < 63 ? (63 - *fixed) / ints : 0;
    if (fields_[i].shape.kind == Kind::Int)
      extents_[first_extents_[i]].bits = share < kFewestBits ? 16 : static_cast<zr::u32>(share);
  }
  if (always_short && partizan) digits_.push_back({0, 1, 2, -1});
  for (std::size_t i = 0; always_short && i < fields_.size(); ++i) {
    if (add_digits(fields_[i].shape, first_extents_[i], static_cast<int>(i))) continue;
    digits_.clear();
    break;
  }
}

void Packing::add_extents(const Shape& shape) {
  zr::Extent extent{shape.low, shape.high, shape.size, shape.columns, 0, {}};
  if (shape.is_bounded() && shape.low < shape.high) extent.bits = zr::bit_width(zr::span_of(shape.low, shape.high));
  if (shape.kind == Kind::Bag && shape.is_sized() && shape.element().is_bounded()) {
    const std::uint64_t values = value_count(shape.element());
    if (BagTables::is_ranked(element_count(shape), values)) {
      bag_tables_.push_back(std::make_shared<const BagTables>(element_count(shape), values));
      extent.bag = bag_tables_.back()->view();
      extent.bits = zr::bit_width(bag_count(element_count(shape), values).value() - 1);
    }
  }
  if (shape.kind == Kind::Set) extent.bits = shape.bitmap_size().value_or(zr::kNoBitmap);
  extents_.push_back(extent);
  for (const Shape& item : shape.items) add_extents(item);
}

std::optional<std::uint64_t> Packing::fixed_bits(const Shape& shape, std::size_t extent) const {
  if (shape.is_bounded() || extents_[extent].bag.term != nullptr) return extents_[extent].bits;
  if (shape.kind == Kind::Set && shape.element().is_bounded()) return extents_[extent].bits;
  if (shape.kind != Kind::Tuple && !shape.is_sized()) return std::nullopt;
  std::uint64_t total = 0;
  ++extent;
  for (const Shape& item : shape.items) {
    const std::optional<std::uint64_t> bits = fixed_bits(item, extent);
    if (!bits) return std::nullopt;
    total += *bits;
    extent += extent_count(item);
  }
  return shape.is_sized() ? total * element_count(shape) : total;
}

bool Packing::add_digits(const Shape& shape, std::size_t extent, int field) {
  const bool ranked = extents_[extent].bag.term != nullptr;
  const std::size_t first = digits_.size();
  const auto next_shift = [&] { return digits_.empty() ? 0 : digits_.back().shift + digits_.back().bits; };
  if (shape.is_bounded() || ranked) {
    const std::uint64_t radix =
        ranked ? bag_count(element_count(shape), value_count(shape.element())).value() : value_count(shape);
    if (radix > 1) digits_.push_back({next_shift(), extents_[extent].bits, radix, field});
    return radix > 0;
  }
  if (shape.kind == Kind::Bag || shape.kind == Kind::Ring) return false;
  if (const std::optional<unsigned> bits = shape.bitmap_size()) {
    while (digits_.size() < first + *bits) digits_.push_back({next_shift(), 1, 2, field});
    return true;
  }
  for (std::uint64_t copy = 0; copy < (shape.is_sized() ? element_count(shape) : 1); ++copy) {
    std::size_t inner = extent + 1;
    for (const Shape& item : shape.items) {
      if (!add_digits(item, inner, field)) return false;
      inner += extent_count(item);
    }
  }
  return true;
}

Key Packing::encode(const std::vector<Datum>& values, int turn) const {
  KeySink sink;
  zr::Writer writer(sink);
  if (partizan_) writer.put(static_cast<Word>(turn), 1);
  std::vector<std::int64_t> high_parts;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (ints_share_bits_ && fields_[i].shape.kind == Kind::Int) {
      const zr::u32 bits = extents_[first_extents_[i]].bits;
      writer.put(static_cast<Word>(values[i].number()) & zr::low_bits(bits), bits);
      high_parts.push_back(values[i].number() >> bits);
    } else {
      put(writer, values[i], fields_[i].shape, first_extents_[i]);
    }
  }
  if (writer.is_long() || std::ranges::any_of(high_parts, [](std::int64_t part) { return part != 0; })) {
    for (const std::int64_t part : high_parts) writer.put_int(part);
    if (!high_parts.empty()) writer.lengthen();
  }
  writer.finish();
  sink.key.resize(KeyView(sink.key).size());
  return std::move(sink.key);
}

void Packing::put(zr::Writer& writer, const Datum& value, const Shape& shape, std::size_t extent) const {
  if (shape.kind == Kind::Int) return writer.put_int(value.number());
  if (shape.is_bounded()) return writer.put(zr::span_of(shape.low, value.number()), extents_[extent].bits);
  if (const std::optional<unsigned> bits = shape.bitmap_size()) return writer.put(bitmap_of(value, shape), *bits);
  if (shape.kind != Kind::Tuple && !shape.is_sized()) writer.put_size(value.size());
  if (shape.kind == Kind::Text) {
    for (const char byte : value.text()) writer.put(static_cast<unsigned char>(byte), 8);
  } else if (shape.kind == Kind::Tuple) {
    ++extent;
    for (std::size_t i = 0; i < value.size(); extent += extent_count(shape.items[i++]))
      put(writer, value[i], shape.items[i], extent);
  } else if (shape.kind == Kind::Grid) {
    if (!shape.is_sized()) writer.put_size(value.size() == 0 ? 0 : value[0].size());
    for (const Datum& row : value.items()) put_elements(writer, row, shape.element(), extent + 1);
  } else if (extents_[extent].bag.term != nullptr) {
    std::vector<std::uint64_t> codes;
    for (const Datum& item : value.items()) codes.push_back(zr::span_of(shape.element().low, item.number()));
    writer.put(rank_bag(codes), extents_[extent].bits);
  } else {
    put_elements(writer, value, shape.element(), extent + 1);
  }
}

void Packing::put_elements(zr::Writer& writer, const Datum& list, const Shape& element, std::size_t extent) const {
  if (element.kind != Kind::Int) {
    for (const Datum& item : list.items()) put(writer, item, element, extent);
    return;
  }
  Word all = 0;
  for (const Datum& item : list.items()) all |= zr::zigzag(item.number());
  writer.put_width(zr::width_for(all));
  for (const Datum& item : list.items()) writer.put(zr::zigzag(item.number()), zr::width_for(all));
}

/// Throws rather than read past the key's end.
class Packing::Reader {
 public:
  Reader(KeyView key, std::uint64_t spare_elements)
      : reader_(key.begin()),
        bits_left_(64 * (key.is_short() ? 1 : key.size() - 1)),
        elements_left_(spare_elements + 16 * bits_left_) {}

  Word get(zr::u32 bits) {
    if (bits > bits_left_) throw malformed();
    bits_left_ -= bits;
    return reader_.get(bits);
  }
  zr::u32 get_width() {
    const auto code = static_cast<zr::u32>(get(6));
    return code == 63 ? 64 : code;
  }
  std::int64_t get_int() { return zr::unzigzag(get(get_width())); }
  std::int64_t get_range(std::int64_t low, zr::u32 bits) {
    return static_cast<std::int64_t>(get(bits) + static_cast<Word>(low));
  }
  /// Elements may take no bits at all, so a length is bounded by itself.
  std::uint64_t get_size() {
    const std::uint64_t size = get(get_width());
    if (size > INT32_MAX) throw malformed();
    return size;
  }
  void count_element() {
    if (elements_left_-- == 0) throw limit_reached("a position is over the size limit: it has too many elements");
  }

 private:
  static Error malformed() { return bad_input("a position is not one of this game"); }

  zr::Reader reader_;
  std::uint64_t bits_left_;
  std::uint64_t elements_left_;
};

std::pair<std::int64_t, std::int64_t> Packing::size_of_grid(KeyView key) const {
  Reader reader(key, 0);
  if (partizan_) reader.get(1);
  const std::uint64_t rows = reader.get_size();
  return {rows, reader.get_size()};
}

bool Packing::is_key(KeyView key) const {
  if (!digits_.empty()) {
    const auto is_in_range = [&](const Digit& digit) {
      return (key.head() >> digit.shift & zr::low_bits(digit.bits)) < digit.radix;
    };
    return key.head() >> (digits_.back().shift + digits_.back().bits) == 0 && std::ranges::all_of(digits_, is_in_range);
  }
  try {
    // A few bits of a stranger's file must not become gigabytes.
    std::vector<Datum> values = decode(Reader(key, 1 << 18), key);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = conform(values[i], fields_[i].shape, "", Filling::Never);
    return KeyView(encode(values, partizan_ ? turn_of(key) : 0)) == key;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput) throw;
    return false;
  }
}

std::vector<Datum> Packing::decode(KeyView key) const { return decode(Reader(key, 1 << 25), key); }

std::vector<Datum> Packing::decode(Reader reader, KeyView key) const {
  if (partizan_) reader.get(1);
  std::vector<Datum> values;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const bool shared = ints_share_bits_ && fields_[i].shape.kind == Kind::Int;
    values.push_back(shared ? reader.get_range(0, extents_[first_extents_[i]].bits)
                            : get(reader, fields_[i].shape, first_extents_[i]));
  }
  for (std::size_t i = 0; ints_share_bits_ && !key.is_short() && i < fields_.size(); ++i) {
    if (fields_[i].shape.kind != Kind::Int) continue;
    values[i] = values[i].number() | reader.get_int() << extents_[first_extents_[i]].bits;
  }
  return values;
}

Datum Packing::get(Reader& reader, const Shape& shape, std::size_t extent) const {
  if (shape.kind == Kind::Int) return reader.get_int();
  if (shape.is_bounded()) return scalar(reader.get_range(shape.low, extents_[extent].bits), shape);
  if (const std::optional<unsigned> bits = shape.bitmap_size()) return set_from_bitmap(reader.get(*bits), shape);
  std::vector<Datum> items;
  if (shape.kind == Kind::Tuple) {
    ++extent;
    for (const Shape& member : shape.items) {
      items.push_back(get(reader, member, extent));
      extent += extent_count(member);
    }
    return Datum::tuple(std::move(items));
  }
  const std::uint64_t size = shape.is_sized() ? static_cast<std::uint64_t>(shape.size) : reader.get_size();
  if (shape.kind == Kind::Text) {
    std::string text;
    while (text.size() < size) text += static_cast<char>(reader.get(8));
    return Datum::of(std::move(text));
  }
  const Shape& element = shape.element();
  if (shape.kind == Kind::Grid) {
    const std::uint64_t width = shape.is_sized() ? static_cast<std::uint64_t>(shape.columns) : reader.get_size();
    while (items.size() < size) items.push_back(get_elements(reader, width, element, extent + 1));
  } else if (extents_[extent].bag.term != nullptr) {
    for (const std::uint64_t code : unrank_bag(reader.get(extents_[extent].bits), size, value_count(element))) {
      items.push_back(scalar(element.low + static_cast<std::int64_t>(code), element));
    }
  } else {
    Datum list = get_elements(reader, size, element, extent + 1);
    if (!shape.is_keyed()) return list;
    return Datum::list(list.items(), shape.kind == Kind::Set ? Datum::Kind::Set : Datum::Kind::Dict);
  }
  return Datum::list(std::move(items));
}

Datum Packing::get_elements(Reader& reader, std::uint64_t count, const Shape& element, std::size_t extent) const {
  const zr::u32 width = element.kind == Kind::Int ? reader.get_width() : 0;
  std::vector<Datum> items;
  reader.count_element();
  while (items.size() < count) {
    reader.count_element();
    items.push_back(element.kind == Kind::Int ? zr::unzigzag(reader.get(width)) : get(reader, element, extent));
  }
  return Datum::list(std::move(items));
}

}  // namespace zermelo
