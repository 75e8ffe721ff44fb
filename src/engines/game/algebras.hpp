#pragma once

#include <algorithm>

#include "base/runtime/kernel_abi.hpp"
#include "engines/game/algebra.hpp"
#include "engines/game/game.hpp"
#include "language/value.hpp"

// How each kind of value follows from those of a position's children. A value is kept as one word, its code.
namespace zermelo {

using zr::kAbandoned;
using zr::kFirstSolved;
using zr::kOnPath;
using zr::kReachesCycle;
using zr::kUnseen;

/// An annotated move's length in words, given where it starts.
inline std::size_t edge_length(const Word* edge) { return 2 + (*edge >> 1); }

/// In each `fold`, `codes[i]` is the code of the key that starts at `words[i]`. A position with no move is not folded.
struct OutcomeAlgebra {
  static constexpr Code kDraw = Code{1} << 62;

  /// The mover prefers the greater code: a near win, a far win, a draw, a far loss, a near loss.
  static Code code_of(Outcome outcome, std::int64_t distance) {
    const auto steps = static_cast<Code>(distance);
    return outcome == Outcome::Draw   ? kDraw
           : outcome == Outcome::Lose ? kFirstSolved + steps
                                      : 2 * kDraw - kFirstSolved - steps;
  }
  /// Of a win or a loss.
  static std::uint64_t distance_of(Code code) { return std::min(code, 2 * kDraw - code) - kFirstSolved; }
  static Value value_of(Code code) {
    if (code == kDraw) return {Outcome::Draw, -1};
    return {code < kDraw ? Outcome::Lose : Outcome::Win, static_cast<std::int64_t>(distance_of(code))};
  }
  static Code ended(std::int64_t result) { return code_of(static_cast<Outcome>(result), 0); }

  /// For the other player.
  static Code opposite(Code code) { return 2 * kDraw - code; }
  /// The same outcome, one move earlier.
  static Code before(Code code) { return code == kDraw ? code : code < kDraw ? code + 1 : code - 1; }

  static Code fold(std::span<const Word> words, const Code* codes, bool annotated) {
    Code best = 0;
    std::size_t at = 0;
    // In the usual case, the next step need not wait for a length to be read.
    for (; !annotated && at < words.size() && words[at] < zr::kLongKey; ++at)
      best = std::max(best, opposite(codes[at]));
    for (; at < words.size(); at += annotated ? edge_length(&words[at]) : zr::key_length(words[at])) {
      const Code child = codes[annotated ? at + 2 : at];
      best = std::max(best, annotated && (words[at] & 1) != 0 ? child : opposite(child));
    }
    return before(best);
  }
};

/// Sprague-Grundy: a position's value is the least that no move reaches, and a sum's is the XOR of its parts'.
/// A game that never splits gets its distances on the way, in the upper half of the code: that is the distance plus 2,
/// or 1.
class GrundyAlgebra {
 public:
  GrundyAlgebra(bool splits, Budget& budget) : splits_(splits), reached_(budget) {}

  static std::uint32_t grundy_of(Code code) { return static_cast<std::uint32_t>(code); }
  static Value value_of(Code code) {
    const std::optional<std::int64_t> distance =
        code >> 32 < 2 ? std::nullopt : std::optional(static_cast<std::int64_t>(code >> 32) - 2);
    return value_of_grundy(grundy_of(code), distance);
  }
  static Code without_distance(std::uint32_t grundy) { return kOneMove + grundy; }
  Code ended(std::int64_t /*result*/) const { return splits_ ? kOneMove : 2 * kOneMove; }

  Code fold(std::span<const Word> words, const Code* codes, bool annotated) {
    const std::size_t most = words.size();  // no mex exceeds the number of moves
    reached_.resize(most + 1);
    std::uint8_t* reached = reached_.data();
    std::fill_n(reached, most + 1, 0);
    Code nearest_loss = ~Code{0};
    Code farthest = 0;
    for (std::size_t at = 0; at < most;) {
      Code code = 0;
      const std::size_t end = at + (annotated ? edge_length(&words[at]) : zr::key_length(words[at]));
      for (at += annotated ? 2 : 0; at < end; at += zr::key_length(words[at])) code ^= codes[at];
      reached[std::min<std::size_t>(grundy_of(code), most)] = 1;
      nearest_loss = std::min(nearest_loss, grundy_of(code) == 0 ? code : ~Code{0});
      farthest = std::max(farthest, code);
    }
    const auto mex = static_cast<Code>(std::find(reached, reached + most, 0) - reached);
    return mex + kOneMove + (splits_ ? 0 : (mex == 0 ? farthest : nearest_loss) >> 32 << 32);
  }

 private:
  static constexpr Code kOneMove = Code{1} << 32;

  bool splits_;
  Buffer<std::uint8_t> reached_;
};

/// Minimax on points: a move is worth its points, less the child's margin, or plus it if the mover moves again.
struct MarginAlgebra {
  static Code code_of(std::int64_t margin) {
    const Code code = static_cast<Code>(margin) ^ zr::kLongKey;
    if (code < kFirstSolved) throw overflow();
    return code;
  }
  static std::int64_t margin_of(Code code) { return static_cast<std::int64_t>(code ^ zr::kLongKey); }
  static Value value_of(Code code) {
    return {.outcome = outcome_of_margin(margin_of(code)), .margin = margin_of(code)};
  }
  static Code ended(std::int64_t points) { return code_of(points); }
  static Error overflow() { return bad_input("overflow: a margin does not fit in 64 bits"); }

  static std::int64_t worth(std::int64_t points, bool again, std::int64_t child) {
    if (again ? __builtin_add_overflow(points, child, &points) : __builtin_sub_overflow(points, child, &points))
      throw overflow();
    return points;
  }

  static Code fold(std::span<const Word> words, const Code* codes, bool /*annotated*/) {
    std::int64_t best = INT64_MIN;
    for (std::size_t at = 0; at < words.size(); at += edge_length(&words[at])) {
      best = std::max(best,
                      worth(static_cast<std::int64_t>(words[at + 1]), (words[at] & 1) != 0, margin_of(codes[at + 2])));
    }
    return code_of(best);
  }
};

}  // namespace zermelo
