#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>

#include "base/error.hpp"
#include "ir/keys/key.hpp"

namespace zermelo {

/// For a checkpoint of any kind that cannot be used.
Error checkpoint_refusal(const std::string& path, const char* reason);

/// Keeps in a file what the kernels that search have proved. docs/boards.md gives the format.
class SearchCheckpoint {
 public:
  /// It is given some whole records of a kernel's table.
  using Visit = std::function<void(std::span<const Word>)>;

  /// `game` is a text that differs between games. A file that is damaged, or is another game's, is refused and left
  /// alone.
  SearchCheckpoint(std::string path, const std::string& game);

  /// `layout` names a kernel, and the way in which it lays out a position.
  void load(const std::string& layout, const Visit& visit) const;
  /// Replaces the records of this layout by those that `collect` gives.
  void save(const std::string& layout, const std::function<void(const Visit&)>& collect);
  /// Whether enough time has passed that saving takes a small share of it. Any thread may ask.
  bool is_due() const { return std::chrono::steady_clock::now() >= due_; }
  bool exists() const;

 private:
  void for_each_block(const std::function<void(Word layout, std::span<const Word>)>& visit) const;

  std::string path_;
  std::string game_;  // its digest
  std::chrono::steady_clock::time_point due_;
};

}  // namespace zermelo
