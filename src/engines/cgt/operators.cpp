#include "engines/cgt/operators.hpp"

namespace zermelo::cgt {
namespace {

void expect_short(const char* name, std::initializer_list<Form> forms) {
  if (!std::ranges::all_of(forms, is_short)) throw only_for_short_games(std::string("'") + name + "'");
}

std::optional<std::int64_t> integer_in(const FormStore& store, Form g) {
  if (!is_short(g) || !store[g].is_number() || !store[g].stops[kLeft].is_integer()) return std::nullopt;
  return store[g].stops[kLeft].numerator();
}

/// An integer is that many units. In any other game each move gains one of the `gains` as well.
Form with_gains(Arithmetic& arithmetic, Form g, Form unit, const std::vector<Form>& gains) {
  FormStore& store = arithmetic.store();
  return Recursion(store.budget(), [&](Form form, auto& changed) -> Form {
    if (const std::optional<std::int64_t> count = integer_in(store, form)) return arithmetic.multiple(unit, *count);
    Options options;
    for (const Side side : kSides) {
      for (const Form option : store.options(form, side)) {
        arithmetic.step();
        for (const Form gain : gains)
          options[side].push_back(arithmetic.sum(changed(option), side == kLeft ? gain : arithmetic.negative(gain)));
      }
    }
    return arithmetic.game(options);
  })(g);
}

/// Of the onsides. A move in the base ends all play in h.
Node ordinal_onside(Calculator& calculator, Form base, Node h) {
  constexpr std::uint64_t kInBase = std::uint64_t{1} << 32;
  constexpr std::uint64_t kMostBirthday = FormStore::kMostLevels;
  if (is_short(h) && calculator.store[h].birthday > kMostBirthday) throw FormStore::too_deep();
  const auto known = [](std::uint64_t key) {
    return key >= kInBase ? std::optional(static_cast<Node>(key)) : std::nullopt;
  };
  const auto options = [&](std::uint64_t key, Side side) {
    const std::span own = calculator.values.onsides().nodes().options(static_cast<Node>(key), side);
    std::vector<std::uint64_t> keys(own.begin(), own.end());
    for (const Form option : calculator.store.options(base, side)) keys.push_back(kInBase + option);
    return keys;
  };
  return calculator.values.onsides().of(h, {known, options});
}

using Arguments = std::span<const Form>;

constexpr Operator kOperators[] = {
    {"reduced", 1, [](Calculator& calculator, Arguments given) { return reduced(calculator, given[0]); }},
    {"times", 2, [](Calculator& calculator, Arguments given) { return times(calculator, given[0], given[1]); }},
    {"cool", 2, [](Calculator& calculator, Arguments given) { return cool(calculator, given[0], given[1]); }},
    {"heat", 2, [](Calculator& calculator, Arguments given) { return heat(calculator, given[0], given[1]); }},
    {"overheat", 3,
     [](Calculator& calculator, Arguments given) { return overheat(calculator, given[0], given[1], given[2]); }},
    {"norton", 2, [](Calculator& calculator, Arguments given) { return norton(calculator, given[0], given[1]); }},
    {"ordinal_sum", 2,
     [](Calculator& calculator, Arguments given) { return ordinal_sum(calculator, given[0], given[1]); }}};

}  // namespace

const Operator* find_operator(std::string_view name) {
  const auto* found = std::ranges::find(kOperators, name, &Operator::name);
  return found == std::end(kOperators) ? nullptr : found;
}

/// Calistrate's construction, as Grossman and Siegel proved it: heat by star, and then drop the star from each number.
/// What is infinitesimally close to a number is first replaced by that.
Form reduced(Calculator& calculator, Form g) {
  expect_short("reduced", {g});
  Arithmetic& arithmetic = calculator.arithmetic;
  const auto with_numbers_bare = [&](Form game) {
    return Recursion(calculator.store.budget(), [&](Form form, auto& bare) -> Form {
      const std::array<Dyadic, 2>& stops = calculator.store[form].stops;
      if (stops[kLeft] == stops[kRight]) return arithmetic.number(stops[kLeft]);
      Options options = arithmetic.changed_options(form, [&](Side, Form option) { return bare(option); });
      return arithmetic.game(options);
    })(game);
  };
  return with_numbers_bare(calculator.thermography.heated(with_numbers_bare(g), arithmetic.nimber(1)));
}

Form times(Calculator& calculator, Form count, Form g) {
  const std::optional<std::int64_t> number = integer_in(calculator.store, count);
  if (!number) throw bad_input("'times' takes an integer, and then a value").hint("norton(G, U) multiplies any two");
  return calculator.values.multiple(g, *number);
}

Form cool(Calculator& calculator, Form g, Form t) {
  expect_short("cool", {g, t});
  const FormStore::Node& tax = calculator.store[t];
  if (!tax.is_number() || tax.stops[kLeft] <= -1) throw bad_input("'cool' takes a number above -1");
  return calculator.thermography.cooled(g, tax.stops[kLeft]);
}

Form heat(Calculator& calculator, Form g, Form t) {
  expect_short("heat", {g, t});
  return calculator.thermography.heated(g, t);
}

Form overheat(Calculator& calculator, Form g, Form s, Form t) {
  expect_short("overheat", {g, s, t});
  return with_gains(calculator.arithmetic, g, s, {t});
}

Form norton(Calculator& calculator, Form g, Form unit) {
  expect_short("norton", {g, unit});
  return norton_product(calculator.arithmetic, g, unit);
}

Form norton_product(Arithmetic& arithmetic, Form g, Form unit) {
  std::vector<Form> gains;
  for (const Side side : kSides) {
    for (const Form incentive : incentives(arithmetic, unit, side)) gains.push_back(arithmetic.sum(unit, incentive));
  }
  return with_gains(arithmetic, g, unit, gains);
}

Form ordinal_sum(Calculator& calculator, Form g, Form h) {
  if (!is_short(g)) throw only_for_short_games("the base of 'ordinal_sum'");
  if (g == kZero) return h;
  const Values::Sides sides = calculator.values.sides(h);
  const Node onside = ordinal_onside(calculator, g, sides[kLeft]);
  if (is_short(h)) return onside;
  return calculator.values.with_sides(
      {onside, ordinal_onside(calculator, calculator.arithmetic.negative(g), sides[kRight])});
}

std::vector<Form> incentives(Arithmetic& arithmetic, Form g, Side side) {
  std::vector<Form> gains;
  for (const Form option : arithmetic.store().options(g, side))
    gains.push_back(side == kLeft ? arithmetic.difference(option, g) : arithmetic.difference(g, option));
  return gains;
}

}  // namespace zermelo::cgt
