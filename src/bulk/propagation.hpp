#pragma once

#include <map>

#include "bulk/reverse_edges.hpp"

namespace zermelo::bulk {

/// Finishes a tier whose reverse edges are built: each solved position tells its parents. Outcomes go in order of
/// distance, as retrograde analysis needs. Any other value is worked out once the last child is heard from.
class Propagation {
 public:
  Propagation(Crew& crew, Evaluation& evaluation, ReverseEdges& edges);

  /// False if the tier has a cycle, and so no Grundy values or margins.
  bool run(Column& column);

 private:
  /// The positions of one shard that have yet to tell their parents, by time.
  struct alignas(128) Queue {
    std::map<std::uint64_t, std::vector<std::uint32_t>> by_time;
    std::vector<std::uint32_t> due;
    std::size_t told = 0;
  };

  std::size_t shard_of(std::uint32_t index) const { return index >> kStripeBits & (crew_.shards - 1); }
  void seed(std::size_t shard);
  void step(std::uint64_t time);
  void tell(Queue& queue, std::uint64_t time, std::size_t worker);
  void hear(std::span<const Word> news, Queue& queue, std::uint64_t time);
  void work_out_ready(std::uint64_t time);

  static constexpr unsigned kStripeBits = 9;

  Crew& crew_;
  Evaluation& evaluation_;
  ReverseEdges& edges_;
  bool has_outcomes_;
  Mail mail_;  // a box for each shard; a word is a parent's index << 1 | whether the move wins for it
  std::vector<Queue> queues_;
  Column* column_ = nullptr;
};

}  // namespace zermelo::bulk
