// A part whose canonical form is an integer is just that many spare moves, for the first player if it is positive. In a
// sum of such parts, the player to move wins only with more spare moves than the other.
#include <fmt/format.h>

#include "laws/conditions.hpp"
#include "laws/structure/experiments.hpp"
#include "laws/structure/reduction.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkForAnInteger = 1 << 15;
constexpr std::uint64_t kWorkForIntegers = 1 << 22;
constexpr std::size_t kFewestSumsOfIntegers = 25;

class IntegerParts {
 public:
  IntegerParts(SweepRunner& runner, const ValueTable& table, std::size_t name)
      : values{table.names, Query::Margin},
        table_(table),
        name_(name),
        turn_(static_cast<std::size_t>(std::ranges::find(table.names, "turn") - table.names.begin())),
        trials_(runner, Query::Value) {}

  bool has_turn() const { return turn_ < table_.names.size(); }

  bool give_the_outcomes() {
    std::size_t sums = 0;
    for (const std::size_t row : spread_rows(table_, table_.size())) {
      if (trials_.work_done() > kWorkForIntegers) break;
      const Point point(table_.point(row).begin(), table_.point(row).end());
      std::int64_t total = 0;
      const bool is_solved = std::ranges::all_of(point[name_].items(), [&](const Datum& item) {
        const std::optional<std::int64_t> value = value_of(point, item);
        total += value.value_or(0);
        return value.has_value();
      });
      if (has_another_value_) return false;
      if (!is_solved) continue;
      const bool wins = has_turn() && point[turn_].number() == 1 ? total < 0 : total > 0;
      if (table_.values[row] != static_cast<std::int64_t>(wins ? Outcome::Win : Outcome::Lose)) return false;
      sums += point[name_].size() > 1 ? 1U : 0U;
    }
    return sums >= kFewestSumsOfIntegers;
  }

  /// By the other names, and an item in the list's place.
  ValueTable values;

 private:
  std::optional<std::int64_t> value_of(Point point, const Datum& item) {
    if (has_turn()) point[turn_] = 0;
    Point named = point;
    named[name_] = item;
    const auto [entry, is_new] = solved_.try_emplace(named);
    if (!is_new) return entry->second;
    point[name_] = Datum::list({item}, point[name_].kind());
    const std::optional<std::int64_t> id = trials_.value_at(point, kWorkForAnInteger);
    if (!id) return std::nullopt;
    const auto form = static_cast<cgt::Form>(*id);
    const cgt::FormStore& store = trials_.runner().oracle().solver.calculator().store;
    has_another_value_ = !cgt::is_short(form) || !store[form].is_number() || !store[form].stops[0].is_integer() ||
                         zr::magnitude(store[form].stops[0].floor()) > INT32_MAX;
    if (has_another_value_) return std::nullopt;
    values.add(named, entry->second.emplace(store[form].stops[0].floor()));
    return entry->second;
  }

  const ValueTable& table_;
  std::size_t name_;
  std::size_t turn_;
  Trials trials_;
  std::map<Point, std::optional<std::int64_t>> solved_;
  bool has_another_value_ = false;
};

}  // namespace

std::optional<Reduction> spare_moves_of(SweepRunner& runner, const ValueTable& table) {
  const Traits& traits = runner.model().traits();
  if (table.query != Query::Outcome || !traits.partizan || !kind_of(Query::Value).why_absent(traits).empty())
    return std::nullopt;
  for (std::size_t name = 0; name < table.names.size(); ++name) {
    const Datum& example = table.point(0)[name];
    if (!runner.sweep().names[name].binding.is(lang::Binding::Kind::Field) ||
        (!example.is_list() && example.kind() != Datum::Kind::Set))
      continue;
    IntegerParts parts(runner, table, name);
    if (!parts.give_the_outcomes()) continue;
    const std::string part = parts.values.names[name] = unused_name(runner.program(), "p");
    const char* verdict =
        parts.has_turn() ? "WIN if ({0} > 0 if turn == 0 else {0} < 0) else LOSE" : "WIN if {0} > 0 else LOSE";
    const auto fit = [values = std::move(parts.values), whole = table.names[name], part, verdict,
                      &budget = runner.budget()](const laws::SearchOptions& given) {
      const laws::Findings found =
          laws::find_laws(values, {nullptr, given.effort, SIZE_MAX, {}, {}, given.is_taken}, budget);
      laws::Findings findings{found.laws, {}, found.work};
      for (laws::Fit& law : findings.laws) {
        const laws::Spelling total{fmt::format("sum([{} for {} in {}])", law.formula.text, part, whole)};
        law.formula = laws::spell({verdict, laws::Level::Conditional}, {laws::as_step("spare", total)});
      }
      return findings;
    };
    return Reduction{fmt::format("each item of {} is worth some spare moves to one player", table.names[name]), fit};
  }
  return std::nullopt;
}

}  // namespace zermelo::guess
