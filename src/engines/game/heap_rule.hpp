#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace zermelo {

/// The whole of a game on one heap, in a form that needs no move generation. A heap of n has the key n.
struct HeapRule {
  enum class Family : std::uint8_t { Subtraction, Octal, UnequalSplit };

  static HeapRule subtraction(const std::vector<std::int64_t>& ascending);
  static HeapRule octal(const std::vector<std::int64_t>& digits);
  static HeapRule unequal_split() { return {Family::UnequalSplit, {}, {}, {0}}; }

  /// The most that a move takes.
  std::uint64_t longest() const;
  /// No heap has more moves than this, so none has a greater Grundy value.
  std::uint64_t most_moves(std::uint64_t heap) const { return 1 + takes.size() + cuts.size() * (heap / 2); }
  /// The largest `left` into which `rest` can be split, with `rest - left` no smaller.
  std::uint64_t largest_left(std::uint64_t rest) const {
    return (rest - (family == Family::UnequalSplit && rest > 0 ? 1 : 0)) / 2;
  }
  /// Visits the moves in the order of the rules, until `visit` returns false. `left` is 0 for one that does not split,
  /// and no more than `most_left`.
  void for_each_move(std::uint64_t heap, std::uint64_t most_left,
                     const std::function<bool(std::uint64_t taken, std::uint64_t left)>& visit) const;
  /// Equal for equal rules.
  std::string identity() const;

  Family family = Family::Subtraction;
  // What may be taken so that no heap, one heap or two heaps are left. Each ascends.
  std::vector<std::uint64_t> clears;
  std::vector<std::uint64_t> takes;
  std::vector<std::uint64_t> cuts;
};

}  // namespace zermelo
