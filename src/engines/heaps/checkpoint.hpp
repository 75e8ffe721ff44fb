#pragma once

#include <string>

#include "engines/game/heap_rule.hpp"
#include "engines/heaps/values.hpp"

namespace zermelo::heaps {

/// Keeps a sequence's values in a file. docs/heaps.md gives the format.
class Checkpoint {
 public:
  /// `game` is a text that differs between games.
  Checkpoint(std::string path, const std::string& game);

  /// Fills `values` if the file exists. One that is damaged, or is another game's, is refused and left alone.
  /// A `rule`, if there is one, refuses values that it could not have given.
  void load(Values& values, const HeapRule* rule);
  /// Does nothing if the file has that many values already.
  void save(const Values& values);
  /// Whether enough time has passed that saving takes a small share of it.
  bool is_due() const { return std::chrono::steady_clock::now() >= due_; }

 private:
  std::string path_;
  std::array<std::uint64_t, 2> game_;
  std::uint64_t saved_ = 0;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace zermelo::heaps
