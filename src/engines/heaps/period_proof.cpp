// Past the preperiod a heap is `first + period * q`, and is claimed to be worth `value + saltus * q`. The claim is
// true, by induction, if every heap has a move to each smaller value and none to its own. That speaks only of sums and
// of XOR, which a finite automaton can do bit by bit, from the lowest, so it can be decided (Büchi).
//
// The automaton reads the q of a heap and a value v. It guesses the q of each heap that a move leaves, keeps the
// carries, and accepts if the heaps add up and their values XOR to v. The subset construction then visits every q and
// v.
#include "engines/heaps/period_proof.hpp"

#include <numeric>
#include <set>

#include "base/sorting.hpp"

namespace zermelo::heaps {
namespace {

using Int = std::int64_t;

constexpr std::uint64_t kWorkForAPeriod = 1 << 23;

struct TooMuchWork {};

/// What is still to be accounted for of a move, above the bits that have been read.
struct Guess {
  Int surplus = 0;                              // of the counters that are taken and left, over the heap's
  Int stride = 0;                               // any multiple of which may also be taken
  std::array<std::pair<Int, bool>, 3> heaps{};  // ascending: each one's value, and whether it has a q

  auto operator<=>(const Guess& other) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};
using Guesses = std::vector<Guess>;

class PeriodProver {
 public:
  PeriodProver(const lang::HeapCode& code, const Values& values, const ArithmeticPeriod& claim, Budget& budget)
      : code_(code),
        values_(values),
        budget_(budget),
        start_(std::max<Int>(static_cast<Int>(claim.period.preperiod), 1)),
        period_(static_cast<Int>(claim.period.period)),
        saltus_(static_cast<Int>(claim.saltus)) {}

  bool run() {
    for (Int first = start_; first < start_ + period_; ++first) {
      if (!is_mex_from({moves_from(first), value_of(first), 0})) return false;
    }
    return true;
  }

 private:
  /// The guesses, the carry of the heap's own value, and the sign of v less that value so far.
  using State = std::tuple<Guesses, Int, int>;

  void step() {
    if (++work_ > kWorkForAPeriod) throw TooMuchWork{};
    if (work_ % 4096 == 0) budget_.poll();
  }

  Int value_of(Int heap) const { return values_[static_cast<std::uint64_t>(heap)]; }

  /// Adds each way to leave `count` more heaps, of `least` or more.
  void add_moves(Guess guess, std::size_t count, Int least, Guesses& all) {
    step();
    if (count == 0) {
      std::ranges::sort(guess.heaps);
      if (guess.surplus % std::gcd(period_, guess.stride) == 0) all.push_back(guess);
      return;
    }
    for (Int heap = least; heap < start_ + period_; ++heap) {
      Guess more = guess;
      more.surplus += heap;
      more.heaps[count - 1] = {value_of(heap), heap >= start_};
      add_moves(more, count - 1, heap, all);
    }
  }

  Guesses moves_from(Int first) {
    Guesses all;
    for (std::size_t taken = 0; taken < code_.digits.size(); ++taken) {
      const std::size_t stride = code_.tail > 0 && taken >= code_.tail ? code_.digits.size() - code_.tail : 0;
      for (std::size_t count = 0; count < 4; ++count) {
        if ((code_.digits[taken] >> count & 1) != 0)
          add_moves({static_cast<Int>(taken) - first, static_cast<Int>(stride)}, count, 1, all);
      }
    }
    sort_distinct(all);
    return all;
  }

  /// For each choice of the next bit of every q, and of the number of strides.
  void add_next(const Guess& guess, Int q_bit, Int v_bit, Guesses& all) {
    for (Int bits = 0; bits < (guess.stride > 0 ? 16 : 8); ++bits) {
      step();
      Guess next = guess;
      next.surplus += (bits >> 3) * guess.stride - q_bit * period_;
      Int difference = v_bit;
      bool is_possible = true;
      for (Int rest = bits; auto& [value, has_q] : next.heaps) {
        const Int bit = std::exchange(rest, rest >> 1) & 1;
        is_possible = is_possible && (has_q || bit == 0);
        next.surplus += bit * period_;
        value += bit * saltus_;
        difference ^= value & 1;
        value >>= 1;
      }
      if (!is_possible || difference != 0 || next.surplus % 2 != 0) continue;
      next.surplus /= 2;
      std::ranges::sort(next.heaps);
      all.push_back(next);
    }
  }

  Guesses after(const Guesses& guesses, Int q_bit, Int v_bit) {
    Guesses all;
    for (const Guess& guess : guesses) add_next(guess, q_bit, v_bit, all);
    sort_distinct(all);
    return all;
  }

  /// Whether some guess comes out right, if q and v have no more bits.
  bool accepts(Guesses guesses) {
    const auto is_settled = [](const Guess& guess) { return guess.surplus == 0 && guess.heaps.back().first == 0; };
    for (std::set<Guess> seen; !guesses.empty(); guesses = after(guesses, 0, 0)) {
      if (std::ranges::any_of(guesses, is_settled)) return true;
      std::erase_if(guesses, [&](const Guess& guess) { return !seen.insert(guess).second; });
    }
    return false;
  }

  bool is_mex_from(State start) {
    for (std::vector waiting{std::move(start)}; !waiting.empty();) {
      const auto [entry, is_new] = seen_.insert(std::move(waiting.back()));
      waiting.pop_back();
      if (!is_new) continue;
      const auto& [guesses, carry, sign] = *entry;
      const bool is_below = carry > 0 || sign < 0;
      if ((is_below || sign == 0) && accepts(guesses) != is_below) return false;
      for (const Int q_bit : {0, 1}) {
        const Int own = carry + q_bit * saltus_;
        for (const Int v_bit : {0, 1})
          waiting.emplace_back(after(guesses, q_bit, v_bit), own / 2, v_bit == own % 2 ? sign : v_bit == 1 ? 1 : -1);
      }
    }
    return true;
  }

  const lang::HeapCode& code_;
  const Values& values_;
  Budget& budget_;
  Int start_;
  Int period_;
  Int saltus_;
  std::uint64_t work_ = 0;
  std::set<State> seen_;
};

}  // namespace

bool holds_for_ever(const lang::HeapCode& code, const Values& values, const ArithmeticPeriod& period,
                    Budget& budget) try {
  return PeriodProver(code, values, period, budget).run();
} catch (const TooMuchWork&) {
  return false;
}

}  // namespace zermelo::heaps
