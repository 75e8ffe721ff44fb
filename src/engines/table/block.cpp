#include "engines/table/block.hpp"

#include "engines/table/bytes.hpp"

namespace zermelo::table {
namespace {

constexpr int kLevels[] = {1, 3};

char* put_key(char* out, KeyView key, KeyView before) {
  out = put_number(out, key.head() - before.head());
  std::size_t at = 1;
  if (!key.is_short() && key.head() == before.head()) {
    while (key.begin()[at] == before.begin()[at]) ++at;
    out = put_number(put_number(out, at - 1), key.begin()[at] - before.begin()[at]);
    ++at;
  }
  for (; at < key.size(); ++at) out = put_number(out, key.begin()[at]);
  return out;
}

/// `key` holds the one before.
bool get_long_key(ByteReader& reader, Word head, Key& key) {
  std::size_t at = 1;
  if (head == key[0]) {
    const std::uint64_t shared = reader.number();
    const std::uint64_t rise = reader.number();
    if (shared >= key.size() - 1 || rise == 0 || __builtin_add_overflow(key[shared + 1], rise, &key[shared + 1]))
      return false;
    at = shared + 2;
  } else if (head - zr::kLongKey > reader.left()) {
    return false;
  }
  key.resize(zr::key_length(head));
  key[0] = head;
  for (; at < key.size(); ++at) key[at] = reader.number();
  return true;
}

}  // namespace

void BlockCodec::append_frame(const char* end, Effort effort, std::string& out) {
  const std::string_view plain(plain_.data(), static_cast<std::size_t>(end - plain_.data()));
  if (plain.size() > Frames::kLargest)
    throw limit_reached("these positions are over a table's size limit of 2 GiB for a block");
  frames_.append(plain, kLevels[static_cast<int>(effort)], out);
}

PackedBlock BlockCodec::pack(const Entries& entries, Effort effort) {
  PackedBlock block{entries.keys[0].copy(), entries.size(), {}};
  plain_.reserve(kLongestNumber * (entries.keys.words(0, entries.size()).size() + entries.size()));
  const Word zero = 0;
  char* out = plain_.data();
  for (std::size_t i = 0; i < entries.size(); ++i)
    out = put_key(out, entries.keys[i], i == 0 ? KeyView(&zero) : entries.keys[i - 1]);
  append_frame(out, effort, block.bytes);
  out = plain_.data();
  for (const std::uint64_t value : entries.values) out = put_number(out, value);
  append_frame(out, effort, block.bytes);
  return block;
}

bool BlockCodec::unpack(std::string_view bytes, std::size_t count, Entries& entries) {
  entries.clear();
  ByteReader keys(frames_.next(bytes, plain_).value_or(""));
  Key key{0};
  entries.keys.reserve(count);
  for (std::size_t i = 0; i < count && keys.is_sound(); ++i) {
    Word head = 0;
    if (__builtin_add_overflow(key[0], keys.number(), &head)) return false;
    if (head < zr::kLongKey ? i > 0 && head == key[0] : !get_long_key(keys, head, key)) return false;
    key[0] = head;
    entries.keys.push_back(key);
  }
  if (!keys.is_done()) return false;
  ByteReader values(frames_.next(bytes, plain_).value_or(""));
  entries.values.resize(count);
  for (std::uint64_t& value : entries.values) value = values.number();
  return values.is_done() && bytes.empty();
}

}  // namespace zermelo::table
