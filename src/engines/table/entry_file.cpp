#include "engines/table/entry_file.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "base/digest.hpp"
#include "base/text.hpp"

namespace zermelo::table {
namespace {

static_assert(std::endian::native == std::endian::little, "the file formats are little-endian");

constexpr std::uint32_t kLargestBlock = 1 << 20;

struct Header {
  std::array<char, 8> magic = {'Z', 'E', 'R', 'M', 'T', 'A', 'B', '\n'};
  std::uint32_t format = 1;
  std::uint32_t block_size = 0;
  std::uint64_t description_bytes = 0;
};

struct Trailer {
  std::uint64_t count = 0;
  std::uint64_t index_bytes = 0;
  std::uint64_t checksum = 0;
};

}  // namespace

EntryWriter::EntryWriter(const std::string& path, std::uint32_t block_size, const std::string& description)
    : file_(path) {
  const Header header{.block_size = block_size, .description_bytes = description.size()};
  checked_ = std::string(bytes_of(&header, 1)) + description;
  size_ = index_start_ = checked_.size();
  file_.write(checked_);
}

void EntryWriter::add(const PackedBlock& block) {
  file_.write(block.bytes);
  size_ += block.bytes.size();
  count_ += block.count;
  const std::uint64_t words[] = {block.bytes.size(), checksum_of(block.bytes)};
  checked_.append(bytes_of(words, 2)).append(bytes_of(block.first.data(), block.first.size()));
}

std::uint64_t EntryWriter::commit(AtomicFile::Durability durability) {
  const std::uint64_t words[] = {count_, checked_.size() - index_start_};
  const std::uint64_t checksum = checksum_of(checked_.append(bytes_of(words, 2)));
  file_.write(std::string_view(checked_.append(bytes_of(&checksum, 1))).substr(index_start_));
  file_.commit(durability);
  return size_ + checked_.size() - index_start_;
}

Damage::Damage(const std::string& path, const std::string& what)
    : Error(ErrorKind::BadInput, fmt::format("the table {} is damaged: {}", printable(path), what)) {
  note("hint", "copy it again, or build it again");
}

bool EntryFile::has_magic(const std::string& path) {
  Header header;
  return InputFile(path).read(0, &header.magic, 1) && header.magic == Header().magic;
}

EntryFile::EntryFile(const std::string& path, Access access, Budget& budget)
    : path_(path), file_(path), places_(budget), first_keys_(budget) {
  Header header;
  Trailer trailer;
  const std::uint64_t size = file_->size();
  if (size < sizeof header + sizeof trailer) throw Damage(path, "it is cut short");
  if (!file_->read(0, &header, 1) || header.magic != Header().magic)
    throw Damage(path, "it does not start as a table does");
  if (header.format > Header().format) {
    throw bad_input(fmt::format("the table {} is in format {}, which is newer than this program's {}", printable(path),
                                header.format, Header().format))
        .hint("use a newer Zermelo");
  }
  const std::uint64_t room = size - sizeof header - sizeof trailer;
  if (!file_->read(size - sizeof trailer, &trailer, 1) || header.description_bytes > room ||
      trailer.index_bytes > room - header.description_bytes) {
    throw Damage(path, "it is cut short, or has the wrong length");
  }
  const std::uint64_t front = sizeof header + header.description_bytes;
  const std::uint64_t index_start = size - sizeof trailer - trailer.index_bytes;
  const Buffer<char> checked(budget, front + trailer.index_bytes + offsetof(Trailer, checksum));
  if (!file_->read(0, checked.data(), front) ||
      !file_->read(index_start, checked.data() + front, checked.size() - front) ||
      checksum_of({checked.data(), checked.size()}) != trailer.checksum || header.format == 0 ||
      header.block_size == 0 || header.block_size > kLargestBlock || trailer.index_bytes % sizeof(Word) != 0) {
    throw Damage(path, "its description or index has the wrong checksum");
  }
  description_.assign(checked.data() + sizeof header, header.description_bytes);
  count_ = trailer.count;
  block_size_ = header.block_size;
  const Buffer<Word> index(budget, trailer.index_bytes / sizeof(Word));
  std::copy_n(checked.data() + front, trailer.index_bytes, reinterpret_cast<char*>(index.data()));
  read_index({index.data(), index.size()}, front, index_start);
  if (access == Access::Reopen) file_.reset();
}

void EntryFile::read_index(std::span<const Word> words, std::uint64_t start, std::uint64_t end) {
  while (words.size() > 2 && zr::key_length(words[2]) <= words.size() - 2 && words[0] <= end - start) {
    const KeyView first(&words[2]);
    if (!places_.empty() && !(first_keys_[places_.size() - 1] < first)) break;
    places_.push_back({start, start + words[0], words[1]});
    first_keys_.push_back(first);
    start += words[0];
    words = words.subspan(2 + first.size());
  }
  if (!words.empty() || start != end || places_.size() != count_ / block_size_ + (count_ % block_size_ == 0 ? 0 : 1))
    throw Damage(path_, "its index does not match its blocks");
}

std::size_t EntryFile::block_of(KeyView key) const {
  const std::size_t below = first_keys_.count_below(key);
  return below == 0 || (below < block_count() && first_keys_[below] == key) ? below : below - 1;
}

PackedBlock EntryFile::packed(std::size_t block) const {
  const Place& place = places_[block];
  PackedBlock result{first_keys_[block].copy(), std::min<std::uint64_t>(block_size_, count_ - block * block_size_),
                     std::string(place.end - place.start, '\0')};
  const auto read_from = [&](const InputFile& file) {
    return file.read(place.start, result.bytes.data(), result.bytes.size());
  };
  if (!(file_ ? read_from(*file_) : read_from(InputFile(path_))) || checksum_of(result.bytes) != place.checksum) {
    throw Damage(path_, fmt::format("block {} has the wrong checksum", block));
  }
  return result;
}

void EntryFile::read(std::size_t block, BlockCodec& codec, Entries& entries) const {
  const PackedBlock stored = packed(block);
  if (!codec.unpack(stored.bytes, stored.count, entries) || entries.keys[0] != first_keys_[block] ||
      (block + 1 < block_count() && !(entries.keys[entries.size() - 1] < first_keys_[block + 1]))) {
    throw Damage(path_, fmt::format("block {} does not hold its entries in order", block));
  }
}

std::optional<std::uint64_t> Prober::find(const EntryFile& file, KeyView key) {
  if (file.count() == 0) return std::nullopt;
  const std::size_t block = file.block_of(key);
  if (const auto known = index_.find({&file, block}); known != index_.end()) {
    recent_.splice(recent_.begin(), recent_, known->second);
    return recent_.front().entries.find(key);
  }
  const auto bytes_in = [](const Entries& entries) {
    return 2 * sizeof(Word) * entries.keys.words(0, entries.size()).size();
  };
  for (; bytes_ > std::min<std::uint64_t>(budget_.memory_limit() / 8, 256 << 20); recent_.pop_back()) {
    bytes_ -= bytes_in(recent_.back().entries);
    index_.erase({recent_.back().file, recent_.back().block});
  }
  Entries entries(budget_);
  file.read(block, codec_, entries);
  bytes_ += bytes_in(entries);
  recent_.push_front({&file, block, std::move(entries)});
  index_[{&file, block}] = recent_.begin();
  return recent_.front().entries.find(key);
}

}  // namespace zermelo::table
