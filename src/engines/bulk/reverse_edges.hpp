#pragma once

#include "engines/bulk/evaluation.hpp"
#include "engines/bulk/parent_lists.hpp"
#include "engines/bulk/shard_queues.hpp"
#include "engines/bulk/value_backup.hpp"

namespace zermelo::bulk {

/// The moves inside the open tier, from child to parent. A parent is its index, then its process in `process_bits`, and
/// in the lowest bit whether the mover moves again.
class ReverseEdges {
 public:
  static constexpr std::uint16_t kMostOpen = UINT16_MAX;

  ReverseEdges(Context& context, Evaluation& evaluation);

  /// Expands the whole tier. A position with no move inside it gets its code. Any other gets its number of such moves
  /// in `open`, and if it has an outcome, the best that its other moves give. False if the edges do not fit in memory.
  bool build(Column& column);

  ParentLists parents;
  Buffer<std::uint16_t> open;
  std::deque<ValueBackup> backups;

 private:
  void add(std::span<const Word> edges, std::size_t worker);
  void record(const Batch& batch, Code* codes, std::size_t worker, Column& column);

  Context& context_;
  Evaluation& evaluation_;
  ShardQueues updates_;  // for other processes; a word is a child's index << 32 | its parent
  std::atomic<bool> has_too_many_moves_ = false;
};

}  // namespace zermelo::bulk
