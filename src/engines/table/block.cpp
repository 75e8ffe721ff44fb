#include "engines/table/block.hpp"

#include <zstd.h>

#include "engines/table/bytes.hpp"

namespace zermelo::table {
namespace {

constexpr int kLevels[] = {1, 3};
constexpr std::size_t kLargestFrame = std::size_t{1} << 31;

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

struct BlockCodec::Zstd {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{nullptr, ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker{nullptr, ZSTD_freeDCtx};
};

BlockCodec::BlockCodec(Budget& budget) : zstd_(std::make_unique<Zstd>()), plain_(budget) {}
BlockCodec::~BlockCodec() = default;

void BlockCodec::append_frame(const char* end, Effort effort, std::string& out) {
  if (!zstd_->packer) zstd_->packer.reset(ZSTD_createCCtx());
  const auto plain = static_cast<std::size_t>(end - plain_.data());
  if (plain > kLargestFrame) throw limit_reached("these positions are over a table's size limit of 2 GiB for a block");
  const std::size_t start = out.size();
  out.resize(start + ZSTD_compressBound(plain));
  if (!zstd_->packer) throw std::bad_alloc();
  const std::size_t size = ZSTD_compressCCtx(zstd_->packer.get(), &out[start], out.size() - start, plain_.data(), plain,
                                             kLevels[static_cast<int>(effort)]);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  out.resize(start + size);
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

std::optional<std::string_view> BlockCodec::next_frame(std::string_view& bytes) {
  const std::size_t packed = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (ZSTD_isError(packed) != 0 || size == 0 || size > kLargestFrame) return std::nullopt;
  if (!zstd_->unpacker) zstd_->unpacker.reset(ZSTD_createDCtx());
  if (!zstd_->unpacker) throw std::bad_alloc();
  plain_.reserve(size);
  if (ZSTD_decompressDCtx(zstd_->unpacker.get(), plain_.data(), size, bytes.data(), packed) != size)
    return std::nullopt;
  bytes.remove_prefix(packed);
  return std::string_view(plain_.data(), size);
}

bool BlockCodec::unpack(std::string_view bytes, std::size_t count, Entries& entries) {
  entries.clear();
  ByteReader keys(next_frame(bytes).value_or(""));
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
  ByteReader values(next_frame(bytes).value_or(""));
  entries.values.resize(count);
  for (std::uint64_t& value : entries.values) value = values.number();
  return values.is_done() && bytes.empty();
}

}  // namespace zermelo::table
