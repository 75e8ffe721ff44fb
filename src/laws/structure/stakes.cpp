// A part by itself gives the first player L if she starts, and R if the other does. As a switch, it has the mean
// (L + R) / 2 and the stake (L - R) / 2, and a sum of switches is played from the greatest stake down.
//
// A part may be a chain, such as a stack of cards, whose links can only be taken in order. If their stakes fall, the
// players want them in that order anyway, so each link counts as a switch by itself.
#include <fmt/format.h>

#include <numeric>
#include <set>

#include "base/text.hpp"
#include "laws/conditions.hpp"
#include "laws/structure/experiments.hpp"
#include "laws/structure/reduction.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkForASwitch = 1 << 14;
constexpr std::uint64_t kWorkForSwitches = 1 << 22;
constexpr std::size_t kMostSwitches = 2000;
constexpr std::size_t kFewestSumsOfSwitches = 25;

/// Both are doubled, so that they are whole.
struct Switch {
  std::int64_t mean = 0;
  std::int64_t stake = 0;
};

/// By the other names, and one switch in the list's place.
struct SwitchTables {
  ValueTable means;
  ValueTable stakes;
  std::set<Point> done = {};

  void add(Point point, std::size_t name, const Datum& part, Switch found) {
    point[name] = part;
    if (!done.insert(point).second) return;
    means.add(point, found.mean);
    stakes.add(point, found.stake);
  }
};

enum class Chains : std::uint8_t { None, FromTheFront, FromTheBack };

struct Switches {
  std::size_t name;
  Chains chains;
  SwitchTables items;  // that are no chains with falling stakes
  SwitchTables links;
};

std::optional<Switch> switch_at(Trials& trials, Point point, std::size_t name, const Datum& item) {
  point[name] = Datum::list({item});
  std::optional<Point> whole = trials.settled(point);
  const std::optional<std::int64_t> first = whole ? trials.value_at(*whole, kWorkForASwitch) : std::nullopt;
  if (!whole || !first) return std::nullopt;
  for (std::size_t i = 0; const lang::SweptName& variable : trials.runner().variables()) {
    if (variable.binding.is(lang::Binding::Kind::Turn)) (*whole)[i] = 1;
    ++i;
  }
  const std::optional<std::int64_t> second = trials.value_at(*whole, kWorkForASwitch);
  if (!second || std::max(zr::magnitude(*first), zr::magnitude(*second)) > INT32_MAX) return std::nullopt;
  return Switch{*first - *second, *first + *second};
}

/// The switches that one item comes to. Nothing if they cannot be solved.
std::optional<std::vector<Switch>> take_apart(Trials& trials, const Point& point, const Datum& item, Switches& found) {
  std::vector<Switch> links;
  for (std::size_t i = 0; found.chains != Chains::None && i < item.size(); ++i) {
    const std::optional<Switch> link = switch_at(trials, point, found.name, Datum::list({item[i]}));
    if (!link) return std::nullopt;
    found.links.add(point, found.name, item[i], links.emplace_back(*link));
  }
  if (found.chains == Chains::FromTheFront) std::ranges::reverse(links);
  if (found.chains != Chains::None && std::ranges::is_sorted(links, {}, &Switch::stake)) return links;
  const std::optional<Switch> whole = switch_at(trials, point, found.name, item);
  if (!whole) return std::nullopt;
  found.items.add(point, found.name, item, *whole);
  return std::vector{*whole};
}

std::optional<Switches> switches_of(Trials& trials, const ValueTable& table, std::size_t name, Chains chains) {
  const SwitchTables none{{table.names, Query::Margin}, {table.names, Query::Margin}};
  Switches found{name, chains, none, none};
  std::size_t sums = 0;
  const std::uint64_t end = trials.work_done() + kWorkForSwitches;
  for (const std::size_t row : spread_rows(table, table.size())) {
    if (trials.work_done() > end || found.items.done.size() > kMostSwitches) break;
    const Point point(table.point(row).begin(), table.point(row).end());
    std::vector<Switch> all;
    const bool is_solved = std::ranges::all_of(point[name].items(), [&](const Datum& item) {
      const auto some =
          chains == Chains::None || item.is_list() ? take_apart(trials, point, item, found) : std::nullopt;
      if (some) all.insert(all.end(), some->begin(), some->end());
      return some.has_value();
    });
    if (!is_solved) continue;
    std::ranges::sort(all, std::greater(), &Switch::stake);
    std::int64_t twice = 0;
    for (std::size_t i = 0; i < all.size(); ++i) twice += all[i].mean + (i % 2 == 0 ? all[i].stake : -all[i].stake);
    if (twice % 2 != 0 || twice / 2 != table.values[row]) return std::nullopt;
    sums += point[name].size() > 1 ? 1U : 0U;
  }
  return sums >= kFewestSumsOfSwitches ? std::optional(std::move(found)) : std::nullopt;
}

/// Finds formulas for the means and the stakes, and puts them together.
class SwitchFitter {
 public:
  SwitchFitter(const Switches& switches, SweepRunner& runner, const laws::SearchOptions& given)
      : switches_(switches),
        budget_(runner.budget()),
        options_{nullptr, given.effort, SIZE_MAX, {}, {}, given.is_taken},
        whole_(switches.items.means.names[switches.name]),
        item_(unused_name(runner.program(), "p")),
        link_(unused_name(runner.program(), "q")),
        before_(unused_name(runner.program(), "u")),
        after_(unused_name(runner.program(), "v")) {}

  laws::Findings run() && {
    const auto is_even = [](std::int64_t twice) { return twice % 2 == 0; };
    are_whole_ = std::ranges::all_of(switches_.items.means.values, is_even) &&
                 std::ranges::all_of(switches_.links.means.values, is_even);
    laws::Spelling items{whole_};
    if (switches_.chains != Chains::None) {
      const std::optional<std::string> stake = formula_for(switches_.links.stakes, link_);
      if (!stake) return std::move(findings_);
      const std::string falls =
          fmt::format("all({0} {2} {1} for {0}, {1} in pairwise([{3} for {4} in {5}]))", before_, after_,
                      switches_.chains == Chains::FromTheFront ? ">=" : "<=", *stake, link_, item_);
      const laws::Spelling links = laws::as_step(
          "links", {fmt::format("[{0} for {1} in {2} if {3} for {0} in {1}]", link_, item_, whole_, falls)});
      items = laws::as_step("others", {fmt::format("[{0} for {0} in {1} if not {2}]", item_, whole_, falls)});
      if (!add(formula_for(switches_.links.means, link_), link_, links, means_)) return std::move(findings_);
      add(stake, link_, links, stakes_);
    }
    if (add(formula_for(switches_.items.means, item_), item_, items, means_) &&
        add(formula_for(switches_.items.stakes, item_), item_, items, stakes_))
      offer_the_law();
    return std::move(findings_);
  }

 private:
  std::optional<std::string> formula_for(ValueTable table, const std::string& part) {
    std::int64_t factor = std::accumulate(table.values.begin(), table.values.end(), std::int64_t{0},
                                          [](std::int64_t a, std::int64_t b) { return std::gcd(a, b); });
    if (factor == 0) return "0";
    factor = factor % 2 == 0 ? 2 : 1;
    for (std::int64_t& value : table.values) value /= factor;
    table.names[switches_.name] = part;
    const laws::Findings found = laws::find_laws(table, options_, budget_);
    findings_.work += found.work;
    if (found.laws.empty()) return std::nullopt;
    law_.cost += found.laws[0].cost;
    law_.confirmed = found.laws[0].confirmed;
    const laws::Spelling& formula = found.laws[0].formula;
    return factor == 1 || are_whole_
               ? formula.text
               : laws::spell({"2 * {0}", laws::Level::Product, {laws::Level::Atom}}, {formula}).text;
  }

  /// False if there is no formula.
  static bool add(const std::optional<std::string>& formula, const std::string& part, const laws::Spelling& parts,
                  std::optional<laws::Spelling>& list) {
    if (formula.value_or("0") == "0") return formula.has_value();
    const laws::Spelling more =
        laws::spell({fmt::format("[{{1}} for {} in {{0}}]", part)}, {parts, {formula.value_or("")}});
    list = list ? laws::spell({"{0} + {1}", laws::Level::Sum}, {*list, more}) : more;
    return true;
  }

  void offer_the_law() {
    std::vector<laws::Spelling> terms;
    if (means_) terms.push_back(laws::spell({"sum({0})"}, {laws::as_step("means", *means_)}));
    if (stakes_) {
      terms.push_back(laws::spell({"sum({0}[::-2]) - sum({0}[-2::-2])", laws::Level::Sum},
                                  {laws::as_step("stakes", laws::spell({"sorted({0})"}, {*stakes_}))}));
    }
    if (terms.empty()) return;
    law_.formula = terms.size() == 1 ? terms[0] : laws::spell({"{0} + {1}", laws::Level::Sum}, terms);
    if (!are_whole_)
      law_.formula = laws::spell({"{0} // 2", laws::Level::Product, {laws::Level::Atom}}, {law_.formula});
    findings_.laws.push_back(law_);
  }

  const Switches& switches_;
  Budget& budget_;
  laws::SearchOptions options_;
  std::string whole_;
  std::string item_;
  std::string link_;
  std::string before_;
  std::string after_;
  bool are_whole_ = false;
  std::optional<laws::Spelling> means_;
  std::optional<laws::Spelling> stakes_;
  laws::Fit law_;
  laws::Findings findings_;
};

}  // namespace

std::optional<Reduction> stakes_of(Trials& trials, const ValueTable& table) {
  SweepRunner& runner = trials.runner();
  for (std::size_t name = 0; table.query == Query::Margin && name < table.names.size(); ++name) {
    if (!table.point(0)[name].is_list() || !runner.sweep().names[name].binding.is(lang::Binding::Kind::Field)) continue;
    for (const Chains chains : {Chains::None, Chains::FromTheFront, Chains::FromTheBack}) {
      std::optional<Switches> switches = switches_of(trials, table, name, chains);
      if (!switches) continue;
      return Reduction{fmt::format("each item of {} has {}, and the players take the stakes in turn", table.names[name],
                                   chains == Chains::None ? "a stake" : "a chain of stakes"),
                       [found = std::move(*switches), &runner](const laws::SearchOptions& options) {
                         return SwitchFitter(found, runner, options).run();
                       }};
    }
  }
  return std::nullopt;
}

}  // namespace zermelo::guess
