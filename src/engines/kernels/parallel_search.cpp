#include "engines/kernels/parallel_search.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "base/text.hpp"

namespace zermelo::kernel {
namespace {

constexpr std::uint64_t kFirstBuckets = 1 << 12;
constexpr std::uint64_t kBucketsInAPiece = 1 << 15;
constexpr std::uint64_t kWorkBeforeThreads = 1 << 14;
constexpr std::uint64_t kSmallTable = 32 << 20;
constexpr std::uint64_t kLargeTable = 2ULL << 30;

bool shows_nothing_until_the_end(const lang::Program& rules) {
  bool scores = false;
  for (const lang::Function& move : rules.moves)
    lang::walk(move.body, [&](const lang::Stmt& stmt) { scores = scores || stmt.is(lang::Stmt::Kind::Score); });
  return !scores && (rules.scoring || rules.endings.empty());
}

}  // namespace

/// A run of the threads, until one has the answer, the work is used up or the table or the ordering is to change.
struct ParallelSearch::Round {
  zr::Probe probe;
  std::uint64_t most_work;
  std::uint64_t most_added = UINT64_MAX;
  std::uint64_t most_positions = UINT64_MAX;
  std::size_t key_words = 0;
  const SearchCheckpoint* checkpoint = nullptr;
  std::atomic<bool> is_over = false;
  std::atomic<std::uint64_t> positions = 0;
  std::atomic<std::uint64_t> work = 0;
  std::atomic<std::uint64_t> added = 0;
  std::mutex deciding = {};
  Result result = {zr::Probe::Status::Stopped, 0};
};

ParallelSearch::ParallelSearch(ModuleSpec spec, const Traits& traits, bool uses_symmetry, const char* name)
    : spec_(std::move(spec)),
      budget_(spec_.budget),
      uses_symmetry_(uses_symmetry),
      name_(name),
      tuner_(traits, shows_nothing_until_the_end(spec_.source)),
      workers_(budget_),
      table_(budget_),
      busy_(budget_, zr::kBusyMarks) {
  start_threads(1);
  table_.grow(kFirstBuckets * module().bucket_bytes);
  buckets_ = kFirstBuckets;
  grow_at_ = buckets_ * module().entries_per_bucket / 2;
}

std::size_t ParallelSearch::start_threads(std::size_t wanted) {
  while (threads_.size() < wanted && (threads_.empty() || 8 * module().memory_bytes < budget_.memory_left())) {
    auto thread = std::make_unique<Thread>(spec_);
    thread->memory.grow(module().memory_bytes);
    threads_.push_back(std::move(thread));
  }
  return std::min(wanted, threads_.size());
}

/// A small table is quick to grow, and a large one loses little by being full, since it keeps what took most work.
void ParallelSearch::grow_table() {
  const std::uint64_t bytes = buckets_ * module().bucket_bytes;
  const std::uint64_t factor = bytes < kSmallTable && 8 * bytes < budget_.memory_left() ? 4 : 2;
  grow_at_ = UINT64_MAX;
  if ((factor - 1) * bytes > budget_.memory_left() / 4 * 3) return;
  try {
    table_.grow(factor * bytes);
  } catch (const Error& error) {
    if (!budget_.is_out_of_memory(error)) throw;
    return;
  }
  // An entry that a stop leaves in its old bucket is not found, and does no harm.
  const std::uint64_t piece = std::min(buckets_, kBucketsInAPiece);
  const std::uint64_t pieces = buckets_ / piece;
  buckets_ *= factor;
  const std::uint64_t entries = buckets_ * module().entries_per_bucket;
  grow_at_ = added_ + (factor * bytes < kLargeTable ? entries : 8 * entries);
  workers_.run(pieces, [&](std::size_t index, std::size_t /*worker*/) {
    module().spread(table_.data(), index * piece, (index + 1) * piece, pieces * piece, buckets_);
  });
}

void ParallelSearch::resume_from(SearchCheckpoint& checkpoint, const std::string& layout) {
  const std::string full_layout = fmt::format("{} {}", layout, module().record_words);
  std::uint64_t entries = 0;
  checkpoint.load(full_layout, [&](std::span<const Word> words) { entries += words.size() / module().record_words; });
  while (grow_at_ != UINT64_MAX && buckets_ * module().entries_per_bucket < 4 * entries) grow_table();
  checkpoint.load(full_layout, [&](std::span<const Word> words) {
    budget_.poll();
    module().restore({.buckets = table_.data(), .bucket_mask = buckets_ - 1}, words.data(),
                     words.data() + words.size());
  });
  if (entries > 0 && budget_.explanation() != nullptr)
    budget_.explanation()->add_choice(
        fmt::format("the search resumed from {} of the checkpoint", counted(entries, "result")));
  checkpoint_ = &checkpoint;
  layout_ = full_layout;
}

void ParallelSearch::save() {
  if (checkpoint_ == nullptr) return;
  positions_when_saved_ = positions_;
  checkpoint_->save(layout_, [&](const SearchCheckpoint::Visit& visit) {
    const std::uint64_t piece = std::min(buckets_, kBucketsInAPiece);
    std::vector<Word> records(piece * module().entries_per_bucket * module().record_words);
    for (std::uint64_t first = 0; first < buckets_; first += piece)
      visit({records.data(), module().collect(table_.data(), first, first + piece, records.data())});
  });
}

void ParallelSearch::take_part(Round& round, Thread& thread) {
  struct Part : zr::Probe {
    Round* round;
    Budget* budget;
    OrderingTuner* tuner;
  };
  Part part{round.probe, &round, &budget_, &tuner_};
  part.memory = thread.memory.data();
  part.poll = [](zr::Probe& probe, zr::u64 positions, zr::u64 moves, zr::u64 added) {
    const Part& self = static_cast<Part&>(probe);
    self.budget->advance(positions);
    const bool is_due = (self.round->positions += positions) > self.round->most_positions;
    const bool is_spent = (self.round->work += positions + moves / 2) > self.round->most_work;
    const bool is_full = (self.round->added += added) > self.round->most_added;
    self.budget->poll();
    const bool must_save = self.round->checkpoint != nullptr && self.round->checkpoint->is_due();
    return is_spent || is_full || is_due || must_save || self.round->is_over;
  };
  part.sample = [](zr::Probe& probe, const zr::u64* position, int goal, int depth) {
    const Part& self = static_cast<Part&>(probe);
    self.tuner->offer({{position, position + self.round->key_words}, goal, depth});
  };
  try {
    if (!round.is_over) thread.instance.call(&zr::SearchModule::test, part);
  } catch (...) {
    round.is_over = true;
    throw;
  }
  round.is_over = true;
  const std::scoped_lock lock(round.deciding);
  if (round.result.status == zr::Probe::Status::Stopped) round.result = {part.status, part.bound};
}

std::uint64_t ParallelSearch::positions_until_tuning() const {
  return module().takes_ordering ? tuner_.due_at() - std::min(tuner_.due_at(), positions_) : UINT64_MAX;
}

void ParallelSearch::tune_ordering() {
  const std::uint64_t buckets = std::bit_ceil(4 * tuner_.sample_size());
  const std::uint64_t bytes = buckets * module().bucket_bytes;
  Block table(budget_);
  table.grow(std::max(bytes, kFirstBuckets * module().bucket_bytes));  // a block that large is aligned to a page
  tuner_.tune([&](const zr::Ordering& ordering, const OrderingTuner::Sample& sample, std::uint64_t most) {
    std::memset(table.data(), 0, bytes);
    Round round{{.position = sample.position.data(),
                 .goal = sample.goal,
                 .depth = sample.depth,
                 .buckets = table.data(),
                 .bucket_mask = buckets - 1,
                 .ordering = ordering,
                 .sample_size = UINT64_MAX},
                most};
    take_part(round, *threads_[0]);
    return round.work + 1;
  });
}

ParallelSearch::Result ParallelSearch::test(const std::vector<Word>& position, int goal, Meter& meter) {
  for (std::uint64_t work = 0;;) {
    if (added_ >= grow_at_) grow_table();
    if (positions_until_tuning() == 0) tune_ordering();
    const bool has_just_begun = work < kWorkBeforeThreads;
    const std::size_t threads = start_threads(has_just_begun ? 1 : workers_.count());
    if (threads > 1) std::ranges::fill(busy_, 0);
    Round round{{.position = position.data(),
                 .goal = goal,
                 .buckets = table_.data(),
                 .bucket_mask = buckets_ - 1,
                 .busy = threads > 1 ? busy_.data() : nullptr,
                 .uses_symmetry = uses_symmetry_,
                 .ordering = tuner_.ordering(),
                 .sample_size = tuner_.sample_size(),
                 .status = zr::Probe::Status::Stopped},
                has_just_begun ? std::min(meter.left(), kWorkBeforeThreads) : meter.left(),
                grow_at_ - std::min(added_, grow_at_),
                positions_until_tuning(),
                position.size(),
                checkpoint_};
    const auto account = [&] {
      positions_ += round.positions;
      added_ += round.added;
      work += round.work;
    };
    try {
      workers_.run(threads, [&](std::size_t piece, std::size_t /*worker*/) { take_part(round, *threads_[piece]); });
    } catch (...) {
      account();
      save();
      throw;
    }
    account();
    // An answer is saved if that costs less than finding it did.
    const bool is_worth_saving =
        round.result.status == zr::Probe::Status::Decided && positions_ - positions_when_saved_ >= buckets_;
    if (is_worth_saving || (checkpoint_ != nullptr && checkpoint_->is_due())) save();
    if (round.result.status == zr::Probe::Status::Stopped) {
      meter.spend(round.work);
      continue;
    }
    meter.spend(std::min<std::uint64_t>(round.work, meter.left()));
    return round.result;
  }
}

zr::ScoreRange ParallelSearch::bounds(const std::vector<Word>& position) {
  zr::Probe probe{.position = position.data(), .memory = threads_[0]->memory.data()};
  return threads_[0]->instance.call(&zr::SearchModule::bounds, probe);
}

}  // namespace zermelo::kernel
