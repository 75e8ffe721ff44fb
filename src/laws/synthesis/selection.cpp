// A beam search over sets of features. A set divides the rows into cells, and is scored by the length of a code for
// the values in which each cell learns its own. To extend a set, pairs of rows are drawn from within its cells: a good
// feature tells apart the pairs whose values differ, and not the others. That screens all the features at once, a byte
// each, and only the best few are scored.
#include "laws/synthesis/selection.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

#include "base/buffer.hpp"
#include "base/workers.hpp"
#include "ir/keys/key.hpp"
#include "laws/synthesis/operations.hpp"
#include "laws/synthesis/sample.hpp"
#include "laws/synthesis/top_k.hpp"

namespace zermelo::laws {
namespace {

constexpr std::size_t kLanes = 64;       // features that are screened together
constexpr std::size_t kPairs = 255;      // of each kind, so that a count fits a byte
constexpr std::size_t kRowsAtOnce = 32;  // that are evaluated
constexpr std::size_t kScoredForEachSet = 20;
constexpr std::size_t kLargestSet = 5;
constexpr std::size_t kMostInAKey = 8;  // a byte each
constexpr std::size_t kMostShortlists = 8;
constexpr double kBitsOfACost = 2.5;
constexpr double kThrift = 6;  // half the beam counts the price this many times more
constexpr std::size_t kPolished = 4;
constexpr std::size_t kPromisingOfASize = 3;
constexpr double kNovelty = 0.25;  // how readily a cell takes a value that it has not had

/// A feature is seen whole, by its parity, or by whether it is positive. Each is a mask of its byte.
constexpr std::array<std::uint8_t, 3> kLenses{0xff, 0x01, 0x80};

std::uint8_t byte_of(Int value) {
  return value == kUndefined ? 0x4d : static_cast<std::uint8_t>((value & 0x7f) | (value > 0 ? 0x80 : 0));
}

struct Choice {
  std::vector<std::pair<std::size_t, std::uint8_t>> members;  // each feature's place among the candidates, and its lens
  double bits = 0;
  double price = 0;  // of the features, which is among the bits
  std::size_t cells = 0;
  bool determines = false;

  Shortlist features() const {
    std::set<std::size_t> all;
    for (const auto& [feature, lens] : members) all.insert(feature);
    return {all.begin(), all.end()};
  }
};

class Selector {
 public:
  Selector(const Features& features, const Shortlist& candidates, std::span<const std::size_t> rows, Budget& budget)
      : features_(features),
        candidates_(candidates),
        rows_(rows),
        budget_(budget),
        count_(rows.size()),
        blocks_((candidates.size() + kLanes - 1) / kLanes),
        bytes_(budget, blocks_ * kLanes * count_) {
    Workers(budget).run((count_ + kRowsAtOnce - 1) / kRowsAtOnce, [&](std::size_t piece, std::size_t) {
      const std::size_t first = piece * kRowsAtOnce;
      std::size_t next = 0;
      features.evaluate(candidates, rows.subspan(first, std::min(kRowsAtOnce, count_ - first)),
                        [&](std::size_t, Row at) {
                          for (std::size_t i = 0; i < at.size(); ++i)
                            bytes_[place_of(next, first + i)] = byte_of(at[i]);
                          ++next;
                        });
    });
  }

  std::vector<Selected> run(const List& values, std::size_t breadth) {
    std::map<Int, std::uint32_t> classes;
    classes_.clear();
    determining_.clear();
    for (const std::size_t row : rows_) classes_.push_back(classes.emplace(values[row], classes.size()).first->second);
    shares_.assign(classes.size(), 0);
    for (const std::uint32_t each : classes_) shares_[each] += 1 / static_cast<double>(count_);
    std::vector<Choice> beam = extensions_of({}, 4 * breadth);
    keep_the_best(beam, breadth);
    // Two features may tell everything though neither tells anything, so the cheapest are built upon regardless.
    for (std::size_t feature = 0; feature < std::min(candidates_.size(), breadth); ++feature) {
      for (const std::uint8_t lens : {kLenses[0], kLenses[1]}) beam.push_back({{{feature, lens}}});
    }
    for (std::size_t size = 2; size <= kLargestSet && !beam.empty(); ++size) {
      std::vector<std::vector<Choice>> found(beam.size());
      Workers(budget_).run(beam.size(),
                           [&](std::size_t i, std::size_t) { found[i] = extensions_of(beam[i], kScoredForEachSet); });
      beam.clear();
      for (std::vector<Choice>& some : found) std::ranges::move(some, std::back_inserter(beam));
      keep_the_best(beam, breadth);
    }
    for (const Choice& choice : ranked(kPolished)) polish(choice);
    for (const Choice& choice : ranked(kPolished)) add_plainer(choice);
    for (const Choice& choice : ranked(kPolished)) note_promise(choice);
    std::vector<Selected> all;
    for (const Choice& choice : ranked(kMostShortlists)) {
      Selected& selected = all.emplace_back();
      for (const std::size_t feature : choice.features()) selected.features.push_back(candidates_[feature]);
      selected.by_parity = selected.features;
      for (const auto& [feature, lens] : choice.members) {
        if (lens != kLenses[1]) std::erase(selected.by_parity, candidates_[feature]);
      }
    }
    return all;
  }

  Shortlist promising() const { return {promising_.begin(), promising_.end()}; }

 private:
  using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;
  using Cells = std::vector<std::vector<std::size_t>>;

  void note_promise(const Choice& choice) {
    for (const auto& [feature, lens] : choice.members) promising_.insert(candidates_[feature]);
  }

  std::size_t place_of(std::size_t feature, std::size_t row) const {
    return (feature / kLanes * count_ + row) * kLanes + feature % kLanes;
  }

  /// Arithmetic will say in a few bits what a table of the cells says in many. So a cheap set is worth more than its
  /// bits show, as long as its cells are far fewer than the rows.
  double promise_of(const Choice& choice) const {
    const auto cells = static_cast<double>(choice.cells);
    return choice.price + 4 * std::log2(cells) + 60 * cells / static_cast<double>(count_);
  }

  /// Of those that determine the values: two by their promise for each one by its bits.
  std::vector<Choice> ranked(std::size_t most) const {
    std::vector<Choice> by_bits = determining_;
    std::vector<Choice> by_promise = determining_;
    std::ranges::stable_sort(by_bits, {}, &Choice::bits);
    std::ranges::stable_sort(by_promise, {}, [&](const Choice& choice) { return promise_of(choice); });
    std::vector<Choice> best;
    std::set<Shortlist> seen;
    while (best.size() < most) {
      const std::vector<Choice>& from = best.size() % 3 == 1 ? by_bits : by_promise;
      const auto next =
          std::ranges::find_if(from, [&](const Choice& choice) { return !seen.contains(choice.features()); });
      if (next == from.end()) break;
      seen.insert(best.emplace_back(*next).features());
    }
    return best;
  }

  /// Tries a cheaper feature, or none, in the place of each.
  void polish(Choice choice) {
    for (std::size_t turn = choice.members.size(); turn > 0 && choice.members.size() > 1; --turn) {
      std::rotate(choice.members.begin(), choice.members.begin() + 1, choice.members.end());
      Choice rest = choice;
      rest.members.pop_back();
      std::vector<Choice> others = extensions_of(rest, kScoredForEachSet);
      others.emplace_back(choice).members.back().second = kLenses[1];
      score(others.back(), cells_of(rest));
      score(others.emplace_back(rest), cells_of({{rest.members.begin(), rest.members.end() - 1}}));
      for (const Choice& other : others) {
        if (other.determines && promise_of(other) < promise_of(choice)) choice = determining_.emplace_back(other);
      }
    }
  }

  /// One odd feature may hold two plain ones, such as both sides of a board. So the plainest join the set, and then the
  /// costliest leave it if they can.
  void add_plainer(Choice choice) {
    const auto scored = [&](Choice& other) {
      score(other, cells_of({{other.members.begin(), other.members.end() - 1}}));
      return other.determines;
    };
    for (std::size_t feature = 0; feature < candidates_.size() && choice.members.size() < kMostInAKey; ++feature) {
      if (std::ranges::count(choice.features(), feature) == 0) choice.members.emplace_back(feature, kLenses[0]);
    }
    std::ranges::sort(choice.members);
    for (std::size_t i = choice.members.size(); i-- > 0 && choice.members.size() > 1;) {
      Choice fewer = choice;
      fewer.members.erase(fewer.members.begin() + static_cast<std::ptrdiff_t>(i));
      if (scored(fewer)) choice = std::move(fewer);
    }
    if (scored(choice)) determining_.push_back(std::move(choice));
  }

  /// Sets aside those that determine the values, and of those that make the same cells keeps one.
  void keep_the_best(std::vector<Choice>& choices, std::size_t breadth) {
    std::ranges::copy_if(choices, std::back_inserter(determining_), &Choice::determines);
    std::erase_if(choices, [](const Choice& choice) { return choice.determines; });
    std::vector<Choice> best;
    std::set<std::int64_t> seen;
    for (const double thrift : {kThrift, 0.0}) {
      std::ranges::stable_sort(choices, {}, [&](const Choice& choice) { return choice.bits + thrift * choice.price; });
      const std::size_t most = best.size() + breadth / 2;
      for (const Choice& choice : choices) {
        if (best.size() < most && seen.insert(std::llround(1e4 * (choice.bits - choice.price))).second)
          best.push_back(choice);
      }
      for (std::size_t i = 0; i < std::min(choices.size(), kPromisingOfASize); ++i) note_promise(choices[i]);
    }
    choices = std::move(best);
  }

  double price_of(const Choice& choice) const {
    double bits = 0;
    for (const std::size_t feature : choice.features())
      bits += kBitsOfACost * (1 + features_.cost(candidates_[feature]));
    return bits;
  }

  Cells cells_of(const Choice& choice) const {
    std::map<std::uint64_t, std::vector<std::size_t>> by_key;
    for (std::size_t row = 0; row < count_; ++row) {
      std::uint64_t key = 0;
      for (const auto& [feature, lens] : choice.members) key = key << 8 | (bytes_[place_of(feature, row)] & lens);
      by_key[key].push_back(row);
    }
    Cells cells;
    for (auto& [key, rows] : by_key) cells.push_back(std::move(rows));
    return cells;
  }

  /// Scores `choice`, whose last member divides `cells` further.
  void score(Choice& choice, const Cells& cells) const {
    const auto [feature, lens] = choice.members.back();
    choice.bits = choice.price = price_of(choice);
    choice.cells = 0;
    choice.determines = true;
    std::vector<std::uint32_t> keys;  // a row's byte, and then its class
    for (const std::vector<std::size_t>& cell : cells) {
      keys.clear();
      for (const std::size_t row : cell)
        keys.push_back(static_cast<std::uint32_t>(bytes_[place_of(feature, row)] & lens) << 24 | classes_[row]);
      std::ranges::sort(keys);
      double in_cell = 0;
      double alike = 0;
      double chance = 1;
      for (std::size_t i = 0; i < keys.size(); ++i, ++in_cell, ++alike) {
        if (i > 0 && keys[i] >> 24 != keys[i - 1] >> 24) in_cell = 0;
        if (i > 0 && keys[i] != keys[i - 1]) alike = 0;
        choice.cells += in_cell == 0 ? 1 : 0;
        choice.determines = choice.determines && alike == in_cell;
        chance *= (alike + kNovelty * shares_[keys[i] & 0xffffff]) / (in_cell + kNovelty);
        if (chance < 1e-200) choice.bits -= std::log2(std::exchange(chance, 1));
      }
      choice.bits -= std::log2(chance);
    }
  }

  /// Pairs of rows within a cell: first those with one value, and then those with two.
  std::array<Pairs, 2> pairs_within(const Cells& cells) const {
    std::array<Pairs, 2> pairs;
    std::vector<std::pair<const std::vector<std::size_t>*, std::size_t>> mixed;
    for (const std::vector<std::size_t>& cell : cells) {
      for (std::size_t i = 0; cell.size() > 1 && i < cell.size(); ++i) mixed.emplace_back(&cell, cell[i]);
    }
    for (std::uint64_t draw = 1; !mixed.empty() && draw < 60 * kPairs; ++draw) {
      const auto [cell, row] = mixed[(mix(draw) >> 20) % mixed.size()];
      const std::size_t other = (*cell)[(mix(mix(~draw)) >> 20) % cell->size()];
      Pairs& kind = pairs[classes_[row] == classes_[other] ? 0 : 1];
      if (other != row && kind.size() < kPairs) kind.emplace_back(row, other);
      if (pairs[0].size() + pairs[1].size() == 2 * kPairs) break;
    }
    // So few may differ that chance meets none.
    for (const std::vector<std::size_t>& cell : cells) {
      for (const std::size_t row : cell) {
        if (pairs[1].size() < kPairs / 4 && classes_[row] != classes_[cell[0]]) pairs[1].emplace_back(row, cell[0]);
      }
    }
    return pairs;
  }

  /// For each lens and each feature of a block, on how many of the pairs it agrees.
  std::array<std::array<std::uint8_t, kLanes>, kLenses.size()> agreements(std::size_t block, const Pairs& pairs) const {
    std::array<std::array<std::uint8_t, kLanes>, kLenses.size()> counts{};
    for (const auto& [first, second] : pairs) {
      const std::uint8_t* a = &bytes_[place_of(block * kLanes, first)];
      const std::uint8_t* b = &bytes_[place_of(block * kLanes, second)];
      std::array<std::uint8_t, kLanes> differences;
      for (std::size_t lane = 0; lane < kLanes; ++lane) differences[lane] = a[lane] ^ b[lane];
      for (std::size_t lens = 0; lens < kLenses.size(); ++lens) {
        for (std::size_t lane = 0; lane < kLanes; ++lane)
          counts[lens][lane] += (differences[lane] & kLenses[lens]) == 0 ? 1 : 0;
      }
    }
    return counts;
  }

  std::vector<Choice> extensions_of(const Choice& base, std::size_t most) const {
    budget_.poll();
    const Cells cells = cells_of(base);
    const auto [alike, unlike] = pairs_within(cells);
    // Those that hold the most pairs together for their mistakes, those that make the fewest mistakes, and the same at
    // a low cost.
    TopK<std::pair<std::size_t, std::uint8_t>> widest(most / 4);
    auto purest = widest;
    auto cheap_and_wide = widest;
    auto cheap_and_pure = widest;
    const double scale = (static_cast<double>(alike.size()) + 1) / (static_cast<double>(unlike.size()) + 1);
    for (std::size_t block = 0; block < blocks_; ++block) {
      const auto kept = agreements(block, alike);
      const auto missed = agreements(block, unlike);
      for (std::size_t lane = 0; lane < std::min(kLanes, candidates_.size() - block * kLanes); ++lane) {
        const std::size_t feature = block * kLanes + lane;
        for (std::size_t lens = 0; lens < kLenses.size(); ++lens) {
          const double good = kept[lens][lane];
          const double bad = scale * missed[lens][lane];
          if (good < bad) continue;
          const double price = features_.cost(candidates_[feature]);
          widest.add(good - bad - price, {feature, kLenses[lens]});
          purest.add((good - bad) / (bad + 3) - price / 50, {feature, kLenses[lens]});
          cheap_and_wide.add(good - bad - 12 * price, {feature, kLenses[lens]});
          if (good >= 4 && 4 * bad <= good)
            cheap_and_pure.add(std::log2(good) - price - 20 * bad / good, {feature, kLenses[lens]});
        }
      }
    }
    std::vector<Choice> choices;
    for (const auto* top : {&widest, &purest, &cheap_and_wide, &cheap_and_pure}) {
      for (const auto& [promise, member] : top->entries()) {
        if (std::ranges::count(base.members, member) > 0) continue;
        Choice& choice = choices.emplace_back(base);
        choice.members.push_back(member);
        score(choice, cells);
      }
    }
    return choices;
  }

  const Features& features_;
  const Shortlist& candidates_;
  std::span<const std::size_t> rows_;
  Budget& budget_;
  std::size_t count_;
  std::size_t blocks_;
  Buffer<std::uint8_t> bytes_;          // by block, by row, and then by feature
  std::vector<std::uint32_t> classes_;  // of each row's value
  std::vector<double> shares_;          // of each class
  std::vector<Choice> determining_;
  std::set<std::size_t> promising_;
};

}  // namespace

Selection select_features(const Features& features, const Shortlist& candidates, std::span<const std::size_t> rows,
                          const std::vector<List>& targets, std::size_t breadth, Budget& budget) {
  Selector selector(features, candidates, rows, budget);
  Selection found;
  for (const List& values : targets) found.sets.push_back(selector.run(values, breadth));
  found.promising = selector.promising();
  return found;
}

std::optional<std::pair<std::size_t, Int>> main_term_of(const Features& features, const List& values) {
  constexpr std::size_t kMostTried = 1000;
  List wanted;
  for (const std::size_t row : features.sample()) wanted.push_back(values[row]);
  double least = 0.6 * information_in(wanted);
  std::optional<std::pair<std::size_t, Int>> best;
  for (std::size_t feature = 0; feature < std::min(features.size(), kMostTried); ++feature) {
    const Row term = features.on_sample(feature);
    if (std::ranges::any_of(term, [](Int value) { return value != narrow(value) || value == kUndefined; })) continue;
    for (const Int times : {1, -1, 2, -2}) {
      List rest = wanted;
      for (std::size_t i = 0; i < rest.size(); ++i) rest[i] = Int{narrow(rest[i])} - times * term[i];
      const double bits = information_in(rest) + 4 * kBitsOfACost * features.cost(feature);
      if (bits < least) best = {feature, times};
      least = std::min(least, bits);
    }
  }
  return best;
}

// A hash that is linear, and 0 for a constant, turns the search into a join: the hash of the last summand is that of
// the value less those of the others.
std::vector<Shortlist> summands_of(const Features& features, const List& values) {
  constexpr std::size_t kCheapest = 700;  // of which two of three summands must be
  constexpr std::size_t kMostFound = 3;
  List wanted;
  for (const std::size_t row : features.sample()) wanted.push_back(values[row]);
  const bool is_parity = std::set(values.begin(), values.end()).size() == 2;
  for (Int& value : wanted) value = is_parity ? Int{value == values[0]} : value;
  const auto hash_of = [&](Row numbers) {
    std::uint64_t hash = 0;
    for (std::size_t i = 1; i < numbers.size(); ++i) {
      const std::uint64_t change = static_cast<std::uint64_t>(numbers[i]) - static_cast<std::uint64_t>(numbers[0]);
      hash = is_parity ? hash ^ change % 2 * mix(mix(i)) : hash + change * mix(mix(i));
    }
    return hash;
  };
  std::vector<std::pair<std::uint64_t, std::size_t>> terms;
  std::unordered_map<std::uint64_t, std::size_t> by_hash;
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    if (std::ranges::count(features.on_sample(feature), kUndefined) > 0) continue;
    const std::uint64_t hash = hash_of(features.on_sample(feature));
    for (const std::uint64_t times : is_parity ? std::vector{hash} : std::vector{hash, -hash, 2 * hash, -2 * hash}) {
      if (hash != 0 && by_hash.emplace(times, feature).second) terms.emplace_back(times, feature);
    }
  }
  const auto less = [&](std::uint64_t a, std::uint64_t b) { return is_parity ? a ^ b : a - b; };
  TopK<Shortlist> best(kMostFound);
  const auto complete = [&](std::uint64_t rest, std::set<std::size_t> chosen) {
    const auto last = by_hash.find(rest);
    if (last == by_hash.end()) return;
    chosen.insert(last->second);
    double cost = 0;
    for (const std::size_t feature : chosen) cost += 2 + features.cost(feature);
    const Shortlist found(chosen.begin(), chosen.end());
    if (std::ranges::none_of(best.entries(), [&](const auto& entry) { return entry.second == found; }))
      best.add(-cost, found);
  };
  const std::uint64_t target = hash_of(wanted);
  const std::size_t cheapest = std::min(terms.size(), is_parity ? kCheapest : 3 * kCheapest);
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const std::uint64_t rest = less(target, terms[i].first);
    complete(rest, {terms[i].second});
    for (std::size_t j = 0; i < cheapest && j < i; ++j) {
      if (by_hash.contains(less(rest, terms[j].first)))
        complete(less(rest, terms[j].first), {terms[i].second, terms[j].second});
    }
  }
  std::vector<Shortlist> shortlists;
  for (const auto& [cost, found] : best.entries()) shortlists.push_back(found);
  return shortlists;
}

}  // namespace zermelo::laws
