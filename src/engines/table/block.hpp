#pragma once

#include "engines/game/key_list.hpp"
#include "engines/table/frames.hpp"

namespace zermelo::table {

/// Keys in ascending order, and a stored value for each.
struct Entries {
  explicit Entries(Budget& budget) : keys(budget), values(budget) {}

  std::size_t size() const { return values.size(); }
  void push_back(KeyView key, std::uint64_t value) {
    keys.push_back(key);
    values.push_back(value);
  }
  void clear() {
    keys.clear();
    values.clear();
  }
  std::optional<std::uint64_t> find(KeyView key) const {
    const std::size_t at = keys.count_below(key);
    return at < size() && keys[at] == key ? std::optional(values[at]) : std::nullopt;
  }

  KeyList keys;
  Buffer<std::uint64_t> values;
};

struct PackedBlock {
  Key first;
  std::uint64_t count = 0;
  std::string bytes;
};

/// Packs and unpacks blocks, in the format of docs/tables.md. It serves one thread.
class BlockCodec {
 public:
  /// A table is packed once and kept. A build's own files are read once and dropped.
  enum class Effort { Quick, Thorough };

  explicit BlockCodec(Budget& budget) : plain_(budget) {}

  PackedBlock pack(const Entries& entries, Effort effort);
  /// False unless `bytes` are `count` entries in order.
  bool unpack(std::string_view bytes, std::size_t count, Entries& entries);

 private:
  void append_frame(const char* end, Effort effort, std::string& out);

  Frames frames_;
  Buffer<char> plain_;
};

}  // namespace zermelo::table
