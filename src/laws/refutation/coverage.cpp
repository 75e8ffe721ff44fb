// A witness of a way is a position that takes it, and at which the law has passed a test: it was solved, or it is in
// the game of a point that was solved, or it passed the one-move test. Witnesses are sought by seeded random play,
// first from the solved points, and then from mutants of those and of the witnesses of the rare ways, as a fuzzer
// would.
#include "laws/refutation/coverage.hpp"

#include "laws/refutation/impossible_ways.hpp"
#include "laws/refutation/mutation.hpp"
#include "laws/refutation/way_watcher.hpp"

namespace zermelo::guess {
namespace {

// A way may change the value at only some of the positions that take it, so one witness says little.
constexpr std::size_t kWitnessesSought = 32;
constexpr std::size_t kWitnessesNeeded = 12;

constexpr std::uint64_t kWorkForAPly = 1 << 12;
constexpr std::uint64_t kWorkForAWitness = 1 << 17;
constexpr std::uint64_t kStepsOfAPly = 200;  // what setting one up is worth
constexpr std::uint64_t kLongestPlayout = 200;

/// Each round is tried only if those before it have left a way open.
struct Round {
  std::uint64_t steps_for_a_rule;
  std::uint64_t steps;  // for the solved points, and as many again for the mutants
};
constexpr Round kRounds[] = {{1 << 12, 1 << 21}, {1 << 15, 1 << 22}, {1 << 19, 1 << 23}};

class WaySearch {
 public:
  WaySearch(Tester& tester, const std::vector<std::int64_t>& constants)
      : tester_(tester),
        runner_(tester.trials.runner()),
        constants_(constants),
        mutator_(constants, tester.domain.cases()),
        watcher_(runner_),
        evidence_(watcher_.ways().size()) {
    for (const auto& [point, value] : tester.sweep) roots_.push_back(&point);
    for (const auto& [point, value] : tester.beyond) {
      if (tester.domain.holds_at(point)) roots_.push_back(&point);
    }
    std::ranges::stable_sort(roots_, {}, [](const Point* root) { return size_of(*root); });
    for (const Point* root : roots_) solved_size_ = std::max(solved_size_, size_of(*root));
  }

  std::optional<std::string> run() {
    for (const Round& round : kRounds) {
      steps_for_a_rule_ = round.steps_for_a_rule;
      watched_.clear();
      play_while_wanted(round.steps, [&] {
        const bool is_short = mutator_.below(4) > 0;
        // Some ways are taken only in the few smallest games.
        const std::size_t among =
            is_short ? roots_.size() : std::min(roots_.size(), std::size_t{4} << mutator_.below(14));
        play_from(*roots_[mutator_.below(among)], is_short ? 1 : kLongestPlayout);
      });
      play_while_wanted(round.steps, [&] { play_from_a_mutant(); });
      if (tester_.refutation) return std::nullopt;
      for (std::size_t way = 0; &round == kRounds && way < evidence_.size(); ++way)
        evidence_[way].is_impossible = !is_settled(way) && is_impossible(runner_, tester_.domain, way);
      if (!first_open_way()) return std::nullopt;
    }
    return watcher_.ways()[first_open_way().value()].text();
  }

 private:
  struct Evidence {
    std::set<Point> witnesses;
    bool has_solved_witness = false;
    bool is_impossible = false;
  };

  /// A way such as `n == 0` has one witness in all. That is enough if it is among the small positions.
  bool is_settled(std::size_t way) const {
    const Evidence& found = evidence_[way];
    return found.is_impossible || found.witnesses.size() >= kWitnessesNeeded ||
           (found.has_solved_witness && !watcher_.ways()[way].recurs);
  }

  std::optional<std::size_t> first_open_way() const {
    for (std::size_t way = 0; way < evidence_.size(); ++way) {
      if (!is_settled(way)) return way;
    }
    return std::nullopt;
  }

  static bool is_wanted(const Evidence& found) {
    return !found.is_impossible && found.witnesses.size() < kWitnessesSought;
  }

  /// The solver's work is far cheaper than the evaluator's.
  std::uint64_t steps_done() const { return watcher_.steps_done() + other_steps_ + runner_.budget().work_done() / 8; }

  void play_while_wanted(std::uint64_t steps, const std::function<void()>& play) {
    const std::uint64_t end = steps_done() + steps;
    while (steps_done() < end && !tester_.refutation && std::ranges::any_of(evidence_, is_wanted)) {
      other_steps_ += kStepsOfAPly;
      play();
    }
  }

  struct Ply {
    std::optional<Point> next;  // after a move chosen at random
    bool is_stuck = false;
  };

  Ply ply_from(const Point& point) {
    Ply ply;
    const auto choose = [&] {
      runner_.go_to(point);
      const Ruleset& rules = *runner_.oracle().game;
      Expansion expansion(runner_.budget());
      runner_.oracle().game->expand(runner_.position().parts[0].data(), 1, expansion);
      runner_.budget().spend(expansion.words.size());
      ply.is_stuck = expansion.words.empty();
      std::uint64_t count = 0;
      std::optional<Key> chosen;
      for (const Edge edge : rules.edges(expansion, 0)) {
        for (const KeyView part : edge.parts) {
          if (mutator_.below(++count) == 0) chosen = part.copy();
        }
      }
      if (chosen) ply.next = runner_.with_position(point, *chosen);
    };
    const std::uint64_t work = std::max(kWorkForAPly, steps_for_a_rule_ / 8);
    const Allowance allowance{.work = work, .memory = 512 * work, .seconds = 0.3};
    if (!runner_.budget().attempt(allowance, [&] { unless_refused(choose); })) other_steps_ += work;
    return ply;
  }

  bool passes_by_solving(const Point& point) {
    return size_of(point) / 4 <= solved_size_ && tester_.passes_by_solving(point, kWorkForAWitness);
  }

  /// `root` is in the domain.
  void play_from(const Point& root, std::uint64_t plies) {
    std::optional<bool> is_root_solved;
    for (std::optional<Point> point = root; point && plies > 0 && !tester_.refutation; --plies) {
      other_steps_ += kStepsOfAPly;
      Ply ply = ply_from(*point);
      std::set<std::size_t> ways;
      if (watched_.insert(*point).second) ways = watcher_.taken_at(*point, ply.is_stuck, steps_for_a_rule_);
      std::erase_if(ways, [&](std::size_t way) { return !is_wanted(evidence_[way]); });
      if (!ways.empty()) {
        if (!is_root_solved) is_root_solved = passes_by_solving(root);
        const bool is_inside = tester_.domain.holds_at(*point);
        const bool is_solved = (is_inside && *point != root && passes_by_solving(*point)) || *is_root_solved;
        if (is_solved || (is_inside && !tester_.refutation && tester_.passes_one_move(*point))) {
          add_witness(ways, *point, is_solved, is_inside ? *point : root);
        } else {
          watched_.erase(*point);  // it may yet be met in a game that is solved
        }
      }
      point = std::move(ply.next);
    }
  }

  void add_witness(const std::set<std::size_t>& ways, const Point& point, bool is_solved, const Point& seed) {
    for (const std::size_t way : ways) {
      evidence_[way].witnesses.insert(point);
      evidence_[way].has_solved_witness = evidence_[way].has_solved_witness || is_solved;
      seeds_[way].push_back(seed);
    }
  }

  Point next_seed() {
    std::erase_if(seeds_, [&](const auto& entry) { return !is_wanted(evidence_[entry.first]); });
    Point seed = seeds_.empty() || mutator_.below(2) == 0 ? *mutator_.one_of(roots_)
                                                          : mutator_.one_of(mutator_.one_of(seeds_).second);
    return mutator_.below(2) == 0 ? seed : runner_.swept_part_of(seed);
  }

  void play_from_a_mutant() {
    Point seed = next_seed();
    const std::uint64_t kind = mutator_.below(8);
    if (kind < 4) {
      seed = mutator_.mutated(std::move(seed));
    } else if (const std::size_t variable = mutator_.below(seed.size());
               kind == 4 && (tester_.domain.cases() != nullptr || !seed[variable].is_scalar())) {
      seed = mutator_.lengthened(std::move(seed), variable, std::int64_t{4} << mutator_.below(8));
    } else if (kind == 5 && !constants_.empty()) {
      seed = mutator_.enlarged(std::move(seed), mutator_.one_of(constants_), true);
    } else {
      seed = mutator_.enlarged(std::move(seed), std::int64_t{4} << mutator_.below(1 + mutator_.below(60)), false);
    }
    const std::optional<Point> root = tester_.trials.settled(seed);
    if (!root || !tester_.domain.holds_at(*root)) return;
    const bool is_long = size_of(*root) <= solved_size_ && mutator_.below(8) == 0;
    play_from(*root, is_long ? kLongestPlayout : 1 + mutator_.below(2));
  }

  Tester& tester_;
  SweepRunner& runner_;
  const std::vector<std::int64_t>& constants_;
  Mutator mutator_;
  WayWatcher watcher_;
  std::vector<Evidence> evidence_;                   // for each way
  std::map<std::size_t, std::vector<Point>> seeds_;  // points of the domain that led to a way
  std::vector<const Point*> roots_;                  // that are solved
  std::set<Point> watched_;
  std::uint64_t solved_size_ = 0;
  std::uint64_t steps_for_a_rule_ = 0;
  std::uint64_t other_steps_ = 0;
};

}  // namespace

std::optional<std::string> test_each_way(Tester& tester, const std::vector<std::int64_t>& constants) {
  return WaySearch(tester, constants).run();
}

}  // namespace zermelo::guess
