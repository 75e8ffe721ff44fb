#include "engines/bulk/discovery.hpp"
#include "engines/bulk/key_set.hpp"
#include "engines/bulk/store.hpp"

namespace zermelo::bulk {
namespace {

class HashedStore : public Store {
 public:
  HashedStore(Context& context, TierFiles& files) : context_(context), files_(files), prober_(context.budget) {}

  std::vector<TierId> discover() override {
    graph_ = discover_by_hashing(context_, files_);
    std::vector<TierId> tiers;
    for (const auto& [tier, successors] : graph_) {
      tiers.push_back(tier);
      for (const TierId successor : successors) first_user_.emplace(successor, tier);
    }
    return tiers;
  }

  void route(const Word* keys, std::size_t count, Word* routes) const override {
    const std::uint64_t processes = context_.cluster.size();
    for (std::size_t i = 0; i < count; ++i, keys += zr::key_length(*keys))
      routes[i] = owner_by_hash(hash_of(KeyView(keys)), processes);
  }

  Column& open(TierId tier) override {
    KeyList keys(context_.budget);
    files_.load(TierFiles::Stage::Found, tier, [&](std::size_t, const Entries& entries) { keys.append(entries.keys); });
    const std::size_t size = keys.size();
    open_ = &live_.emplace(tier, Tier{KeySet(std::move(keys)), Column(context_.budget, size)}).first->second;
    tier_ = tier;
    targets_.clear();
    for (const TierId target : graph_.at(tier)) {
      Tier& held = live_.at(target);
      held.set.reserve(held.values.size(), &context_.workers);
      targets_.emplace_back(target, &held);
    }
    return open_->values;
  }

  void append_keys(std::span<const std::uint32_t> indices, Buffer<Word>& keys) const override {
    if (!indices.empty() && indices.back() - indices.front() + std::size_t{1} == indices.size() &&
        std::ranges::is_sorted(indices)) {
      return keys.append(open_->set.keys().words(indices.front(), indices.back() + std::size_t{1}));
    }
    for (const std::uint32_t index : indices) keys.append(open_->set.keys()[index].words());
  }

  void find(const Word* keys, std::size_t count, bool refer, Code* codes, std::size_t worker) override {
    struct Wanted {
      const Tier* tier;
      const Word* key;
      std::uint64_t hash;
    };
    constexpr std::size_t kTogether = 128;
    std::array<Wanted, kTogether> wanted;
    const TierId* tiers = targets_.size() == 1 ? nullptr : context_.tiers_of(keys, count, worker);
    for (std::size_t first = 0; first < count; first += kTogether) {
      const std::span some(wanted.data(), std::min(kTogether, count - first));
      for (Wanted& one : some) {
        one = {tiers == nullptr ? targets_[0].second : target(*tiers++), keys, hash_of(KeyView(keys))};
        one.tier->set.prefetch_slot(one.hash);
        keys += zr::key_length(*keys);
      }
      for (const Wanted& one : some) {
        const std::uint32_t index = one.tier->set.likely(one.hash);
        __builtin_prefetch(one.tier->set.keys()[index].begin());
        one.tier->values.prefetch(index);
      }
      for (const Wanted& one : some) {
        const std::uint32_t index = one.tier->set.find(KeyView(one.key), one.hash);
        *codes++ = refer && one.tier == open_ ? kReference + index : one.tier->values.get(index);
      }
    }
  }

  void close() override {
    std::erase_if(live_, [&](const auto& entry) {
      return !first_user_.contains(entry.first) || first_user_.at(entry.first) >= tier_;
    });
  }

  std::optional<std::uint64_t> look_up(KeyView key) override {
    const TierId tier = *context_.tiers_of(key.begin(), 1, 0);
    if (!graph_.contains(tier)) return std::nullopt;
    const auto file = solved_
                          .try_emplace(tier, files_.path(TierFiles::Stage::Solved, tier, 0), EntryFile::Access::Reopen,
                                       context_.budget)
                          .first;
    return prober_.find(file->second, key);
  }

 private:
  struct Tier {
    KeySet set;
    Column values;
  };

  /// Discovery has seen every move, so the tier is among the targets and has the key.
  const Tier* target(TierId tier) const {
    return std::ranges::lower_bound(targets_, tier, {}, &std::pair<TierId, const Tier*>::first)->second;
  }

  Context& context_;
  TierFiles& files_;
  TierGraph graph_;
  std::map<TierId, TierId> first_user_;
  std::map<TierId, Tier> live_;
  TierId tier_ = 0;
  Tier* open_ = nullptr;
  std::vector<std::pair<TierId, const Tier*>> targets_;
  std::map<TierId, EntryFile> solved_;
  table::Prober prober_;
};

}  // namespace

std::unique_ptr<Store> make_hashed_store(Context& context, TierFiles& files) {
  return std::make_unique<HashedStore>(context, files);
}

}  // namespace zermelo::bulk
