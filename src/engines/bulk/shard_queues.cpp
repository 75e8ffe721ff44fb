#include "engines/bulk/shard_queues.hpp"

namespace zermelo::bulk {
namespace {

constexpr std::size_t kChunk = 1024;  // words
constexpr std::size_t kLargestSlab = 1 << 18;
constexpr std::size_t kSpareOutboxes = 4;  // keep two threads' outboxes off one cache line

}  // namespace

ShardQueues::ShardQueues(Context& context, std::size_t queue_count)
    : context_(context),
      queue_count_(queue_count),
      stride_(queue_count + context.cluster.size() + kSpareOutboxes),
      outboxes_(context.workers.count() * stride_) {
  for (std::size_t process = 0; process < context.cluster.size(); ++process) {
    out_.emplace_back(context.budget);
    in_.emplace_back(context.budget);
  }
}

void ShardQueues::refill(Outbox& outbox, std::size_t words) {
  const std::scoped_lock lock(mutex_);
  if (free_.empty() || words > kChunk) {
    // A longer message gets a slab of its own, which later serves as chunks.
    const std::size_t size =
        std::max((words + kChunk - 1) / kChunk * kChunk,
                 words > kChunk ? 0 : std::min(kLargestSlab, kChunk << std::min<std::size_t>(slabs_.size(), 20)));
    const Buffer<Word>& slab = slabs_.emplace_back(context_.budget, size);
    for (std::size_t at = size; at > 0; at -= kChunk) free_.push_back(slab.data() + at - kChunk);
  }
  if (!outbox.chunks_.empty()) outbox.chunks_.back() = {outbox.chunks_.back().data(), outbox.at_};
  const std::size_t count = (words + kChunk - 1) / kChunk;
  outbox.at_ = free_.back();
  outbox.end_ = outbox.at_ + count * kChunk;
  free_.resize(free_.size() - count);
  outbox.chunks_.emplace_back(outbox.at_, outbox.end_);
}

void ShardQueues::read(const Outbox& outbox, const std::function<void(std::span<const Word>)>& visit) {
  for (const std::span<Word>& chunk : outbox.chunks_)
    visit(&chunk == &outbox.chunks_.back() ? std::span(chunk.data(), outbox.at_) : chunk);
}

void ShardQueues::clear(Outbox& outbox) {
  if (outbox.chunks_.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const std::span<Word>& chunk : outbox.chunks_) {
    for (std::size_t at = 0; at < chunk.size(); at += kChunk) free_.push_back(chunk.data() + at);
  }
  outbox.chunks_.clear();
  outbox.at_ = outbox.end_ = nullptr;
}

void ShardQueues::read(std::size_t queue, const std::function<void(std::span<const Word>)>& visit) const {
  for (std::size_t at = queue; at < outboxes_.size(); at += stride_) read(outboxes_[at], visit);
}

void ShardQueues::clear(std::size_t queue) {
  for (std::size_t at = queue; at < outboxes_.size(); at += stride_) clear(outboxes_[at]);
}

std::uint64_t ShardQueues::words_in(std::size_t queue) const {
  std::uint64_t count = 0;
  read(queue, [&](std::span<const Word> words) { count += words.size(); });
  return count;
}

std::uint64_t ShardQueues::words() const {
  std::uint64_t count = 0;
  for (std::size_t queue = 0; queue < queue_count_; ++queue) count += words_in(queue);
  return count;
}

void ShardQueues::send(const std::function<void(std::span<const Word>, std::size_t)>& sort) {
  if (out_.size() == 1) return;
  for (std::size_t process = 0; process < out_.size(); ++process) {
    out_[process].clear();
    read(queue_count_ + process, [&](std::span<const Word> words) { out_[process].append(words); });
    clear(queue_count_ + process);
  }
  context_.cluster.exchange(out_, in_);
  context_.workers.run(in_.size(), [&](std::size_t process, std::size_t worker) {
    sort({in_[process].data(), in_[process].size()}, worker);
  });
}

}  // namespace zermelo::bulk
