#include "bulk/mail.hpp"

namespace zermelo::bulk {
namespace {

constexpr std::size_t kChunk = 1024;  // words
constexpr std::size_t kLargestSlab = 1 << 18;
constexpr std::size_t kSpareTrays = 4;  // keep two threads' trays off one cache line

}  // namespace

Mail::Mail(Crew& crew, std::size_t boxes)
    : crew_(crew),
      boxes_(boxes),
      stride_(boxes + crew.cluster.size() + kSpareTrays),
      trays_(crew.workers.count() * stride_) {
  for (std::size_t rank = 0; rank < crew.cluster.size(); ++rank) {
    out_.emplace_back(crew.budget);
    in_.emplace_back(crew.budget);
  }
}

void Mail::refill(Tray& tray, std::size_t words) {
  const std::scoped_lock lock(mutex_);
  if (free_.empty() || words > kChunk) {
    // A longer message gets a slab of its own, which later serves as chunks.
    const std::size_t size =
        std::max((words + kChunk - 1) / kChunk * kChunk,
                 words > kChunk ? 0 : std::min(kLargestSlab, kChunk << std::min<std::size_t>(slabs_.size(), 20)));
    const Buffer<Word>& slab = slabs_.emplace_back(crew_.budget, size);
    bytes_held_ += size * sizeof(Word);
    for (std::size_t at = size; at > 0; at -= kChunk) free_.push_back(slab.data() + at - kChunk);
  }
  if (!tray.chunks_.empty()) tray.chunks_.back() = {tray.chunks_.back().data(), tray.at_};
  const std::size_t count = (words + kChunk - 1) / kChunk;
  tray.at_ = free_.back();
  tray.end_ = tray.at_ + count * kChunk;
  free_.resize(free_.size() - count);
  tray.chunks_.emplace_back(tray.at_, tray.end_);
}

void Mail::read(const Tray& tray, const std::function<void(std::span<const Word>)>& visit) {
  for (const std::span<Word>& chunk : tray.chunks_)
    visit(&chunk == &tray.chunks_.back() ? std::span(chunk.data(), tray.at_) : chunk);
}

void Mail::clear(Tray& tray) {
  if (tray.chunks_.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (const std::span<Word>& chunk : tray.chunks_) {
    for (std::size_t at = 0; at < chunk.size(); at += kChunk) free_.push_back(chunk.data() + at);
  }
  tray.chunks_.clear();
  tray.at_ = tray.end_ = nullptr;
}

void Mail::read(std::size_t box, const std::function<void(std::span<const Word>)>& visit) const {
  for (std::size_t at = box; at < trays_.size(); at += stride_) read(trays_[at], visit);
}

void Mail::clear(std::size_t box) {
  for (std::size_t at = box; at < trays_.size(); at += stride_) clear(trays_[at]);
}

std::uint64_t Mail::words_in(std::size_t box) const {
  std::uint64_t count = 0;
  read(box, [&](std::span<const Word> words) { count += words.size(); });
  return count;
}

std::uint64_t Mail::words() const {
  std::uint64_t count = 0;
  for (std::size_t box = 0; box < boxes_; ++box) count += words_in(box);
  return count;
}

void Mail::send(const std::function<void(std::span<const Word>, std::size_t)>& sort) {
  if (out_.size() == 1) return;
  for (std::size_t rank = 0; rank < out_.size(); ++rank) {
    out_[rank].clear();
    read(boxes_ + rank, [&](std::span<const Word> words) { out_[rank].append(words); });
    clear(boxes_ + rank);
  }
  crew_.cluster.exchange(out_, in_);
  crew_.workers.run(in_.size(), [&](std::size_t rank, std::size_t worker) {
    sort({in_[rank].data(), in_[rank].size()}, worker);
  });
}

}  // namespace zermelo::bulk
