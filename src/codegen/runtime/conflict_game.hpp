#pragma once

#include "codegen/runtime/tables.hpp"

// For the program and exported files alike: see tables.hpp.
namespace zr {

//: ConflictGame
// Grundy values of a game in which each move rules out some of the others for good, and itself, and allows no new one.
// A position is the set of moves that are left. Three things keep that small:
//   - Moves that no chain of conflicts joins are in different parts of a sum.
//   - A part is known by its shape: which of its moves, in order, rule out which. So its place does not matter.
//   - If some moves rule out all the rest, and none of the rest touches them, the part is an ordinal sum. Its value
//     then needs only the rest's value and not its form (the colon principle), which is what solves trees.
class ConflictGame {
 public:
  // `needs` has the cells that each move needs, and `spoils` those that it spoils.
  template <class Lists>
  void set_moves(const Lists& needs, const Lists& spoils) {
    count_ = static_cast<i64>(needs.size());
    words_ = count_ / 64 + 1;
    Vec<Moves> needers;
    for (i64 move = 0; move < count_; ++move) {
      for (const i64 cell : needs[static_cast<unsigned>(move)]) {
        while (needers.size() <= cell) needers.append(no_moves());
        add(needers[cell], move);
      }
    }
    rules_out_ = ruled_out_by_ = {};
    while (rules_out_.size() < count_) rules_out_.append(no_moves());
    ruled_out_by_ = rules_out_;
    for (i64 move = 0; move < count_; ++move) {
      for (const i64 cell : spoils[static_cast<unsigned>(move)]) {
        for (i64 w = 0; w < words_ && cell < needers.size(); ++w) rules_out_[move][w] |= needers[cell][w];
      }
      for_each(rules_out_[move], [&](i64 other) { add(ruled_out_by_[other], move); });
    }
    unfollowed_ = no_moves();
    sets_ = {};
    value_by_set_ = {};
  }

  // `spend` is told of the work, in steps on words. If it throws, what was solved is kept.
  template <class Spend>
  i64 grundy(Spend spend) {
    Moves all = no_moves();
    for (i64 move = 0; move < count_; ++move) add(all, move);
    return value_of_sum(all, spend);
  }

  // Some moves of which none rules out another, so that every selection of them gives a position.
  i64 independent_moves() const {
    Moves barred = no_moves();
    i64 found = 0;
    for (i64 move = 0; move < count_; ++move) {
      if (has(barred, move)) continue;
      ++found;
      for (i64 w = 0; w < words_; ++w) barred[w] |= rules_out_[move][w] | ruled_out_by_[move][w];
    }
    return found;
  }

 private:
  using Moves = Vec<u64>;

  Moves no_moves() const {
    Moves set;
    set.pad_with_zeros(words_);
    return set;
  }
  static void add(Moves& set, i64 move) { set[move / 64] |= 1ULL << move % 64; }
  static bool has(const Moves& set, i64 move) { return (set[move / 64] >> move % 64 & 1) != 0; }
  template <class Visit>
  static void for_each(const Moves& set, Visit visit) {
    for (i64 w = 0; w < set.size(); ++w) {
      for (u64 rest = set[w]; rest != 0; rest &= rest - 1) visit(64 * w + __builtin_ctzll(rest));
    }
  }

  // Takes from `rest` all that `neighbours` leads to from `seed`, into `taken`, and returns how many moves it followed.
  // Where conflicts are dense, a few moves reach all the others, and then it stops.
  template <class Neighbours>
  i64 take_closure(Moves& rest, i64 seed, Moves& taken, Neighbours neighbours) {
    for (i64 w = 0; w < words_; ++w) taken[w] = unfollowed_[w] = 0;
    rest[seed / 64] &= ~(1ULL << seed % 64);
    add(taken, seed);
    for (i64 followed = 1, move = seed;; ++followed) {
      u64 untaken = 0;
      i64 next = -1;
      for (i64 w = 0; w < words_; ++w) {
        const u64 fresh = rest[w] == 0 ? 0 : rest[w] & neighbours(rules_out_[move][w], ruled_out_by_[move][w]);
        rest[w] ^= fresh;
        taken[w] |= fresh;
        unfollowed_[w] |= fresh;
        untaken |= rest[w];
        if (unfollowed_[w] != 0) next = w;
      }
      if (untaken == 0 || next < 0) return followed;
      move = 64 * next + __builtin_ctzll(unfollowed_[next]);
      unfollowed_[next] &= unfollowed_[next] - 1;
    }
  }

  // It empties `rest`.
  template <class Spend>
  i64 value_of_sum(Moves& rest, Spend& spend) {
    i64 value = 0;
    Moves part = no_moves();
    for (i64 w = 0; w < words_; ++w) {
      while (rest[w] != 0) {
        const i64 seed = 64 * w + __builtin_ctzll(rest[w]);
        spend(16 + take_closure(rest, seed, part, [](u64 out, u64 in) { return out | in; }) * (2 + words_));
        value ^= value_of_part(part, spend);
      }
    }
    return value;
  }

  template <class Spend>
  i64 value_of_part(const Moves& part, Spend& spend) {
    const i64 set = sets_.number_of(part.data(), words_);
    value_by_set_.pad_with_zeros(set + 1);
    if (value_by_set_[set] == 0) {
      const i64 shape = shape_of(part, spend);
      value_by_shape_.pad_with_zeros(shape + 1);
      if (value_by_shape_[shape] == 0) {
        const i64 value = work_out(part, spend);
        value_by_shape_[shape] = static_cast<unsigned short>(value + 1);
      }
      value_by_set_[set] = value_by_shape_[shape];
    }
    return value_by_set_[set] - 1;
  }

  template <class Spend>
  i64 shape_of(const Moves& part, Spend& spend) {
    i64 size = 0;
    rank_in_part_.pad_with_zeros(count_);
    for_each(part, [&](i64 move) { rank_in_part_[move] = size++; });
    Moves matrix;
    matrix.pad_with_zeros(size * size / 64 + 2);
    matrix[matrix.size() - 1] = static_cast<u64>(size);
    i64 conflicts = 0;
    for_each(part, [&](i64 move) {
      for (i64 w = 0; w < words_; ++w) {
        for (u64 rest = rules_out_[move][w] & part[w]; rest != 0; rest &= rest - 1, ++conflicts)
          add(matrix, rank_in_part_[move] * size + rank_in_part_[64 * w + __builtin_ctzll(rest)]);
      }
    });
    spend(64 + 2 * conflicts + 4 * matrix.size());
    return shapes_.number_of(matrix.data(), matrix.size());
  }

  // The base of an ordinal sum holds the move that rules out most. The value is the mex of the base's own options, but
  // with as many of the missing numbers skipped as the value of what stands on it.
  template <class Spend>
  i64 work_out(const Moves& part, Spend& spend) {
    i64 widest = 0;
    i64 most = 0;
    for_each(part, [&](i64 move) {
      i64 count = 0;
      for (i64 w = 0; w < words_; ++w) count += __builtin_popcountll(rules_out_[move][w] & part[w]);
      if (count <= most) return;
      most = count;
      widest = move;
    });
    Moves above = part;
    Moves base = no_moves();
    take_closure(above, widest, base, [](u64 out, u64 in) { return ~out | in; });
    Moves options = no_moves();
    Moves rest = no_moves();
    for_each(base, [&](i64 move) {
      for (i64 w = 0; w < words_; ++w) rest[w] = base[w] & ~rules_out_[move][w];
      add(options, value_of_sum(rest, spend));
    });
    i64 value = 0;
    for (i64 skipped = value_of_sum(above, spend); has(options, value) || skipped-- > 0;) ++value;
    return value;
  }

  i64 count_ = 0;  // of moves, which no value exceeds
  i64 words_ = 1;
  Vec<Moves> rules_out_;
  Vec<Moves> ruled_out_by_;
  Moves unfollowed_;
  Vec<i64> rank_in_part_;
  // The values are kept with 1 added.
  Numbering sets_;
  Vec<unsigned short> value_by_set_;
  Numbering shapes_;
  Vec<unsigned short> value_by_shape_;
};

}  // namespace zr
