#pragma once

#include <list>
#include <map>

#include "base/platform/atomic_file.hpp"
#include "base/platform/input_file.hpp"
#include "engines/table/block.hpp"

namespace zermelo::table {

// The container that a table and a build's own files share: a description, then blocks of entries in key order, then an
// index of the blocks. docs/tables.md gives the format.

class EntryWriter {
 public:
  EntryWriter(const std::string& path, std::uint32_t block_size, const std::string& description);

  /// Every block but the last is full.
  void add(const PackedBlock& block);
  /// Returns the file's size.
  std::uint64_t commit(AtomicFile::Durability durability);

 private:
  AtomicFile file_;
  std::string checked_;  // all but the blocks, for the last checksum
  std::size_t index_start_;
  std::uint64_t size_;
  std::uint64_t count_ = 0;
};

/// A file's contents differ from what was written.
class Damage : public Error {
 public:
  Damage(const std::string& path, const std::string& what);
};

/// Checks the description and the index at once, and each block when it is read. Any number of threads may read.
class EntryFile {
 public:
  /// A build may have more files than a process can keep open.
  enum class Access { KeepOpen, Reopen };

  EntryFile(const std::string& path, Access access, Budget& budget);
  static bool has_magic(const std::string& path);

  const std::string& path() const { return path_; }
  const std::string& description() const { return description_; }
  std::uint64_t count() const { return count_; }
  std::size_t block_size() const { return block_size_; }
  std::size_t block_count() const { return places_.size(); }
  KeyView first_key(std::size_t block) const { return first_keys_[block]; }
  /// The only block that could hold `key`. There must be one at least.
  std::size_t block_of(KeyView key) const;

  PackedBlock packed(std::size_t block) const;
  void read(std::size_t block, BlockCodec& codec, Entries& entries) const;

 private:
  struct Place {
    std::uint64_t start;
    std::uint64_t end;
    std::uint64_t checksum;
  };

  void read_index(std::span<const Word> words, std::uint64_t start, std::uint64_t end);

  std::string path_;
  std::optional<InputFile> file_;
  std::string description_;
  std::uint64_t count_ = 0;
  std::size_t block_size_ = 0;
  Buffer<Place> places_;
  KeyList first_keys_;
};

/// Looks keys up in files, and keeps the blocks that it used last. It serves one thread.
class Prober {
 public:
  explicit Prober(Budget& budget) : budget_(budget), codec_(budget) {}

  std::optional<std::uint64_t> find(const EntryFile& file, KeyView key);

 private:
  struct Cached {
    const EntryFile* file;
    std::size_t block;
    Entries entries;
  };

  Budget& budget_;
  BlockCodec codec_;
  std::list<Cached> recent_;
  std::map<std::pair<const EntryFile*, std::size_t>, std::list<Cached>::iterator> index_;
  std::uint64_t bytes_ = 0;
};

}  // namespace zermelo::table
