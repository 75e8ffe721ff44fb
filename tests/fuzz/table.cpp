// A table file: as it is, with its checksums made right, and as the plain contents of a block.
#include "engines/table/table.hpp"

#include <zstd.h>

#include <cstring>

#include "base/digest.hpp"
#include "fuzz/fuzzing.hpp"
#include "ir/keys/packing.hpp"
#include "ir/vm/evaluator.hpp"

namespace zermelo::fuzz {
namespace {

constexpr std::size_t kEdge = 24;  // the size of the header, and of the trailer

Word word_at(const std::string& bytes, std::size_t at) {
  Word word = 0;
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

void put_word(std::string& bytes, std::size_t at, Word word) { std::memcpy(&bytes[at], &word, sizeof word); }

std::string resealed(std::string bytes) {
  if (bytes.size() < 2 * kEdge) return bytes;
  const std::size_t trailer = bytes.size() - kEdge;
  const Word description = word_at(bytes, kEdge - 8);
  const Word index_size = word_at(bytes, trailer + 8);
  if (description > trailer - kEdge || index_size > trailer - kEdge - description) return bytes;
  const std::size_t index = trailer - index_size;
  std::size_t block = kEdge + description;
  for (std::size_t at = index; at + 24 <= trailer && word_at(bytes, at) <= index - block;) {
    put_word(bytes, at + 8, checksum_of(bytes.substr(block, word_at(bytes, at))));
    block += word_at(bytes, at);
    at += 16 + 8 * std::min<std::size_t>(zr::key_length(word_at(bytes, at + 16)), bytes.size());
  }
  put_word(bytes, trailer + 16,
           checksum_of(bytes.substr(0, kEdge + description) + bytes.substr(index, index_size + 16)));
  return bytes;
}

void try_keys(const table::Entries& entries, Budget& budget) {
  static const std::vector<Packing> packings = [&] {
    std::vector<Packing> all;
    for (const char* fields : {"state a: int\nstate b: 0..2", "state a: list of int\nstate b: str",
                               "state a: bag[5] of 0..4\nstate b: ring of (bool, grid of 0..2)",
                               "state a: list of list of 0..0\nstate b: bag of list[0] of int"}) {
      const lang::Program program = lang::read_program("fuzz.game", std::string(fields) + "\nmove stay: pass\n");
      all.emplace_back(vm::Evaluator(program, budget).fields(), false);
    }
    return all;
  }();
  for (std::size_t i = 0; i < std::min<std::size_t>(entries.size(), 8); ++i) {
    const KeyView key = entries.keys[i];
    expect(entries.find(key) == entries.values[i], "an entry can be found");
    for (const Packing& packing : packings) {
      if (packing.is_key(key)) expect(packing.encode(packing.decode(key), 0) == key.copy(), "a key is its position's");
    }
  }
}

void try_file(const std::string& bytes, Budget& budget) {
  const MemoryFile file(bytes);
  const table::Table table(file.path(), budget);
  table::BlockCodec codec(budget);
  table::Entries entries(budget);
  table::Prober prober(budget);
  for (std::size_t block = 0; block < table.file().block_count(); ++block) {
    table.file().read(block, codec, entries);
    expect(prober.find(table.file(), entries.keys[entries.size() - 1]).has_value(), "a probe finds a block's last key");
    try_keys(entries, budget);
  }
}

std::string frame_of(std::string_view plain) {
  std::string frame(ZSTD_compressBound(plain.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), 1));
  return frame;
}

void try_block(std::string_view bytes, Budget& budget) {
  const std::size_t count = 1 + take_choice(bytes, 4);
  table::Entries entries(budget);
  if (table::BlockCodec(budget).unpack(frame_of(bytes) + frame_of(std::string(count, '\1')), count, entries))
    try_keys(entries, budget);
}

}  // namespace

void try_input(std::string_view bytes, Budget& budget) {
  try_block(bytes, budget);
  try_file(resealed(std::string(bytes)), budget);
  try_file(std::string(bytes), budget);
}

}  // namespace zermelo::fuzz
