#include "engines/bulk/discovery.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/platform/machine.hpp"
#include "base/text.hpp"
#include "engines/bulk/key_set.hpp"
#include "engines/bulk/shard_queues.hpp"

namespace zermelo::bulk {
namespace {

using Stage = TierFiles::Stage;

constexpr std::size_t kPiecesForEachShard = 8;
constexpr std::size_t kBatchesInAPiece = 8;
constexpr unsigned kRecentBits = 15;
constexpr unsigned kNeighbourBits = 16;

class Discovery {
 public:
  Discovery(Context& context, TierFiles& files)
      : context_(context),
        files_(files),
        updates_(context, context.shards),
        pending_(context.shards),
        reached_(context.workers.count()),
        recent_(context.workers.count(), std::vector<Word>(1 << kRecentBits)) {}

  TierGraph run() {
    context_.for_each_root(
        [&](std::span<const Word> keys, std::size_t worker) { post(keys, count_keys(keys), worker); },
        [&] { deliver(); });
    std::set<TierId> awaited;
    for (const TierId tier : take_reached()) awaited.insert(tier);
    while (!awaited.empty()) {
      tier_ = *awaited.begin();
      awaited.erase(awaited.begin());
      std::optional<std::vector<TierId>> successors = files_.look_for(Stage::Found, tier_);
      if (successors) resume(*successors);
      if (!successors) successors = expand_tier();
      for (auto& tiers : pending_) tiers.erase(tier_);
      awaited.insert(std::ranges::upper_bound(*successors, tier_), successors->end());
      graph_[tier_] = std::move(*successors);
    }
    return std::move(graph_);
  }

 private:
  /// A message is a tier and a key.
  void post(std::span<const Word> keys, std::size_t count, std::size_t worker) {
    if (count == keys.size()) count = (keys = without_recent(keys, worker)).size();
    const TierId* tier = context_.tiers_of(keys.data(), count, worker);
    ShardQueues::Outbox* outboxes = updates_.outboxes(worker);
    const std::uint64_t processes = context_.cluster.size();
    const std::uint64_t process = context_.cluster.process();
    TierId last = kNoTier;
    for (const KeyView key : KeyRun(keys)) {
      if (*tier != last) reached_[worker].insert(last = *tier);
      if (last < tier_) context_.blame(context_.tiering.blame(tier_, last));
      const std::uint64_t owner = processes == 1 ? 0 : owner_by_hash(hash_of(key), processes);
      put(outboxes[owner == process ? shard_of(key) : updates_.queue_count() + owner], *tier++, key);
    }
  }

  /// Most children are repeats, and many come soon after the first. Dropping those here spares two misses in the cache
  /// each.
  std::span<const Word> without_recent(std::span<const Word> keys, std::size_t worker) {
    Buffer<Word>& fresh = context_.threads[worker].numbers;
    fresh.resize(keys.size() + 1);
    Word* const recent = recent_[worker].data();
    Word* out = fresh.data();
    for (const Word key : keys) {
      *out = key;
      out += std::exchange(recent[key * 0x9E3779B97F4A7C15 >> (64 - kRecentBits)], ~key) == ~key ? 0 : 1;
    }
    return {fresh.data(), out};
  }

  /// Neighbouring keys share a shard, so that one thread meets their common children.
  std::size_t shard_of(KeyView key) const {
    return (key.is_short() ? mix(key.head() >> kNeighbourBits) : hash_of(key) << 8) >> 40 & (context_.shards - 1);
  }

  void put(ShardQueues::Outbox& outbox, TierId tier, KeyView key) {
    Word* out = outbox.room_for(1 + key.size(), updates_);
    out[0] = tier;
    out[1] = key.head();
    if (!key.is_short()) std::ranges::copy(key.words(), out + 1);
  }

  void deliver() {
    updates_.send([&](std::span<const Word> words, std::size_t worker) {
      for (const Word* at = words.data(); at != words.data() + words.size(); at += 1 + zr::key_length(at[1])) {
        put(updates_.outboxes(worker)[shard_of(KeyView(at + 1))], *at, KeyView(at + 1));
      }
    });
    context_.check_tiering();
    context_.for_each_shard(updates_.words(), [&](std::size_t shard, std::size_t) {
      updates_.read(shard, [&](std::span<const Word> words) { insert(words, pending_[shard]); });
      updates_.clear(shard);
    });
  }

  KeySet& set_of(std::map<TierId, KeySet>& tiers, TierId tier) const {
    const auto found = tiers.find(tier);
    return found != tiers.end() ? found->second : tiers.emplace(tier, KeyList(context_.budget)).first->second;
  }

  void insert(std::span<const Word> words, std::map<TierId, KeySet>& tiers) const {
    struct Arrival {
      KeySet* set;
      const Word* key;
      std::uint64_t hash;
    };
    constexpr std::size_t kTogether = 128;
    std::array<Arrival, kTogether> arrivals;
    for (const Word *at = words.data(), *const end = at + words.size(); at != end;) {
      std::size_t count = 0;
      KeySet* set = nullptr;
      for (TierId last = kNoTier; at != end && count < kTogether; at += 1 + zr::key_length(at[1])) {
        if (*at != last) {
          set = &set_of(tiers, last = *at);
          set->reserve(std::max(set->keys().size() + kTogether, last == tier_ ? 0 : expected_size_));
        }
        arrivals[count] = {set, at + 1, hash_of(KeyView(at + 1))};
        set->prefetch_slot(arrivals[count++].hash);
      }
      for (const Arrival& arrival : std::span(arrivals.data(), count)) {
        if (const std::uint32_t number = arrival.set->likely(arrival.hash); number != KeySet::kAbsent)
          __builtin_prefetch(arrival.set->keys()[number].begin());
      }
      for (const Arrival& arrival : std::span(arrivals.data(), count))
        arrival.set->insert(KeyView(arrival.key), arrival.hash);
    }
  }

  std::vector<TierId> take_reached() {
    std::vector<TierId> tiers;
    for (std::set<TierId>& some : reached_) tiers.insert(tiers.end(), some.begin(), some.end());
    tiers = context_.cluster.gather(tiers);
    for (std::set<TierId>& some : reached_) some.clear();
    const std::set<TierId> distinct(tiers.begin(), tiers.end());
    return {distinct.begin(), distinct.end()};
  }

  struct Piece {
    const KeyList& keys;
    std::size_t first;
    std::size_t end;
  };

  void expand(const Piece& piece, std::size_t worker) {
    ThreadState& state = context_.threads[worker];
    for (std::size_t at = piece.first; at < piece.end; at += context_.batch_size) {
      state.batch.expand(state.canonical.game(), piece.keys[at].begin(), std::min(context_.batch_size, piece.end - at));
      post(state.batch.children, state.batch.child_count, worker);
    }
    context_.budget.advance(piece.end - piece.first);
    context_.budget.explain("whole-game solving by tiers, in hash tables", piece.end - piece.first);
  }

  /// Until no process has a key of this tier that is not expanded. Returns how many each shard had at first.
  std::vector<std::size_t> expand_pending() {
    recent_.assign(context_.workers.count(),
                   std::vector<Word>(1 << kRecentBits));  // a repeat from another tier still links it
    std::vector<std::size_t> at_first(context_.shards);
    std::vector<std::size_t> done(context_.shards);
    for (std::size_t shard = 0; shard < context_.shards; ++shard)
      at_first[shard] = set_of(pending_[shard], tier_).keys().size();
    // Neighbouring keys have the same children, which then find each other in the cache.
    context_.for_each_shard(at_first[0],
                            [&](std::size_t shard, std::size_t) { set_of(pending_[shard], tier_).edit().sort(); });
    expected_size_ = is_chain_ ? std::min(2 * at_first[0], at_first[0] * at_first[0] / (last_size_ + 1) * 9 / 8) : 0;
    last_size_ = at_first[0];
    for (std::vector<Piece> pieces;; pieces.clear()) {
      for (std::size_t shard = 0; shard < context_.shards; ++shard) {
        const KeyList& keys = set_of(pending_[shard], tier_).keys();
        for (std::size_t i = 0; i < kPiecesForEachShard && done[shard] < keys.size(); ++i) {
          pieces.push_back(
              {keys, done[shard], std::min(done[shard] + kBatchesInAPiece * context_.batch_size, keys.size())});
          done[shard] = pieces.back().end;
        }
      }
      if (!context_.cluster.any(!pieces.empty())) return at_first;
      context_.workers.run(pieces.size(),
                           [&](std::size_t piece, std::size_t worker) { expand(pieces[piece], worker); });
      deliver();
    }
  }

  std::vector<TierId> expand_tier() {
    const std::vector<std::size_t> at_first = expand_pending();
    std::vector<KeyList> lists;
    for (auto& tiers : pending_) lists.push_back(std::move(set_of(tiers, tier_).edit()));
    context_.for_each_shard(lists[0].size(), [&](std::size_t shard, std::size_t) {
      if (lists[shard].size() > at_first[shard]) lists[shard].sort();
    });
    for (std::size_t half = lists.size() / 2; half > 0; half /= 2) {
      for (std::size_t i = 0; i < half; ++i)
        lists[i] =
            KeyList::merged(lists[i], std::exchange(lists[i + half], KeyList(context_.budget)), context_.workers);
    }
    std::vector<TierId> successors = take_reached();
    is_chain_ = successors.size() == 1 && successors[0] != tier_;
    const KeyList& keys = lists[0];
    files_.save(
        Stage::Found, tier_, keys.size(),
        [&](std::size_t first, std::size_t end, Entries& out, std::size_t) {
          for (std::size_t i = first; i < end; ++i) out.push_back(keys[i], 0);
        },
        successors);
    check_growth(keys);
    return successors;
  }

  /// An earlier run has this tier. It is expanded again only if that run had not finished with its successors.
  void resume(const std::vector<TierId>& successors) {
    if (std::ranges::all_of(successors, [&](TierId tier) { return files_.look_for(Stage::Found, tier).has_value(); }))
      return;
    for (auto& tiers : pending_) tiers.erase(tier_);
    files_.load(Stage::Found, tier_, [&](std::size_t, const Entries& entries) {
      for (std::size_t i = 0; i < entries.size(); ++i)
        set_of(pending_[shard_of(entries.keys[i])], tier_).edit().push_back(entries.keys[i]);
    });
    expand_pending();
    take_reached();
  }

  /// While each tier leads only to the next, their sizes follow a smooth curve. Refuses if it is bound for far beyond
  /// memory.
  void check_growth(const KeyList& keys) {
    constexpr double kSteadyFrom = 200'000;
    constexpr double kMargin = 8;
    if (!is_chain_) log_sizes_.clear();
    log_sizes_.push_back(std::log(static_cast<double>(keys.size()) + 1));
    if (log_sizes_.size() < 5 || static_cast<double>(keys.size()) < kSteadyFrom) return;
    const auto back = log_sizes_.rbegin();
    double growth = (back[0] - back[2]) / 2;  // over two tiers, since the players may differ
    const double slowing = std::min(0.0, (growth - (back[2] - back[4]) / 2) / 2);
    double peak = back[0];
    for (std::size_t left = context_.tiering.tiers_after(tier_); left > 0 && (growth += slowing) > 0; --left)
      peak += growth;
    const double bytes =
        std::exp(peak) * 2 *
        (8.0 * static_cast<double>(keys.words(0, keys.size()).size()) / static_cast<double>(keys.size()) + 8);
    if (bytes < kMargin * static_cast<double>(context_.budget.memory_limit())) return;
    throw too_large_for_memory(
        bytes,
        fmt::format("its layers have reached {} positions, and by their growth will reach {:.1e}",
                    with_commas(keys.size()), std::exp(peak)),
        context_.budget);
  }

  Context& context_;
  TierFiles& files_;
  ShardQueues updates_;
  std::vector<std::map<TierId, KeySet>> pending_;  // by shard
  std::vector<std::set<TierId>> reached_;          // by worker
  std::vector<std::vector<Word>> recent_;          // by worker: short keys, inverted, by hash
  TierId tier_ = 0;
  std::size_t expected_size_ = 0;  // of a shard of the next tier
  std::size_t last_size_ = 0;
  bool is_chain_ = false;
  std::vector<double> log_sizes_;
  TierGraph graph_;
};

}  // namespace

TierGraph discover_by_hashing(Context& context, TierFiles& files) { return Discovery(context, files).run(); }

}  // namespace zermelo::bulk
