// A part by itself gives the first player L if she starts, and R if the other does. As a switch, it has the mean
// (L + R) / 2 and the stake (L - R) / 2, and a sum of switches is played from the greatest stake down.
#include <fmt/format.h>

#include <set>

#include "laws/conditions.hpp"
#include "laws/structure/experiments.hpp"
#include "laws/structure/reduction.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkForASwitch = 1 << 14;
constexpr std::uint64_t kWorkForSwitches = 1 << 22;
constexpr std::size_t kMostSwitches = 2000;
constexpr std::size_t kFewestSumsOfSwitches = 25;

/// Twice the mean and twice the stake, by the other names and an item in the list's place.
struct Switches {
  ValueTable means;
  ValueTable stakes;
};

std::optional<std::pair<std::int64_t, std::int64_t>> switch_at(Trials& trials, const Point& point) {
  std::optional<Point> whole = trials.settled(point);
  const std::optional<std::int64_t> first = whole ? trials.value_at(*whole, kWorkForASwitch) : std::nullopt;
  if (!whole || !first) return std::nullopt;
  for (std::size_t i = 0; const lang::SweptName& variable : trials.runner().variables()) {
    if (variable.binding.is(lang::Binding::Kind::Turn)) (*whole)[i] = 1;
    ++i;
  }
  const std::optional<std::int64_t> second = trials.value_at(*whole, kWorkForASwitch);
  if (!second || std::max(zr::magnitude(*first), zr::magnitude(*second)) > INT32_MAX) return std::nullopt;
  return std::pair(*first - *second, *first + *second);
}

std::optional<Switches> switches_of(Trials& trials, const ValueTable& table, std::size_t name) {
  Switches found{{table.names, Query::Margin}, {table.names, Query::Margin}};
  std::set<Point> done;
  std::size_t sums = 0;
  const std::uint64_t end = trials.work_done() + kWorkForSwitches;
  for (const std::size_t row : spread_rows(table, table.size())) {
    if (trials.work_done() > end || done.size() > kMostSwitches) break;
    const Datum& list = table.point(row)[name];
    std::int64_t twice = 0;
    std::vector<std::int64_t> stakes;
    for (const Datum& item : list.items()) {
      Point point(table.point(row).begin(), table.point(row).end());
      point[name] = Datum::list({item});
      const auto values = switch_at(trials, point);
      if (!values) break;
      twice += values->first;
      stakes.push_back(values->second);
      point[name] = item;
      if (!done.insert(point).second) continue;
      found.means.add(point, values->first);
      found.stakes.add(point, values->second);
    }
    if (stakes.size() < list.size()) continue;
    std::ranges::sort(stakes, std::greater());
    for (std::size_t i = 0; i < stakes.size(); ++i) twice += i % 2 == 0 ? stakes[i] : -stakes[i];
    if (twice % 2 != 0 || twice / 2 != table.values[row]) return std::nullopt;
    sums += stakes.size() > 1 ? 1U : 0U;
  }
  return sums >= kFewestSumsOfSwitches ? std::optional(std::move(found)) : std::nullopt;
}

laws::Findings fit_switches(Switches switches, const std::string& whole, const std::string& part,
                            const laws::SearchOptions& given, Budget& budget) {
  const bool are_whole = std::ranges::all_of(switches.means.values, [](std::int64_t twice) { return twice % 2 == 0; });
  const laws::SearchOptions options{nullptr, given.effort, SIZE_MAX, {}, {}, given.is_taken};
  laws::Findings findings;
  std::optional<laws::Fit> law;
  for (ValueTable* table : {&switches.means, &switches.stakes}) {
    if (std::ranges::count(table->values, 0) == std::ssize(table->values)) continue;
    for (std::int64_t& value : table->values) value /= are_whole ? 2 : 1;
    laws::Findings found = laws::find_laws(*table, options, budget);
    findings.work += found.work;
    if (found.laws.empty()) return findings;
    laws::Fit& fit = found.laws[0];
    const laws::Spelling each =
        laws::spell({fmt::format("[{{1}} for {} in {{0}}]", part)}, {{whole}, {fit.formula.text}});
    fit.formula = table == &switches.means
                      ? laws::spell({"sum({0})"}, {laws::as_step("means", each)})
                      : laws::spell({"sum({0}[::-2]) - sum({0}[-2::-2])", laws::Level::Sum},
                                    {laws::as_step("stakes", laws::spell({"sorted({0})"}, {each}))});
    if (law)
      fit = {laws::spell({"{0} + {1}", laws::Level::Sum}, {law->formula, fit.formula}), law->cost + fit.cost,
             fit.confirmed};
    law = fit;
  }
  if (law && !are_whole)
    law->formula = laws::spell({"{0} // 2", laws::Level::Product, {laws::Level::Atom}}, {law->formula});
  if (law) findings.laws.push_back(std::move(*law));
  return findings;
}

}  // namespace

std::optional<Reduction> stakes_of(Trials& trials, const ValueTable& table) {
  SweepRunner& runner = trials.runner();
  for (std::size_t name = 0; table.query == Query::Margin && name < table.names.size(); ++name) {
    if (!table.point(0)[name].is_list() || !runner.sweep().names[name].binding.is(lang::Binding::Kind::Field)) continue;
    std::optional<Switches> switches = switches_of(trials, table, name);
    if (!switches) continue;
    const std::string part = unused_name(runner.program(), "p");
    switches->means.names[name] = switches->stakes.names[name] = part;
    return Reduction{
        fmt::format("each item of {} has a stake, and the players take the stakes in turn", table.names[name]),
        [found = std::move(*switches), whole = table.names[name], part, &budget = runner.budget()](
            const laws::SearchOptions& options) { return fit_switches(found, whole, part, options, budget); }};
  }
  return std::nullopt;
}

}  // namespace zermelo::guess
