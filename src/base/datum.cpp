#include "base/datum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/runtime/bits.hpp"
#include "base/sorting.hpp"
#include "base/text.hpp"

namespace zermelo {

namespace {

constexpr std::size_t kHeaviestUnpacked = 1 << 16;

std::vector<std::string> literal_texts(const std::vector<Datum>& values, char quote) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const Datum& value : values) texts.push_back(literal_text(value, quote));
  return texts;
}

/// A packed value is its kind, then its number or its size as a zigzag varint, then its bytes or its items.
void pack(const Datum& value, std::string& bytes) {
  bytes += static_cast<char>(value.kind());
  std::uint64_t code = zr::zigzag(value.is_scalar() ? value.number() : static_cast<std::int64_t>(value.size()));
  for (; code >= 0x80; code >>= 7) bytes += static_cast<char>(code | 0x80);
  bytes += static_cast<char>(code);
  if (value.is_text()) bytes += value.text();
  value.for_each_item([&](const Datum& item) { pack(item, bytes); });
}

Datum unpack(const char*& at) {
  const auto kind = static_cast<Datum::Kind>(*at++);
  std::uint64_t code = 0;
  for (unsigned shift = 0; shift == 0 || (at[-1] & 0x80) != 0; shift += 7) code |= (*at++ & 0x7FULL) << shift;
  Datum head(zr::unzigzag(code), kind);
  if (head.is_scalar()) return head;
  const auto size = static_cast<std::size_t>(head.number());
  if (head.is_text()) return Datum::of(std::string(std::exchange(at, at + size), size));
  std::vector<Datum> items(size);
  for (Datum& item : items) item = unpack(at);
  return Datum::list(std::move(items), kind);
}

}  // namespace

struct Datum::Contents {
  struct Packed {
    std::string bytes;
    std::size_t count = 0;
    std::size_t weight = 0;
    std::once_flag unpacking;
  };

  std::string text;
  std::vector<Datum> items;
  std::unique_ptr<Packed> packed = {};  // if so, `items` is filled when it is first used
};

void Datum::ListBuilder::add(Datum item) {
  ++count_;
  weight_ += item.weight();
  items_.push_back(std::move(item));
  if (weight_ <= kHeaviestUnpacked) return;
  for (const Datum& held : items_) pack(held, packed_);
  items_.clear();
}

Datum Datum::ListBuilder::finish(const Datum& like) && {
  if (packed_.empty()) return list(std::move(items_));
  if (like.contents_ && like.contents_->packed && like.contents_->packed->bytes == packed_) return like;
  Datum whole = list({});
  Contents::Packed& packed = *(whole.contents_->packed = std::make_unique<Contents::Packed>());
  packed.bytes = std::move(packed_);
  packed.count = count_;
  packed.weight = weight_;
  return whole;
}

std::size_t Datum::size() const {
  if (!contents_) return 0;
  return is_text() ? text().size() : contents_->packed ? contents_->packed->count : contents_->items.size();
}

std::size_t Datum::weight() const {
  if (!contents_) return 1;
  if (contents_->packed) return contents_->packed->weight;
  std::size_t total = 1 + text().size() / sizeof(Datum);
  for (const Datum& item : contents_->items) total += item.weight();
  return total;
}

void Datum::for_each_item(const std::function<void(const Datum&)>& visit) const {
  if (!contents_) return;
  if (!contents_->packed) {
    std::ranges::for_each(contents_->items, std::cref(visit));
    return;
  }
  const std::string& bytes = contents_->packed->bytes;
  for (const char* at = bytes.data(); at != bytes.data() + bytes.size();) visit(unpack(at));
}

const char* name_of(Outcome outcome) {
  return outcome == Outcome::Win ? "win" : outcome == Outcome::Lose ? "lose" : "draw";
}

Datum Datum::of(std::string text) {
  Datum datum(0, Kind::Text);
  datum.contents_ = std::make_shared<Contents>(Contents{std::move(text), {}});
  return datum;
}

Datum Datum::list(std::vector<Datum> items, Kind kind) {
  Datum datum(0, kind);
  datum.contents_ = std::make_shared<Contents>(Contents{{}, std::move(items)});
  return datum;
}

const std::string& Datum::text() const {
  static const std::string none;
  return contents_ ? contents_->text : none;
}

const std::vector<Datum>& Datum::items() const {
  static const std::vector<Datum> none;
  if (!contents_) return none;
  if (contents_->packed) {
    std::call_once(contents_->packed->unpacking, [&] {
      std::vector<Datum> unpacked;
      unpacked.reserve(size());
      for_each_item([&](const Datum& item) { unpacked.push_back(item); });
      contents_->items = std::move(unpacked);
    });
  }
  return contents_->items;
}

std::vector<Datum>& Datum::edit_items() {
  if (contents_.use_count() != 1 || contents_->packed) contents_ = std::make_shared<Contents>(Contents{{}, items()});
  return contents_->items;
}

std::vector<Datum> elements_of(const Datum& sequence) {
  std::vector<Datum> elements;
  for (const char letter : sequence.text()) elements.push_back(Datum::of(std::string(1, letter)));
  sequence.for_each_item(
      [&](const Datum& item) { elements.push_back(sequence.kind() == Datum::Kind::Dict ? item[0] : item); });
  return elements;
}

Datum set_of(std::vector<Datum> items) {
  sort_distinct(items);
  return Datum::list(std::move(items), Datum::Kind::Set);
}

Datum dict_of(const std::vector<Datum>& pairs) {
  std::vector<Datum> entries;
  std::map<Datum, std::size_t> places;
  for (const Datum& pair : pairs) {
    const auto [place, is_new] = places.emplace(pair[0], entries.size());
    (is_new ? entries.emplace_back() : entries[place->second]) = pair;
  }
  return Datum::list(std::move(entries), Datum::Kind::Dict);
}

std::strong_ordering Datum::operator<=>(const Datum& other) const {
  if (is_scalar()) return number_ <=> other.number_;
  if (contents_ == other.contents_) return std::strong_ordering::equal;
  if (is_text()) return text().compare(other.text()) <=> 0;
  return std::lexicographical_compare_three_way(items().begin(), items().end(), other.items().begin(),
                                                other.items().end());
}

std::string quoted(const std::string& text, char quote) {
  if (quote == '\'' && text.find('\'') != std::string::npos && text.find('"') == std::string::npos) quote = '"';
  std::string result(1, quote);
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = rest.substr(0, std::max<std::size_t>(utf8_length(rest), 1));
    const char first = character[0];
    if (first == quote || first == '\\') {
      result += {'\\', first};
    } else if (first == '\n' || first == '\t' || first == '\r') {
      result += first == '\n' ? "\\n" : first == '\t' ? "\\t" : "\\r";
    } else if (printable(character) == character) {
      result += character;
    } else {
      for (const char byte : character) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
    }
    rest.remove_prefix(character.size());
  }
  return result + quote;
}

std::string literal_text(const Datum& datum, char quote) {
  using Kind = Datum::Kind;
  if (datum.kind() == Kind::Int || (datum.kind() == Kind::Bool && datum.number() >> 1 != 0))
    return std::to_string(datum.number());
  if (datum.kind() == Kind::Bool) return datum.number() != 0 ? "True" : "False";
  if (datum.kind() == Kind::Outcome) return name_of(static_cast<Outcome>(datum.number()));
  if (datum.is_text()) return quoted(datum.text(), quote);
  if (datum.kind() == Kind::Dict) {
    std::vector<std::string> entries;
    for (const Datum& pair : datum.items()) entries.push_back(join(literal_texts(pair.items(), quote), ": "));
    return bracketed(entries, Kind::Dict);
  }
  if (!datum.is_list()) return bracketed(literal_texts(datum.items(), quote), datum.kind());
  std::string text = "[";
  datum.for_each_item([&](const Datum& item) { text += (text.size() > 1 ? ", " : "") + literal_text(item, quote); });
  return text + "]";
}

std::string bracketed(const std::vector<std::string>& items, Datum::Kind kind) {
  const std::string inside = join(items, ", ");
  if (kind == Datum::Kind::List) return "[" + inside + "]";
  if (kind == Datum::Kind::Set && items.empty()) return "set()";
  if (kind == Datum::Kind::Set || kind == Datum::Kind::Dict) return "{" + inside + "}";
  return "(" + inside + (items.size() == 1 ? ",)" : ")");
}

std::string call_text(const std::string& name, const std::vector<Datum>& values) {
  return values.empty() ? name : name + "(" + join(literal_texts(values, '"'), ", ") + ")";
}

std::string fields_text(const std::vector<Datum>& values) { return join(literal_texts(values, '"'), " "); }

std::string sum_text(const std::vector<std::string>& parts, std::int64_t turn) {
  return (parts.empty() ? "none" : join(parts, " + ")) + (turn == 1 ? " turn=1" : "");
}

}  // namespace zermelo
