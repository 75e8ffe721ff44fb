#include "engines/search/retrograde.hpp"

namespace zermelo {
namespace {

using Id = std::uint32_t;

constexpr std::size_t kBatch = 256;
constexpr Id kAgain = Id{1} << 31;  // marks an edge on which the mover moves again

/// The unsolved part of the game, numbered in the order it is found, with the solved positions that border it.
class Region {
 public:
  Region(Game& game, KeyMap& solved, Budget& budget)
      : game_(game),
        solved_(solved),
        budget_(budget),
        ids_(budget),
        keys_(budget),
        codes_(budget),
        border_(budget),
        open_(budget),
        children_(budget),
        first_parent_(budget),
        parents_(budget) {}

  void solve(KeyRun roots) {
    for (const KeyView root : roots) id_of(root);
    explore();
    ids_ = KeyMap(budget_);
    reverse_edges();
    propagate();
    Id id = 0;
    const Id* border = border_.begin();
    for (const KeyView key : KeyRun({keys_.data(), keys_.size()})) {
      if (border != border_.end() && *border == id) {
        ++border;
      } else {
        solved_[key] = codes_[id] == kUnseen ? OutcomeAlgebra::kDraw : codes_[id];
      }
      if (++id % 4096 == 0) budget_.poll();
    }
  }

 private:
  [[gnu::always_inline]] Id id_of(KeyView key) {
    const std::uint64_t known = ids_.find(key);
    return known != 0 ? static_cast<Id>(known - 1) : add(key);
  }

  Id add(KeyView key) {
    if (codes_.size() >= kAgain)
      throw limit_reached("the size limit of 2^31 positions for a game with cycles was reached");
    solved_.prefetch(key);  // it is looked up when its turn comes to be explored
    keys_.append(key.words());
    codes_.push_back(kUnseen);
    ids_[key] = codes_.size();
    return static_cast<Id>(codes_.size() - 1);
  }

  void explore() {
    Expansion batch(budget_);
    Buffer<Word> wanted(budget_);
    std::size_t batch_size = 1;
    for (std::size_t offset = 0; open_.size() < codes_.size();) {
      budget_.poll();
      const std::size_t first = open_.size();
      std::size_t count = 0;
      wanted.clear();
      for (; open_.size() < codes_.size() && count < batch_size; offset += zr::key_length(keys_[offset])) {
        const KeyView key(&keys_[offset]);
        if (const Code code = solved_.find(key); code >= kFirstSolved) {
          codes_[open_.size()] = code;
          border_.push_back(static_cast<Id>(open_.size()));
        } else {
          wanted.append(key.words());
          ++count;
        }
        open_.push_back(0);
      }
      batch.clear();
      game_.expand(wanted.data(), count, batch);
      add_edges(batch, first);
      budget_.advance(count);
      budget_.explain("retrograde analysis, with stored moves", count);
      batch_size = std::clamp<std::size_t>((count << 14) / (batch.words.size() + 1), 1, kBatch);
    }
  }

  void add_edges(const Expansion& batch, std::size_t id) {
    const bool annotated = game_.traits().annotated();
    if (ids_.is_large()) {
      for (const Edge edge : EdgeRun({batch.words.data(), batch.words.size()}, annotated)) ids_.prefetch(edge.child());
    }
    for (std::size_t node = 0; node < batch.nodes.size(); ++node, ++id) {
      while (codes_[id] != kUnseen) ++id;
      const std::size_t before = children_.size();
      for (const Edge edge : EdgeRun(batch.words_of(node), annotated))
        children_.push_back(id_of(edge.child()) | (edge.again ? kAgain : 0));
      open_[id] = static_cast<Id>(children_.size() - before);
      if (open_[id] == 0) codes_[id] = OutcomeAlgebra::ended(batch.nodes[node].result);
    }
  }

  void reverse_edges() {
    first_parent_.resize(codes_.size() + 1);
    for (const Id child : children_) ++first_parent_[child & ~kAgain];
    for (std::size_t id = 1; id < first_parent_.size(); ++id) first_parent_[id] += first_parent_[id - 1];
    parents_.resize(children_.size());
    const Id* child = children_.data();
    for (Id id = 0; id < open_.size(); ++id) {
      if (id % 4096 == 0) budget_.poll();
      for (const Id* end = child + open_[id]; child != end; ++child)
        parents_[--first_parent_[*child & ~kAgain]] = id | (*child & kAgain);
    }
    children_.release();
  }

  std::int64_t distance(Id id) const { return *OutcomeAlgebra::value_of(codes_[id]).distance; }

  Buffer<Id> decided_by_distance() {
    Buffer<Id> decided(budget_);
    for (Id id = 0; id < codes_.size(); ++id) {
      if (codes_[id] != kUnseen && codes_[id] != OutcomeAlgebra::kDraw) decided.push_back(id);
    }
    std::ranges::sort(decided, {}, [&](Id id) { return distance(id); });
    return decided;
  }

  void propagate() {
    const Buffer<Id> given = decided_by_distance();
    Buffer<Id> found(budget_);
    for (std::size_t next_given = 0, next_found = 0; next_given < given.size() || next_found < found.size();) {
      budget_.poll();
      const bool take_given = next_found == found.size() ||
                              (next_given < given.size() && distance(given[next_given]) < distance(found[next_found]));
      const Id id = take_given ? given[next_given++] : found[next_found++];
      if (next_found + 16 < found.size()) {
        __builtin_prefetch(&first_parent_[found[next_found + 16]]);
        __builtin_prefetch(&codes_[found[next_found + 16]]);
        __builtin_prefetch(parents_.data() + first_parent_[found[next_found + 8]]);
        const Id soon = found[next_found + 2];
        for (std::uint64_t at = first_parent_[soon]; at < first_parent_[soon + 1]; ++at)
          __builtin_prefetch(&open_[parents_[at] & ~kAgain]);
      }
      const Value value = OutcomeAlgebra::value_of(codes_[id]);
      for (std::uint64_t at = first_parent_[id]; at < first_parent_[id + 1]; ++at) {
        const Id parent = parents_[at] & ~kAgain;
        if (open_[parent] == 0) continue;
        const Outcome outcome = (parents_[at] & kAgain) != 0 ? value.outcome : -value.outcome;
        open_[parent] = outcome == Outcome::Win ? 0 : open_[parent] - 1;
        if (open_[parent] != 0) continue;
        codes_[parent] = OutcomeAlgebra::code_of(outcome, *value.distance + 1);
        found.push_back(parent);
      }
    }
  }

  Game& game_;
  KeyMap& solved_;
  Budget& budget_;
  KeyMap ids_;
  Buffer<Word> keys_;
  Buffer<Code> codes_;
  Buffer<Id> border_;  // solved before, ascending
  Buffer<Id> open_;    // moves that are not known to lose; 0 once the position is decided
  Buffer<Id> children_;
  Buffer<std::uint64_t> first_parent_;
  Buffer<Id> parents_;
};

}  // namespace

void solve_retrograde(Game& game, KeyRun roots, KeyMap& solved, Budget& budget) {
  Region(game, solved, budget).solve(roots);
}

}  // namespace zermelo
