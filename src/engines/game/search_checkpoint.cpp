#include "engines/game/search_checkpoint.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "base/digest.hpp"
#include "base/platform/atomic_file.hpp"
#include "base/platform/input_file.hpp"
#include "base/text.hpp"

namespace zermelo {
namespace {

constexpr std::chrono::seconds kLeastTimeBetweenSaves{2};
constexpr Word kMostWordsInABlock = 1 << 24;

struct FileHeader {
  std::array<char, 8> magic = {'Z', 'E', 'R', 'M', 'S', 'R', 'C', '\n'};
  Word version = 1;
  std::array<char, kDigestLength> game = {};
};

struct BlockHeader {
  Word layout = 0;
  Word words = 0;
  Word checksum = 0;
};

BlockHeader header_of(Word layout, std::span<const Word> records) {
  return {layout, records.size(), checksum_of(bytes_of(records.data(), records.size())) ^ layout};
}

}  // namespace

Error checkpoint_refusal(const std::string& path, const char* reason) {
  return bad_input(fmt::format("the checkpoint {} {}", printable(path), reason))
      .hint("it is left as it is: give another file name, or remove it");
}

SearchCheckpoint::SearchCheckpoint(std::string path, const std::string& game)
    : path_(std::move(path)), game_(digest(game)), due_(std::chrono::steady_clock::now() + kLeastTimeBetweenSaves) {
  for_each_block([](Word, std::span<const Word>) {});
  const AtomicFile draft(path_);  // so that a place which cannot be written to is refused before any work is done
}

bool SearchCheckpoint::exists() const {
  std::error_code ignored;
  return std::filesystem::exists(path_, ignored);
}

void SearchCheckpoint::for_each_block(const std::function<void(Word, std::span<const Word>)>& visit) const {
  if (!exists()) return;
  const auto refusal = [&](const char* reason) { return checkpoint_refusal(path_, reason); };
  const InputFile file(path_);
  FileHeader header;
  if (!file.read(0, &header, 1) || header.magic != FileHeader().magic)
    throw refusal("is damaged, or is no checkpoint of a search");
  if (header.version != FileHeader().version) throw refusal("is in a newer format");
  if (!std::ranges::equal(header.game, game_)) throw refusal("is from another game, or from other params or flags");
  std::vector<Word> records;
  for (std::uint64_t offset = sizeof header; offset < file.size();) {
    BlockHeader block;
    if (!file.read(offset, &block, 1) || block.words > kMostWordsInABlock) throw refusal("is damaged");
    records.resize(block.words);
    if (!file.read(offset + sizeof block, records.data(), records.size()) ||
        header_of(block.layout, records).checksum != block.checksum)
      throw refusal("is damaged");
    offset += sizeof block + records.size() * sizeof(Word);
    visit(block.layout, records);
  }
}

void SearchCheckpoint::load(const std::string& layout, const Visit& visit) const {
  for_each_block([&](Word found, std::span<const Word> records) {
    if (found == checksum_of(layout)) visit(records);
  });
}

void SearchCheckpoint::save(const std::string& layout, const std::function<void(const Visit&)>& collect) {
  const auto start = std::chrono::steady_clock::now();
  AtomicFile file(path_);
  FileHeader header;
  std::ranges::copy(game_, header.game.begin());
  file.write(bytes_of(&header, 1));
  const auto write = [&](Word its_layout, std::span<const Word> records) {
    if (records.empty()) return;
    const BlockHeader block = header_of(its_layout, records);
    file.write(bytes_of(&block, 1));
    file.write(bytes_of(records.data(), records.size()));
  };
  for_each_block([&](Word found, std::span<const Word> records) {
    if (found != checksum_of(layout)) write(found, records);
  });
  collect([&](std::span<const Word> records) { write(checksum_of(layout), records); });
  file.commit();
  const auto now = std::chrono::steady_clock::now();
  due_ = now + std::max<std::chrono::steady_clock::duration>(kLeastTimeBetweenSaves, 20 * (now - start));
}

}  // namespace zermelo
