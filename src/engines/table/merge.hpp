#pragma once

#include <deque>

#include "engines/table/entry_file.hpp"

namespace zermelo::table {

/// Part of the job of making one table from files that share no key. Pieces can be written by separate processes, and
/// their blocks are those of the whole table, however it is cut.
class Merge {
 public:
  static constexpr std::uint32_t kBlockSize = 1 << 14;

  /// Cuts the keys into about `pieces` ranges of similar size.
  Merge(const std::deque<EntryFile>& sources, std::size_t pieces, Budget& budget);

  std::size_t piece_count() const { return bounds_.size(); }
  /// Writes the blocks that start in one range.
  void write_piece(std::size_t piece, const std::string& path) const;

 private:
  const std::deque<EntryFile>& sources_;
  Budget& budget_;
  std::vector<Key> bounds_;  // the least key of each range
};

}  // namespace zermelo::table
