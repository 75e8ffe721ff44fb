#include <bitset>
#include <cstring>

#include "base/sorting.hpp"
#include "engines/bulk/shard_queues.hpp"
#include "engines/bulk/store.hpp"
#include "engines/game/digit_numbering.hpp"

namespace zermelo::bulk {
namespace {

constexpr unsigned kStripeBits = 12;  // ranks are shared out to processes, and then to shards, in stripes
constexpr std::uint64_t kStripe = 1 << kStripeBits;
constexpr std::size_t kAhead = 24;

/// A bit for each of 64 bytes that equals `byte`.
std::uint64_t equal_bytes(const std::uint8_t* bytes, std::uint8_t byte) {
  constexpr std::uint64_t kLow = 0x7F7F7F7F7F7F7F7F;
  std::uint64_t bits = 0;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < 64; at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes + at, sizeof word);
    word ^= byte * 0x0101010101010101U;
    bits |= ~(((word & kLow) + kLow) | word | kLow) * 0x0002040810204081 >> 56 << at;
  }
  return bits;
}

/// Says which process holds a rank, and where. It multiplies instead of dividing, which is exact for any array that
/// fits in memory.
class Partitioner {
 public:
  explicit Partitioner(std::uint64_t processes) : processes_(processes), inverse_((zr::kLongKey - 1) / processes + 1) {}

  std::uint64_t owner_of(std::uint64_t rank) const { return (rank >> kStripeBits) - round_of(rank) * processes_; }
  std::uint64_t place_of(std::uint64_t rank) const { return round_of(rank) << kStripeBits | rank % kStripe; }
  std::uint64_t rank_at(std::uint64_t place, std::uint64_t process) const {
    return (place / kStripe * processes_ + process) * kStripe + place % kStripe;
  }

 private:
  std::uint64_t round_of(std::uint64_t rank) const {
    return static_cast<std::uint64_t>(zr::u128{rank >> kStripeBits << 1} * inverse_ >> 64);
  }

  std::uint64_t processes_;
  std::uint64_t inverse_;  // 2^63 / processes, rounded up
};

class DenseStore : public Store {
 public:
  explicit DenseStore(Context& context)
      : context_(context),
        numbering_(context.job.rules.digits()),
        processes_(context.cluster.size()),
        process_(context.cluster.process()),
        partitioner_(processes_),
        size_((numbering_.count() / kStripe / processes_ + 1) * kStripe),
        tags_(context.budget, size_),
        has_copies_(processes_ > 1 && kBytesForEachRank * static_cast<double>(size_ * processes_) <
                                          static_cast<double>(context.cluster.min(context.budget.memory_left())) / 16),
        own_(has_copies_ ? process_ * size_ : 0),
        blocks_(context.budget, (has_copies_ ? processes_ : 1) * size_ / 64),
        values_(context.budget, 64 * blocks_.size()),
        stripe_tags_(size_ / kStripe),
        open_(context.budget, 0) {}

  std::vector<TierId> discover() override {
    ShardQueues updates(context_, context_.shards);
    std::vector<Buffer<Word>> fresh;
    while (fresh.size() < context_.shards) fresh.emplace_back(context_.budget);
    const auto post = [&](std::span<const Word> keys, std::size_t worker) { post_unseen(keys, updates, worker); };
    const auto deliver = [&] {
      updates.send(post);
      context_.for_each_shard(updates.words(), [&](std::size_t shard, std::size_t worker) {
        updates.read(shard, [&](std::span<const Word> keys) { tag_unseen(keys, fresh[shard], worker); });
        updates.clear(shard);
        if (context_.job.all) fresh[shard].clear();
      });
      context_.check_tiering();
    };
    context_.for_each_root(post, deliver);
    for (std::vector<std::span<const Word>> pieces;; pieces.clear()) {
      for (Buffer<Word>& keys : fresh) {
        for (std::size_t i = 0; i < 32 && !keys.empty(); ++i) {
          pieces.emplace_back(keys.end() - std::min(keys.size(), context_.batch_size), keys.end());
          keys.set_size(keys.size() - pieces.back().size());
        }
      }
      if (!context_.cluster.any(!pieces.empty())) break;
      context_.workers.run(pieces.size(), [&](std::size_t piece, std::size_t worker) {
        ThreadState& state = context_.threads[worker];
        state.batch.expand(state.canonical.game(), pieces[piece].data(), pieces[piece].size());
        post(state.batch.children, worker);
      });
      deliver();
    }
    std::vector<TierId> tiers = context_.cluster.gather(tiers_);
    sort_distinct(tiers);
    return tiers;
  }

  void route(const Word* keys, std::size_t count, Word* routes) const override {
    numbering_.rank(keys, count, routes);
    const Partitioner dealer = partitioner_;
    for (std::size_t i = 0; i < count; ++i)
      routes[i] = dealer.place_of(routes[i]) << kOwnerBits | dealer.owner_of(routes[i]);
  }
  bool finds_by_route() const override { return true; }

  Column& open(TierId tier) override {
    tier_ = tier;
    const auto tag = static_cast<std::size_t>(std::ranges::find(tiers_, tier) - tiers_.begin()) + 1;
    stripe_starts_.assign(stripe_tags_.size() + 1, 0);
    for_each_stripe([&](std::size_t stripe) {
      if (tag > tiers_.size() || !stripe_tags_[stripe][tag]) return;
      for (std::size_t block = stripe * kStripe / 64; block < (stripe + 1) * kStripe / 64; ++block) {
        own_blocks()[block].members = equal_bytes(&tags_[64 * block], static_cast<std::uint8_t>(tag));
        stripe_starts_[stripe + 1] += static_cast<std::uint64_t>(std::popcount(own_blocks()[block].members));
      }
    });
    std::partial_sum(stripe_starts_.begin(), stripe_starts_.end(), stripe_starts_.begin());
    check_tier_size(stripe_starts_.back());
    for_each_open_block(
        [&](std::size_t block, std::uint64_t index) { own_blocks()[block].first = static_cast<std::uint32_t>(index); });
    if (has_copies_) copy_open_blocks();
    return open_ = Column(context_.budget, stripe_starts_.back());
  }

  void append_keys(std::span<const std::uint32_t> indices, Buffer<Word>& keys) const override {
    std::size_t stripe = 0;
    std::size_t block = 0;
    std::uint64_t rest = 0;  // the block's members from number `next` on
    std::uint64_t next = UINT64_MAX;
    for (const std::uint32_t index : indices) {
      if (index < next || index >= stripe_starts_[stripe + 1]) {
        stripe = static_cast<std::size_t>(std::ranges::upper_bound(stripe_starts_, index) - stripe_starts_.begin()) - 1;
        block = stripe * kStripe / 64;
        rest = own_blocks()[block].members;
        next = own_blocks()[block].first;
      }
      for (; index >= next + static_cast<std::uint64_t>(std::popcount(rest)); next = own_blocks()[block].first)
        rest = own_blocks()[++block].members;
      for (; next < index; ++next) rest &= rest - 1;
      const std::uint64_t place = 64 * block + static_cast<std::uint64_t>(std::countr_zero(rest));
      keys.push_back(key_at(place));
    }
  }

  void find(const Word* keys, std::size_t count, bool refer, Code* codes, std::size_t worker) override {
    const std::uint64_t* places = processes_ == 1 ? ranks_of(keys, count, worker) : places_in(keys, count, worker);
    find_at(places, count, codes, worker);
    for (std::size_t i = 0; !refer && i < count; ++i)
      codes[i] = codes[i] >= kReference ? open_.get(codes[i] - kReference) : codes[i];
  }

  bool has_copies() const override { return has_copies_; }

  void find_in_copies(const Word* keys, std::size_t count, bool refer, Code* codes, std::size_t worker) override {
    std::uint64_t* const places = ranks_of(keys, count, worker);
    const Partitioner dealer = partitioner_;
    for (std::size_t i = 0; i < count; ++i) places[i] = dealer.owner_of(places[i]) * size_ + dealer.place_of(places[i]);
    find_at(places, count, codes, worker, zr::bit_width(processes_ - 1));
    for (std::size_t i = 0; !refer && i < count; ++i) codes[i] = codes[i] >= kReference ? kUnseen : codes[i];
  }

  void close() override {
    for_each_open_block([&](std::size_t block, std::uint64_t index) {
      for (std::uint64_t& rest = own_blocks()[block].members; rest != 0; rest &= rest - 1)
        values_.set(own_ + 64 * block + static_cast<std::size_t>(std::countr_zero(rest)), open_.get(index++));
    });
    if (has_copies_) copy_open_values();
    open_ = Column(context_.budget, 0);
    values_.tidy();
  }

  std::optional<std::uint64_t> look_up(KeyView key) override {
    const Code code = values_.get(own_ + *places_of(key.begin(), 1, 0));
    return code == kUnseen ? std::nullopt : std::optional(context_.encoding.algebra().stored(code));
  }

 private:
  /// Which of 64 places are in the open tier, and the index of the first.
  struct RankBlock {
    std::uint64_t members;
    std::uint32_t first;
    std::uint32_t owner;  // only if there are copies
  };

  RankBlock* own_blocks() const { return blocks_.data() + own_ / 64; }

  /// A position of the open tier gets a reference, with its owner in the lowest `owner_bits`.
  void find_at(const std::uint64_t* places, std::size_t count, Code* codes, std::size_t worker,
               unsigned owner_bits = 0) {
    const RankBlock* const blocks = blocks_.data();
    bool is_missing = false;
    for (std::size_t i = 0; i < count; ++i) {
      values_.prefetch(places[i + kAhead]);
      __builtin_prefetch(&blocks[places[i + kAhead] / 64]);
      const RankBlock& block = blocks[places[i] / 64];
      const std::uint64_t up_to = block.members << (63 - places[i] % 64);
      const std::uint64_t index = block.first + static_cast<std::uint64_t>(std::popcount(up_to)) - 1;
      const Code reference = kReference | index << owner_bits | (block.owner & zr::low_bits(owner_bits));
      const Code is_open = 0 - (up_to >> 63);  // a mask, since a branch here would be a coin's toss
      codes[i] = values_.get(places[i]) | (reference & is_open);
      is_missing |= codes[i] == kUnseen;
    }
    for (std::size_t i = 0; is_missing && i < count; ++i) {
      if (codes[i] != kUnseen) continue;
      const Word key = has_copies_ ? numbering_.unrank(partitioner_.rank_at(places[i] % size_, places[i] / size_))
                                   : key_at(places[i]);
      context_.blame(context_.tiering.blame(tier_, *context_.tiers_of(&key, 1, worker)));
      codes[i] = context_.encoding.algebra().code_of(1);  // any value will do until the work is dropped
    }
  }

  /// Sends the same words to every other process, and gives what each of them sent.
  std::vector<Buffer<Word>> swap_with_all(Buffer<Word> words) {
    std::vector<Buffer<Word>> out;
    std::vector<Buffer<Word>> in;
    for (std::size_t process = 0; process < processes_; ++process) {
      out.emplace_back(context_.budget).append({words.data(), process == process_ ? 0 : words.size()});
      in.emplace_back(context_.budget);
    }
    words.release();
    context_.cluster.exchange(out, in);
    return in;
  }

  void copy_open_blocks() {
    Buffer<Word> own(context_.budget);
    for (std::size_t stripe = 0; stripe < stripe_tags_.size(); ++stripe) {
      for (std::size_t block = stripe * kStripe / 64;
           stripe_starts_[stripe] < stripe_starts_[stripe + 1] && block < (stripe + 1) * kStripe / 64; ++block) {
        RankBlock& held = own_blocks()[block];
        held.owner = static_cast<std::uint32_t>(process_);
        if (held.members != 0) own.append(std::array<Word, 3>{own_ / 64 + block, held.members, Word{held.first}});
      }
    }
    copied_blocks_ = swap_with_all(std::move(own));
    for (std::uint32_t owner = 0; owner < processes_; ++owner) {
      for (const Word* at = copied_blocks_[owner].begin(); at != copied_blocks_[owner].end(); at += 3)
        blocks_[at[0]] = {at[1], static_cast<std::uint32_t>(at[2]), owner};
    }
  }

  void copy_open_values() {
    Buffer<Word> own(context_.budget, open_.size());
    for (std::size_t index = 0; index < own.size(); ++index) own[index] = open_.get(index);
    const std::vector<Buffer<Word>> codes = swap_with_all(std::move(own));
    context_.workers.run(processes_, [&](std::size_t owner, std::size_t) {
      const Word* code = codes[owner].data();
      for (const Word* at = copied_blocks_[owner].begin(); at != copied_blocks_[owner].end(); at += 3) {
        for (std::uint64_t& rest = blocks_[*at].members; rest != 0; rest &= rest - 1)
          values_.set(64 * *at + static_cast<std::size_t>(std::countr_zero(rest)), *code++);
      }
    });
  }

  Word key_at(std::uint64_t place) const { return numbering_.unrank(partitioner_.rank_at(place, process_)); }

  /// Followed by kAhead zeros.
  std::uint64_t* ranks_of(const Word* keys, std::size_t count, std::size_t worker) const {
    Buffer<std::uint64_t>& ranks = context_.threads[worker].numbers;
    ranks.resize(count + kAhead);
    numbering_.rank(keys, count, ranks.data());
    std::fill_n(ranks.data() + count, kAhead, 0);
    return ranks.data();
  }

  const std::uint64_t* places_of(const Word* keys, std::size_t count, std::size_t worker) const {
    std::uint64_t* places = ranks_of(keys, count, worker);
    for (std::size_t i = 0; processes_ > 1 && i < count; ++i) places[i] = partitioner_.place_of(places[i]);
    return places;
  }

  const std::uint64_t* places_in(const Word* routes, std::size_t count, std::size_t worker) const {
    Buffer<std::uint64_t>& places = context_.threads[worker].numbers;
    places.resize(count + kAhead);
    std::fill_n(std::transform(routes, routes + count, places.data(),
                               [own = own_](Word route) { return own + (route >> kOwnerBits); }),
                kAhead, 0);
    return places.data();
  }

  void post_unseen(std::span<const Word> keys, ShardQueues& updates, std::size_t worker) const {
    const std::uint64_t* ranks = ranks_of(keys.data(), keys.size(), worker);
    ShardQueues::Outbox* outboxes = updates.outboxes(worker);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const bool is_alone = processes_ == 1;
      __builtin_prefetch(&tags_[is_alone ? ranks[i + kAhead] : partitioner_.place_of(ranks[i + kAhead])]);
      const std::uint64_t place = is_alone ? ranks[i] : partitioner_.place_of(ranks[i]);
      if (!is_alone && partitioner_.owner_of(ranks[i]) != process_) {
        *outboxes[updates.queue_count() + partitioner_.owner_of(ranks[i])].room_for(1, updates) = keys[i];
      } else if (tags_[place] == 0) {
        *outboxes[mix(place >> kStripeBits) >> 40 & (context_.shards - 1)].room_for(1, updates) = keys[i];
      }
    }
  }

  void tag_unseen(std::span<const Word> keys, Buffer<Word>& fresh, std::size_t worker) {
    const std::uint64_t* places = places_of(keys.data(), keys.size(), worker);
    const TierId* tiers = context_.tiers_of(keys.data(), keys.size(), worker);
    const std::size_t before = fresh.size();
    for (std::size_t i = 0; i < keys.size(); ++i) {
      __builtin_prefetch(&tags_[places[i + kAhead]]);
      if (tags_[places[i]] != 0) continue;
      tags_[places[i]] = tag_of(tiers[i]);
      stripe_tags_[places[i] >> kStripeBits].set(tags_[places[i]]);
      fresh.push_back(keys[i]);
    }
    context_.budget.advance(fresh.size() - before);
    context_.budget.explain("whole-game solving by tiers, in a flat array", fresh.size() - before);
  }

  std::uint8_t tag_of(TierId tier) {
    std::atomic<std::uint64_t>& known = known_tags_[mix(tier) >> 52];
    if (const std::uint64_t tag = known.load(std::memory_order_acquire); tag != 0 && tagged_[tag] == tier)
      return static_cast<std::uint8_t>(tag);
    const std::scoped_lock lock(tagging_);
    const auto tag = static_cast<std::size_t>(std::ranges::find(tiers_, tier) - tiers_.begin()) + 1;
    if (tag > kMostDenseTiers) {
      context_.blame(context_.tiering.blame(tier, tier));
      return 1;
    }
    if (tag > tiers_.size()) tiers_.push_back(tagged_[tag] = tier);
    known.store(tag, std::memory_order_release);
    return static_cast<std::uint8_t>(tag);
  }

  void for_each_stripe(const std::function<void(std::size_t)>& visit) {
    constexpr std::size_t kPiece = 64;
    context_.workers.run((stripe_tags_.size() + kPiece - 1) / kPiece, [&](std::size_t piece, std::size_t) {
      for (std::size_t stripe = piece * kPiece; stripe < std::min(stripe_tags_.size(), (piece + 1) * kPiece); ++stripe)
        visit(stripe);
    });
  }

  template <class Visit>
  void for_each_open_block(Visit visit) {
    for_each_stripe([&](std::size_t stripe) {
      std::uint64_t index = stripe_starts_[stripe];
      for (std::size_t block = stripe * kStripe / 64; index < stripe_starts_[stripe + 1]; ++block) {
        visit(block,
              std::exchange(index, index + static_cast<std::uint64_t>(std::popcount(own_blocks()[block].members))));
      }
    });
  }

  Context& context_;
  DigitNumbering numbering_;
  std::uint64_t processes_;
  std::uint64_t process_;
  Partitioner partitioner_;
  std::size_t size_;
  Buffer<std::uint8_t> tags_;  // of each place's tier; 0 if it is no position of the job
  bool has_copies_;
  std::size_t own_;  // where this process's places start in the next two
  Buffer<RankBlock> blocks_;
  Column values_;  // of the closed tiers
  std::vector<std::bitset<kMostDenseTiers + 1>> stripe_tags_;

  std::mutex tagging_;
  std::vector<TierId> tiers_;  // by tag, from 1
  std::array<TierId, kMostDenseTiers + 1> tagged_{};
  std::array<std::atomic<std::uint64_t>, 1 << 12> known_tags_{};

  TierId tier_ = 0;
  std::vector<std::uint64_t> stripe_starts_;
  Column open_;
  std::vector<Buffer<Word>> copied_blocks_;  // by owner: each open block's number, members and first index
};

}  // namespace

std::unique_ptr<Store> make_dense_store(Context& context) { return std::make_unique<DenseStore>(context); }

}  // namespace zermelo::bulk
