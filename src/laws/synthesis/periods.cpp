#include "laws/synthesis/periods.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "laws/synthesis/operations.hpp"

namespace zermelo::laws {
namespace {

constexpr Int kLargestModulus = 16;
constexpr Int kLongestPeriod = 2000;   // a longer one is no short formula
constexpr int kCostOfAnException = 3;  // at least

/// The values in order of the index. Empty unless they depend on it alone. They end where its gaps grow long.
List sequence_by(const Evidence& evidence, const Formula& index, Int& first) {
  std::map<Int, Int> known;
  for (std::size_t row = 0; row < evidence.fitted; ++row) {
    const Int at = index.at(evidence.point(row));
    if (at < 0 || known.emplace(at, evidence.values[row]).first->second != evidence.values[row]) return {};
  }
  if (known.empty()) return {};
  while (known.rbegin()->first - known.begin()->first > 8 * std::ssize(known)) known.erase(std::prev(known.end()));
  first = known.begin()->first;
  List values(static_cast<std::size_t>(known.rbegin()->first - first + 1), kUndefined);
  for (const auto& [at, value] : known) values[static_cast<std::size_t>(at - first)] = value;
  return values;
}

/// Takes the last period as the usual one, and counts the earlier values that differ, up to `most`.
Int count_exceptions(const List& values, const Period& period, Int most) {
  Int exceptions = 0;
  const Int last = std::ssize(values) - period.length;
  for (Int at = last - 1; at >= 0 && exceptions < most; --at) {
    const Int turns = (last - at + period.length - 1) / period.length;
    const Int value = values[static_cast<std::size_t>(at)];
    const Int later = values[static_cast<std::size_t>(at + turns * period.length)];
    if (value == kUndefined || later == kUndefined ||
        static_cast<__int128_t>(later) - value == static_cast<__int128_t>(turns) * period.step)
      continue;
    if (at >= last - std::min<Int>(period.length, 8)) return most;  // not even the latest values repeat
    ++exceptions;
  }
  return exceptions;
}

}  // namespace

DecisionPtr periodic_law(Query query, const Formula& index, Int first, const List& values, const Period& period) {
  const auto value_at = [&](Int at) { return values[static_cast<std::size_t>(at - first)]; };
  const auto rise_at = [&](Int at) { return at / period.length * period.step; };
  List residues(static_cast<std::size_t>(period.length), kUndefined);
  for (Int at = period.start; at < period.start + period.length; ++at) {
    if (value_at(at) != kUndefined) residues[static_cast<std::size_t>(at % period.length)] = value_at(at) - rise_at(at);
  }
  std::ranges::replace(residues, kUndefined, std::ranges::max(residues));  // residues that the sweep skips
  std::map<Int, Int> exceptions;
  for (Int at = first; at < period.start; ++at) {
    if (value_at(at) != kUndefined &&
        value_at(at) != residues[static_cast<std::size_t>(at % period.length)] + rise_at(at))
      exceptions[at] = value_at(at);
  }
  if (period.step == 0)
    return with_exceptions(query, index, exceptions, looked_up(query, remainder(index, period.length), residues));
  const bool follows_index = period.step % period.length == 0;
  const Int slope = follows_index ? period.step / period.length : period.step;
  for (Int residue = 0; follows_index && residue < period.length; ++residue)
    residues[static_cast<std::size_t>(residue)] -= slope * residue;
  const DecisionPtr offset = looked_up(query, remainder(index, period.length), residues);
  const Formula rise =
      affine(slope, follows_index ? index : quotient(index, period.length), offset->constant.value_or(0));
  return with_exceptions(query, index, exceptions,
                         computed(offset->constant ? rise : plus(rise, formula_of(query, *offset))));
}

std::optional<PeriodicFit> fit_period(const Evidence& evidence, const Formula& index, int too_costly,
                                      const Budget& budget) {
  Int first = 0;
  const List values = sequence_by(evidence, index, first);
  std::optional<PeriodicFit> best;
  for (Int length = 1; length < std::min<Int>(std::ssize(values) * 3 / 4, kLongestPeriod); ++length) {
    budget.poll();
    std::set<Int> steps{0};
    const Int before = values[values.size() - 1 - static_cast<std::size_t>(length)];
    Int step = 0;
    if (is_numeric(evidence.query) && before != kUndefined && !__builtin_sub_overflow(values.back(), before, &step) &&
        narrow(step) == step && first < INT32_MAX)
      steps.insert(step);
    for (const Int each : steps) {
      const Period period{first + std::ssize(values) - length, length, each};
      // Past the first few, exceptions may not outnumber a third of the values.
      const Int most = std::min<Int>(too_costly / kCostOfAnException, 4 + std::ssize(values) / 3);
      if (best && length % best->length == 0 && length > 8 * best->length) continue;
      if (count_exceptions(values, period, most) >= most) continue;
      DecisionPtr law = periodic_law(evidence.query, index, first, values, period);
      if (law->cost >= too_costly) continue;
      too_costly = law->cost;
      best = {std::move(law), length};
    }
  }
  return best;
}

DecisionPtr fit_recurrent_places(const Evidence& evidence, const Formula& index) {
  constexpr Int kLongestLag = 8;
  constexpr Int kFewestThatFollow = 5;
  Int first = 0;
  const List values = sequence_by(evidence, index, first);
  std::map<Int, List> places;
  for (Int at = first; const Int value : values) {
    if (value == kUndefined) break;
    places[value].push_back(at++);
  }
  if (places.size() != 2) return nullptr;
  auto rare = places.begin();
  auto common = std::next(rare);
  if (common->second.size() < rare->second.size()) std::swap(rare, common);
  const List& terms = rare->second;
  DecisionPtr best;
  for (Int lag = 1; lag <= kLongestLag; ++lag) {
    for (const auto& [times, far_times] : {std::pair<Int, Int>{1, 1}, {2, 1}, {1, 2}, {2, -1}, {3, -1}, {3, 1}}) {
      const auto next = [=, times = times, far_times = far_times](std::span<const Int> before) {
        return times * before.back() + far_times * before[before.size() - static_cast<std::size_t>(lag)];
      };
      if (std::ssize(terms) < lag + kFewestThatFollow) continue;
      const auto offset_at = [&](Int i) {
        return terms[static_cast<std::size_t>(i)] - next(std::span(terms).first(static_cast<std::size_t>(i)));
      };
      const Int offset = offset_at(std::ssize(terms) - 1);
      Int start = std::ssize(terms) - 1;
      while (start > lag && offset_at(start - 1) == offset) --start;
      // A sequence that only steps evenly is a period, and would take too long to run through.
      if (std::ssize(terms) - start < kFewestThatFollow || terms.back() < 3 * terms[terms.size() - 5] / 2) continue;
      const List seeds(terms.begin(), terms.begin() + start);
      std::vector<Spelling> written;
      for (const Int seed : seeds) written.push_back(number(seed));
      const Formula far = affine(std::abs(far_times), {{fmt::format("s[-{}]", lag)}, 0, {}}, 0);
      const Formula near = affine(times, {{"s[-1]"}, 0, {}}, 0);
      const Spelling step = affine(1, far_times > 0 ? plus(near, far) : minus(near, far), offset);
      const Spelling all = spell({"terms_up_to({0}, {1}, lambda s: {2})"}, {index, list_of(written), step});
      const auto holds = [=, at = index.at](Arguments point) {
        List known = seeds;
        while (known.back() < std::min<Int>(at(point), INT64_MAX / 8)) known.push_back(next(known) + offset);
        return Int{std::ranges::binary_search(known, at(point))};
      };
      const int cost = 8 + 2 * static_cast<int>(start) + cost_of_number(offset) + cost_of_number(lag);
      const Test test = test_of({spell({"{0} in {1}", Level::Compare}, {index, all}), cost, holds},
                                spell({"{0} not in {1}", Level::Compare}, {index, all}));
      const DecisionPtr law = choose(test, always(evidence.query, rare->first), always(evidence.query, common->first));
      if (!best || law->cost < best->cost) best = law;
    }
  }
  return best;
}

DecisionPtr fit_residues(const Evidence& evidence, const Formula& first, const Formula& second) {
  std::vector<std::array<Int, 3>> rows;
  for (std::size_t row = 0; row < evidence.fitted; ++row) {
    rows.push_back({first.at(evidence.point(row)), second.at(evidence.point(row)), evidence.values[row]});
    if (rows.back()[0] < 0 || rows.back()[1] < 0) return nullptr;
  }
  DecisionPtr best;
  for (Int height = 2; height <= kLargestModulus; ++height) {
    for (Int width = 2; width <= kLargestModulus && 2 * height * width <= std::ssize(rows); ++width) {
      List cells(static_cast<std::size_t>(height * width), kUndefined);
      const auto agrees = [&](const std::array<Int, 3>& row) {
        const Int before =
            std::exchange(cells[static_cast<std::size_t>(row[0] % height * width + row[1] % width)], row[2]);
        return before == kUndefined || before == row[2];
      };
      if (!std::ranges::all_of(rows, agrees)) continue;
      std::ranges::replace(cells, kUndefined, rows[0][2]);
      DecisionPtr law =
          looked_up(evidence.query, plus(affine(width, remainder(first, height), 0), remainder(second, width)), cells);
      if (!best || law->cost < best->cost) best = std::move(law);
    }
  }
  return best;
}

}  // namespace zermelo::laws
