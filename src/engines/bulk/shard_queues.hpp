#pragma once

#include <mutex>

#include "engines/bulk/context.hpp"

namespace zermelo::bulk {

/// Per-shard queues of updates: any thread appends to an outbox of its own, and only the thread that takes a shard
/// applies that shard's updates, so what they change needs no locks. Outboxes are made of chunks that are reused, since
/// fresh memory costs more than filling it; only taking and returning chunks locks.
class ShardQueues {
 public:
  /// One thread's words for one queue. A message never spans two chunks.
  class Outbox {
   public:
    Word* room_for(std::size_t words, ShardQueues& updates) {
      if (static_cast<std::size_t>(end_ - at_) < words) updates.refill(*this, words);
      return std::exchange(at_, at_ + words);
    }

   private:
    friend class ShardQueues;

    Word* at_ = nullptr;
    Word* end_ = nullptr;
    std::vector<std::span<Word>> chunks_;  // the last one's length is not settled
  };

  ShardQueues(Context& context, std::size_t queue_count);

  /// A thread's outboxes: one for each queue, and then one for each process.
  Outbox* outboxes(std::size_t worker) { return &outboxes_[worker * stride_]; }
  std::size_t queue_count() const { return queue_count_; }

  /// Sends what is in the outboxes for other processes. `sort` must put what arrives into queues.
  void send(const std::function<void(std::span<const Word>, std::size_t worker)>& sort);

  std::uint64_t words_in(std::size_t queue) const;
  std::uint64_t words() const;
  void read(std::size_t queue, const std::function<void(std::span<const Word>)>& visit) const;
  void clear(std::size_t queue);

 private:
  void refill(Outbox& outbox, std::size_t words);
  void clear(Outbox& outbox);
  static void read(const Outbox& outbox, const std::function<void(std::span<const Word>)>& visit);

  Context& context_;
  std::size_t queue_count_;
  std::size_t stride_;
  std::vector<Outbox> outboxes_;
  std::mutex mutex_;
  std::vector<Buffer<Word>> slabs_;
  std::vector<Word*> free_;
  std::vector<Buffer<Word>> out_;
  std::vector<Buffer<Word>> in_;
};

}  // namespace zermelo::bulk
