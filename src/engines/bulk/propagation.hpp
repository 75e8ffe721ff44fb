#pragma once

#include <map>

#include "engines/bulk/reverse_edges.hpp"

namespace zermelo::bulk {

/// Retrograde analysis of one tier on all threads, along its stored reverse edges: each solved position notifies its
/// parents. Outcomes go in order of distance. Any other value is worked out once the last child is solved.
/// engines/search/retrograde.hpp says why this is not the only one.
class Propagation {
 public:
  Propagation(Context& context, Evaluation& evaluation, ReverseEdges& edges);

  /// False if a cycle leaves Grundy values or margins undefined. An outcome that is left open is a draw.
  bool run(Column& column);

 private:
  /// The positions of one shard that have yet to notify their parents, by distance or round.
  struct alignas(128) Queue {
    std::map<std::uint64_t, std::vector<std::uint32_t>> by_depth;
    std::vector<std::uint32_t> due;
    std::size_t notified = 0;
  };

  std::size_t shard_of(std::uint32_t index) const { return index >> kRunBits & (context_.shards - 1); }
  void seed(std::size_t shard);
  void step(std::uint64_t depth);
  void notify_parents(Queue& queue, std::uint64_t depth, std::size_t worker);
  void apply_updates(std::span<const Word> updates, Queue& queue, std::uint64_t depth);
  void work_out_ready(std::uint64_t depth);

  static constexpr unsigned kRunBits = 9;  // the shards take runs of neighbouring positions in turn

  Context& context_;
  Evaluation& evaluation_;
  ReverseEdges& edges_;
  bool has_outcomes_;
  ShardQueues updates_;  // a queue for each shard; a word is a parent's index << 1 | whether the move wins for it
  std::vector<Queue> queues_;
  Column* column_ = nullptr;
};

}  // namespace zermelo::bulk
