#include "engines/cgt/misere_sums.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "base/sorting.hpp"
#include "base/text.hpp"

namespace zermelo::cgt {
namespace {

constexpr std::size_t kMostSlices = 128;
constexpr std::uint32_t kMostSolutions = 1 << 16;  // at one level
constexpr std::size_t kLargestNimHeap = 256;

Error keeps_growing() {
  return limit_reached("the misère quotient keeps growing, past the size limit: it may be infinite");
}

/// Ascending, and without the empty set.
std::vector<HeapSets::Set> tidied(std::vector<HeapSets::Set> sets) {
  std::erase(sets, HeapSets::kEmpty);
  sort_distinct(sets);
  return sets;
}

}  // namespace

MisereSums::MisereSums(Budget& budget)
    : sets_(budget),
      levels_{{{}, HeapSets::kNoHeaps}},
      solutions_(budget, 1),
      needed_(budget),
      first_solutions_(budget),
      charged_options_(budget) {
  remember(0, HeapSets::kNoHeaps, {});
  remember(0, HeapSets::kEmpty, {HeapSets::kNoHeaps});
}

MisereSums::Kind MisereSums::add_heap(std::vector<Sum> options) {
  constexpr std::size_t kBytesForAnOption = 64;
  if (options.empty()) return 0;
  if (kinds() == kMostKinds)
    throw limit_reached(
        fmt::format("the size limit of {} heaps in a misère quotient was reached", with_commas(kMostKinds)));
  for (Sum& option : options) std::ranges::sort(option);
  sort_distinct(options);
  charged_options_.grow((option_count_ += options.size()) * kBytesForAnOption);
  levels_.push_back({std::move(options), sets_.make(kinds() + 1, {levels_.back().empty_sum, HeapSets::kEmpty}, 1)});
  return kinds();
}

MisereSums::Set MisereSums::residual(Set set, const Sum& sum) {
  for (const Kind kind : sum) set = sets_.residual(set, kind);
  return set;
}

MisereSums::Set MisereSums::losses(Kind count) {
  // Each level's solutions serve the next, so going up one by one keeps the work in small steps.
  for (Kind level = 0; !levels_[count].losses; ++level) {
    if (!levels_[level].losses) levels_[level].losses = solve(level, {levels_[level].empty_sum}).losses;
  }
  return *levels_[count].losses;
}

bool MisereSums::is_lost(const Sum& sum) {
  return !sum.empty() && sets_.has_empty_sum(element(std::ranges::max(sum), sum));
}

std::optional<MisereSums::Solution> MisereSums::recall(Kind level, const std::vector<Set>& wins) {
  for (std::size_t i = 0; i <= wins.size(); ++i) {
    std::uint32_t at = i == wins.size()                    ? levels_[level].first_solution
                       : wins[i] < first_solutions_.size() ? first_solutions_[wins[i]]
                                                           : 0;
    for (; at != 0; at = solutions_[at].next) {
      const Solution solution = solutions_[at];
      if (at % 16 == 0) sets_.step();
      if (std::ranges::includes(wins, needed_by(solution)) &&
          std::ranges::all_of(wins, [&](Set won) { return sets_.are_disjoint(won, solution.losses); }))
        return solution;
    }
  }
  return std::nullopt;
}

MisereSums::Solution MisereSums::remember(Kind level, Set losses, std::vector<Set> needed) {
  if (++levels_[level].solution_count > kMostSolutions) throw keeps_growing();
  std::ranges::sort(needed);
  first_solutions_.resize(sets_.size());
  std::uint32_t& first = needed.empty() ? levels_[level].first_solution : first_solutions_[needed.back()];
  needed_.append(needed);
  solutions_.push_back({losses, first, needed_.size() - needed.size(), needed.size()});
  first = static_cast<std::uint32_t>(solutions_.size() - 1);
  return solutions_.back();
}

/// The losses among sums of the first kinds, given some sets of them that are won by a move outside, or by the end of
/// the game. With k heaps of the last kind, a move in one of them is an outside move to the slice for k - 1.
MisereSums::Solution MisereSums::solve(Kind level, const std::vector<Set>& wins) {
  sets_.step();
  if (const std::optional<Solution> known = recall(level, wins)) return *known;
  std::size_t preperiod = 1;
  std::size_t period = 1;
  for (const Set won : wins) {
    preperiod = std::max<std::size_t>(preperiod, sets_.preperiod(won));
    period = std::min(std::lcm(period, std::size_t{sets_.period(won)}), kMostSlices);
  }
  std::vector<Set> slices;
  std::vector<Set> needed;
  for (std::size_t heaps = 0; heaps < kMostSlices; ++heaps) {
    for (std::size_t earlier = heaps; earlier >= preperiod + period;) {
      earlier -= period;
      if (slices[earlier - 1] == slices[heaps - 1]) return remember(level, sets_.make(level, slices, earlier), needed);
    }
    std::vector<Set> by_own_move;
    for (const Sum& option : levels_[level].options)
      by_own_move.push_back(heaps == 0 ? HeapSets::kEmpty : residual(slices.back(), option));
    std::vector<Set> all = by_own_move;
    for (const Set won : wins) all.push_back(sets_.slice(won, heaps));
    const Solution below = solve(level - 1, tidied(std::move(all)));
    slices.push_back(below.losses);
    for (const Set wanted : needed_by(below)) {
      const auto supplies = [&](Set won) { return sets_.slice(won, heaps) == wanted; };
      if (std::ranges::count(by_own_move, wanted) == 0 && std::ranges::none_of(needed, supplies))
        needed.push_back(*std::ranges::find_if(wins, supplies));
    }
  }
  throw keeps_growing();
}

/// `row[k]` has the sums that lose beside a Nim heap of k and some heaps of two.
MisereTerms MisereSums::misere_terms(const Sum& sum) {
  const Kind level = sum.empty() ? 0 : std::ranges::max(sum);
  losses(level);
  for (std::size_t width = 4; width <= kLargestNimHeap; width *= 2) {
    std::vector<std::vector<Set>> rows;
    MisereTerms result;
    while (rows.size() == result.terms.size() && rows.size() < kMostSlices) {
      if (rows.size() > 2 && rows.back() == rows[rows.size() - 3]) return result.shorten(), result;
      std::vector<Set> row;
      for (std::size_t k = 0; k < width; ++k) {
        std::vector<Set> wins = row;
        if (rows.empty() && k == 0) wins.push_back(levels_[level].empty_sum);
        if (!rows.empty()) wins.insert(wins.end(), {rows.back()[k], rows.back()[k ^ 1]});
        row.push_back(solve(level, tidied(std::move(wins))).losses);
        if (sets_.has_empty_sum(residual(row.back(), sum))) result.terms.push_back(static_cast<std::int64_t>(k));
      }
      rows.push_back(std::move(row));
    }
  }
  throw keeps_growing();
}

}  // namespace zermelo::cgt
