#pragma once

#include "codegen/runtime/bounds_table.hpp"

// Null-window alpha-beta. Threads all search the same tree, and put off a move that another is searching (ABDADA).
//
// `Rules` is one of packed_rules.hpp, bitboard_rules.hpp, packing_rules.hpp, shifted_lines.hpp and live_sets.hpp. It
// has
//   start(data, probe)                  the root's Position
//   key(position), bounds(position)     the second is what is known with no search
//   level(position, depth)              below kLevels; positions at one level take a like amount of work
//   expand(position, depth, moves)      calls `moves.add` for each move, until that returns true
//   order(position, move, usual_work, moves_made)   moves with a higher number are searched first
//   learn(position, good, bad, work)    one move has reached the goal after another fell short
//   for_each_image(position, zone, visit)   the keys and zones of its other symmetric forms
//
// If `Zone` is not NoZone, it is a set of cells, and a move's number is its cell. A proof of a win then needs only the
// empty cells in its zone, so a reply outside that zone loses too.
namespace zr {

constexpr u32 kLevels = 256;

template <class Rules>
class AlphaBeta {
 public:
  using Position = typename Rules::Position;
  using Zone = typename Rules::Zone;
  using Table = BoundsTable<Rules::kKeyWords, Zone>;
  using Key = typename Table::Key;
  static constexpr bool kHasZones = Table::kZoneWords > 0;

  struct Step {
    int points;
    bool again;
  };

  struct Move {
    Position after;
    u64 hash;
    i64 order;  // once it is searched, the work that it took
    u32 number;
    int points;
    bool again;
  };

  /// A position's moves that may reach the goal, and the best bound from the others.
  struct Moves {
    AlphaBeta& search;
    const int goal;
    Move* const first;
    Move* end = first;
    int best = -kWonNow;
    u32 best_number = 0;
    Zone zone{};
    Zone must_play{};

    /// Returns true if the goal is reached.
    ZR_INLINE bool add(const Position& after, ScoreRange known, u32 number, i64 order, i64 points = 0,
                       bool again = false) {
      ++search.moves_made_;
      if (ZR_RARELY(end == search.stack_ + kMostMoves || magnitude(points) >= kLargestMargin))
        return search.stop(Probe::Status::Unfit), true;
      *end = {after, 0, order, number, static_cast<int>(points), again};
      if (!settles(*end, known, Zone{})) ++end;
      return best >= goal;
    }
    /// For what is found without making a move.
    ZR_INLINE void note(int bound) { best = bound > best ? bound : best; }
    ZR_INLINE void give_up(Probe::Status status) { search.stop(status); }

    ZR_INLINE bool settles(const Move& move, ScoreRange child, const Zone& proof) {
      const int least = worth(move, move.again ? child.lower : child.upper);
      const int most = worth(move, move.again ? child.upper : child.lower);
      if (least < goal && most >= goal) return false;
      record(move, least >= goal ? least : most, proof);
      return true;
    }
    ZR_INLINE void record(const Move& move, int bound, const Zone& proof) {
      if (bound >= goal) best_number = move.number + 1;
      note(bound);
      if constexpr (kHasZones) {
        zone = bound >= goal ? proof | only_bit<Zone>(move.number) : zone | proof;
        if (bound < 0) must_play &= proof;
      }
    }
    ZR_INLINE bool may_matter(const Move& move) const {
      if constexpr (kHasZones) return bits_at(must_play, move.number, 1) != 0;
      return true;
    }
  };

  /// Searches each move as it is made, with no table and no order: near the end, those cost more than they save.
  struct Glance {
    AlphaBeta& search;
    const int goal;
    int best = -kWonNow;

    ZR_INLINE bool add(const Position& after, ScoreRange known, u32 /*number*/, i64 /*order*/, i64 points = 0,
                       bool again = false) {
      const Step step{static_cast<int>(points), again};
      const int least = worth(step, again ? known.lower : known.upper);
      const int most = worth(step, again ? known.upper : known.lower);
      note(least >= goal ? least : most < goal ? most : worth(step, search.glance(after, child_goal(step, goal))));
      return best >= goal || search.glances_left_ < 0;
    }
    ZR_INLINE void note(int bound) { best = bound > best ? bound : best; }
    ZR_INLINE void give_up(Probe::Status /*status*/) { search.glances_left_ = -1; }
  };

  static void test(void* data, Probe& probe) {
    AlphaBeta& self = *static_cast<AlphaBeta*>(probe.memory);
    self.probe_ = &probe;
    self.table_ = Table(probe);
    self.near_ = Table(Probe{.buckets = self.near_buckets_, .bucket_mask = kNearBuckets - 1});
    self.resume_at_ = kNowhere;
    self.path_size_ = 0;
    probe.status = Probe::Status::Decided;
    const Position root = self.rules_.start(data, probe);
    const ScoreRange known = self.rules_.bounds(root);
    Zone zone{};
    probe.bound = known.lower >= probe.goal ? known.lower
                  : known.upper < probe.goal
                      ? known.upper
                      : self.test(root, hash_of(Rules::key(root)), probe.goal, probe.depth, self.stack_, zone);
    self.report();
  }

  /// For other work that is worth so many moves.
  ZR_INLINE void count_moves(u64 count) { moves_made_ += count; }

  static ScoreRange bounds(void* data, Probe& probe) {
    Rules& rules = static_cast<AlphaBeta*>(probe.memory)->rules_;
    return rules.bounds(rules.start(data, probe));
  }

 private:
  static constexpr u32 kMostMoves = 1 << 15;
  static constexpr int kNowhere = 1 << 30;
  static constexpr u64 kPollEvery = Rules::kWorthATable > 0 ? 512 : 128;
  static constexpr int kLongestGlance = 32 * static_cast<int>(Rules::kWorthATable);
  // Thresholds on the number of positions under a position.
  static constexpr u64 kWorthLookingAhead = 2;
  static constexpr u64 kWorthSharing = 32;
  static constexpr u64 kWorthMirroring = Rules::kImageCost;
  static constexpr u64 kNearBuckets = Rules::kWorthTheMainTable == 0 ? 1 : 1 << 13;

  /// A position on the way down that another thread may be searching too.
  struct Shared {
    Key key;
    int goal;
    int depth;
  };

  ZR_INLINE static int sign(int score) { return static_cast<int>(score > 0) - static_cast<int>(score < 0); }
  ZR_INLINE static int worth(const auto& move, int child) {
    const int own = move.again ? child : -child;
    return Rules::kIsScoring ? own + move.points : own - sign(own);
  }
  ZR_INLINE static int child_goal(const auto& move, int goal) {
    const int own = Rules::kIsScoring ? goal - move.points : goal + sign(goal);
    return move.again ? own : 1 - own;
  }

  /// Its result means nothing once `glances_left_` is negative.
  int glance(const Position& position, int goal) {
    Glance moves{*this, goal};
    if (--glances_left_ >= 0) rules_.expand(position, 0, moves);
    if (ZR_RARELY(is_too_large(moves.best) || is_too_large(goal))) glances_left_ = -1;
    return moves.best;
  }

  ZR_INLINE static bool is_for_a_glance(u64 usual) { return usual - 1 < Rules::kWorthATable * kSmoothing; }

  int test(const Position& position, u64 hash, int goal, int depth, Move* free, Zone& zone) {
    u64& usual = usual_work_[rules_.level(position, depth)];
    if constexpr (Rules::kWorthATable > 0) {
      if (is_for_a_glance(usual)) {
        glances_left_ = kLongestGlance;
        const int bound = glance(position, goal);
        const auto work = static_cast<u64>(kLongestGlance - glances_left_);
        positions_ += work;
        usual += work - usual / kSmoothing;
        if (glances_left_ >= 0) return bound;
      }
    }
    const Key key = Rules::key(position);
    Table& table = table_for(usual);
    const auto entry = table.find(key, hash);
    if (entry.range.lower >= goal || entry.range.upper < goal) return zone = entry.zone, decided(entry.range, goal);
    if (ZR_RARELY(depth >= static_cast<int>(kDeepestSearch) || is_too_large(goal)))
      return stop(Probe::Status::Unfit), 0;
    const u64 before = positions_++;
    if (ZR_RARELY(before - reported_ >= kPollEvery)) poll();

    Moves moves{*this, goal, free};
    rules_.expand(position, depth, moves);
    if (moves.best < goal && depth < resume_at_) {
      rank(position, moves, depth, entry.move, usual / kSmoothing);
      const bool is_shared = probe_->busy != nullptr && usual / kSmoothing >= kWorthSharing;
      is_shared ? search_together(position, moves, depth) : search<false>(position, moves, depth);
    }
    if (ZR_RARELY(resume_at_ <= depth)) return resume(depth, zone);
    if (ZR_RARELY(is_too_large(moves.best))) return stop(Probe::Status::Unfit), 0;

    const u64 work = positions_ - before;
    usual += work - usual / kSmoothing;
    const ScoreRange range = moves.best >= goal ? ScoreRange{moves.best, kWonNow} : ScoreRange{-kWonNow, moves.best};
    new_entries_ += table.add(key, hash, {range, moves.best_number, moves.zone}, work) && &table == &table_;
    if (work >= kWorthMirroring && probe_->uses_symmetry) add_images(position, range, moves.zone, work);
    if (Rules::kTakesOrdering && work >= probe_->sample_size && work / 2 < probe_->sample_size)
      probe_->sample(*probe_, key.at, goal, depth);
    zone = moves.zone;
    return moves.best;
  }

  /// Where a search costs less than a miss in the cache, its result goes in a small table of the thread's own.
  ZR_INLINE Table& table_for(u64 usual) { return usual - 1 < Rules::kWorthTheMainTable * kSmoothing ? near_ : table_; }
  ZR_INLINE Table& table_for(const Move& move, int depth) {
    return table_for(usual_work_[rules_.level(move.after, depth + 1)]);
  }
  ZR_INLINE static bool is_too_large(int score) { return Rules::kIsScoring && magnitude(score) >= kLargestMargin; }
  ZR_INLINE static int decided(ScoreRange range, int goal) { return range.lower >= goal ? range.lower : range.upper; }

  /// Orders the moves. Unless they are quickly searched, it also drops those that the table settles, which may reach
  /// the goal at once: an enhanced transposition cut-off.
  ZR_INLINE void rank(const Position& position, Moves& moves, int depth, u32 hinted, u64 usual_work) {
    bool are_in_tables = true;
    for (Move* move = moves.first; move != moves.end; ++move) {
      move->hash = hash_of(Rules::key(move->after));
      are_in_tables = !is_for_a_glance(usual_work_[rules_.level(move->after, depth + 1)]);
      if (are_in_tables) table_for(*move, depth).prefetch(move->hash);
    }
    if (moves.end - moves.first < 2) return;
    for (Move* move = moves.first; move != moves.end; ++move)
      move->order = move->number + 1 == hinted ? kLargest : rules_.order(position, *move, usual_work, moves_made_);
    if (usual_work < kWorthLookingAhead || !are_in_tables) return;
    Move* kept = moves.first;
    for (Move* move = moves.first; move != moves.end && moves.best < moves.goal; ++move) {
      const auto entry = table_for(*move, depth).find(Rules::key(move->after), move->hash);
      if (!moves.settles(*move, entry.range, entry.zone)) *kept++ = *move;
    }
    moves.end = kept;
  }

  template <bool kIsShared>
  ZR_INLINE void search(const Position& position, Moves& moves, int depth) {
    constexpr i64 kPutOff = -kLargest;
    for (Move* next = moves.first; next != moves.end && moves.best < moves.goal;) {
      Move* chosen = next;
      for (Move* move = next + 1; move != moves.end; ++move) chosen = move->order > chosen->order ? move : chosen;
      if (kIsShared && next != moves.first && chosen->order > kPutOff + kMostMoves && is_busy(chosen->hash)) {
        chosen->order = kPutOff + (moves.end - next);
        continue;
      }
      const Move move = *chosen;
      *chosen = *next;
      *next = move;
      const u64 before = positions_;
      if (moves.may_matter(move)) {
        Zone proof{};
        const int child = test(move.after, move.hash, child_goal(move, moves.goal), depth + 1, moves.end, proof);
        if (ZR_RARELY(resume_at_ <= depth)) return;
        moves.record(move, worth(move, child), proof);
      }
      next->order = static_cast<i64>(positions_ - before);
      for (const Move* bad = moves.first; moves.best >= moves.goal && bad != next; ++bad)
        rules_.learn(position, move.number, bad->number, static_cast<u64>(bad->order));
      ++next;
    }
  }

  [[gnu::noinline]] void search_together(const Position& position, Moves& moves, int depth) {
    constexpr u32 kMostMarks = 8;
    u64 marks[kMostMarks] = {hash_of(Rules::key(position))};
    u32 count = 1;
    if (usual_work_[rules_.level(position, depth)] / kSmoothing >= kWorthMirroring && probe_->uses_symmetry) {
      rules_.for_each_image(position, Zone{}, [&](const Key& key, const Zone& /*zone*/) {
        if (count < kMostMarks) marks[count++] = hash_of(key);
      });
    }
    for (u32 i = 0; i < count; ++i) __atomic_store_n(&probe_->busy[marks[i] % kBusyMarks], marks[i], __ATOMIC_RELAXED);
    path_[path_size_++] = {Rules::key(position), moves.goal, depth};
    search<true>(position, moves, depth);
    --path_size_;
    for (u32 i = 0; i < count; ++i) __atomic_store_n(&probe_->busy[marks[i] % kBusyMarks], 0, __ATOMIC_RELAXED);
  }

  bool is_busy(u64 hash) const { return __atomic_load_n(&probe_->busy[hash % kBusyMarks], __ATOMIC_RELAXED) == hash; }

  /// Writing the images of a large result costs less than finding the least image of every position.
  [[gnu::noinline]] void add_images(const Position& position, ScoreRange range, const Zone& zone, u64 work) {
    rules_.for_each_image(position, zone, [&](const Key& key, const Zone& image) {
      new_entries_ += table_.add(key, hash_of(key), {range, 0, image}, work);
    });
  }

  bool report() {
    const bool must_stop = probe_->poll(*probe_, positions_ - reported_, moves_made_, new_entries_);
    reported_ = positions_;
    moves_made_ = new_entries_ = 0;
    return must_stop;
  }

  /// Also leaves a search that another thread has made needless.
  [[gnu::noinline]] void poll() {
    if (report()) return stop(Probe::Status::Stopped);
    for (const Shared* shared = path_; shared != path_ + path_size_; ++shared) {
      const auto entry = table_.find(shared->key, hash_of(shared->key));
      if (entry.range.lower < shared->goal && entry.range.upper >= shared->goal) continue;
      resume_at_ = shared->depth;
      resumed_bound_ = decided(entry.range, shared->goal);
      resumed_zone_ = entry.zone;
      return;
    }
  }

  void stop(Probe::Status status) {
    probe_->status = status;
    resume_at_ = -1;
  }

  int resume(int depth, Zone& zone) {
    if (resume_at_ == depth) resume_at_ = kNowhere;
    zone = resumed_zone_;
    return resumed_bound_;
  }

  static constexpr u64 kSmoothing = 64;

  Probe* probe_;
  Table table_;
  Table near_;
  typename Table::Bucket near_buckets_[kNearBuckets];
  int glances_left_;
  int resume_at_;  // the depth to which the recursion is unwinding
  int resumed_bound_;
  Zone resumed_zone_;
  u64 positions_;
  u64 reported_;
  u64 moves_made_;
  u64 new_entries_;
  u64 usual_work_[kLevels];  // a running mean, times kSmoothing
  u32 path_size_;
  Shared path_[kDeepestSearch];
  Rules rules_;
  Move stack_[kMostMoves];
};

template <class Rules>
constexpr SearchModule search_module(void* (*create)(const Setup*, const i64*)) {
  using Search = AlphaBeta<Rules>;
  using Table = typename Search::Table;
  return {{create},       Search::test,   Search::bounds,       Table::spread,
          Table::collect, Table::restore, Table::kRecordWords,  sizeof(typename Table::Bucket),
          Table::kWays,   sizeof(Search), Rules::kTakesOrdering};
}

}  // namespace zr
