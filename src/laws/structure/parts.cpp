// By the theorem of Sprague and Grundy, a position of independent parts has the XOR of their values. One part is far
// smaller than a position, so it can be solved much further, and its law is far simpler.
#include "laws/structure/parts.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

#include "base/text.hpp"
#include "laws/conditions.hpp"
#include "laws/structure/experiments.hpp"
#include "laws/structure/folding.hpp"
#include "laws/synthesis/periods.hpp"

namespace zermelo::guess {
namespace {

using lang::Binding;

constexpr std::uint64_t kHeapsForAProof = 30'000;  // a longer one makes no readable formula
constexpr std::uint64_t kWorkForParts = 1 << 23;
constexpr std::uint64_t kWorkForASum = 1 << 15;
constexpr std::size_t kMostParts = 4000;
constexpr std::size_t kManyLists = 800;
constexpr std::size_t kMostSettings = 50;
constexpr std::int64_t kLargestPart = 400;
constexpr std::size_t kLongestRowOfTokens = 24;
constexpr std::size_t kSumsTried = 100;
constexpr std::size_t kFewestSums = 25;

struct Parts {
  enum class Kind : std::uint8_t { Items, Tokens, Runs };

  Kind kind = Kind::Items;
  std::size_t name = 0;
  Datum letter = {};  // of the runs
  /// By the other names, and in that name's place an item, a token's square, or a run's length.
  ValueTable values;
  std::optional<Reduction> fold = {};  // of a part that is a list
};

/// A value like `whole` that has only this part.
Datum alone(const Parts& parts, const Datum& whole, const Datum& part) {
  if (parts.kind == Parts::Kind::Items) return Datum::list({part}, whole.kind());
  const auto length = static_cast<std::size_t>(part.number());
  return whole.is_text() ? Datum::of(std::string(length, parts.letter.text()[0]))
                         : Datum::list(std::vector(length, parts.letter));
}

std::vector<Datum> divided(const Parts& parts, const Datum& whole) {
  if (parts.kind == Parts::Kind::Items) return whole.items();
  std::vector<Datum> lengths;
  for (bool was_in = false; const Datum& each : elements_of(whole)) {
    if (each == parts.letter && !was_in) lengths.emplace_back(0);
    was_in = each == parts.letter;
    if (was_in) lengths.back() = lengths.back().number() + 1;
  }
  return lengths;
}

Point with_part(const Parts& parts, std::span<const Datum> whole, const Datum& part) {
  Point point(whole.begin(), whole.end());
  point[parts.name] = alone(parts, whole[parts.name], part);
  return point;
}

bool adds_up(Trials& trials, const Parts& parts, const ValueTable& table) {
  std::vector<std::int64_t> sums;
  for (const std::size_t row : spread_rows(table, kSumsTried)) {
    const std::span<const Datum> point = table.point(row);
    const std::vector<Datum> pieces = divided(parts, point[parts.name]);
    std::optional<std::int64_t> sum = trials.value_at({point.begin(), point.end()}, kWorkForASum);
    const std::int64_t whole = sum.value_or(0);
    for (std::size_t i = 0; sum && i < pieces.size(); ++i) {
      const std::optional<std::int64_t> value = trials.value_at(with_part(parts, point, pieces[i]), kWorkForASum);
      sum = value ? std::optional(*sum ^ *value) : std::nullopt;
    }
    if (sum.value_or(0) != 0) return false;
    if (sum && pieces.size() > 1) sums.push_back(whole);
  }
  return sums.size() >= kFewestSums && std::ranges::count(sums, 0) < std::ssize(sums);
}

/// A list of numbers with one of them raised, or with one repeated in another place. Nothing for any other part.
std::optional<Datum> grown(const Datum& part, std::mt19937_64& random) {
  if (!part.is_list() || part.size() == 0 || part[0].kind() != Datum::Kind::Int) return std::nullopt;
  std::vector<Datum> items = part.items();
  const std::size_t place = random() % items.size();
  const std::int64_t number = std::min(items[place].number(), kLargestPart);
  if (random() % 3 > 0) {
    items[place] = number + 1;
  } else {
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(random() % (items.size() + 1)), number);
  }
  return Datum::list(std::move(items));
}

/// Each part that the table has. If parts are numbers, also each from the least up under a few settings of the others;
/// and if they are lists, some that are a little larger.
void solve_items(Trials& trials, const ValueTable& table, Parts& parts) {
  std::map<Point, std::size_t> settings;  // of the other names, with a row that has each
  std::set<Point> done;
  const auto add = [&](std::size_t row, const Datum& part) {
    Point named(table.point(row).begin(), table.point(row).end());
    named[parts.name] = part;
    if (!done.insert(named).second) return true;
    const bool has_room = trials.work_done() < kWorkForParts && parts.values.size() < kMostParts;
    const std::optional<std::int64_t> value =
        has_room ? trials.value_at(with_part(parts, table.point(row), part), kWorkForParts / 16) : std::nullopt;
    if (value) parts.values.add(named, *value);
    return value.has_value();
  };
  std::optional<std::int64_t> least;
  for (std::size_t row = 0; row < table.size() && parts.values.size() < kMostParts / 2; ++row) {
    for (const Datum& part : divided(parts, table.point(row)[parts.name])) {
      if (add(row, part) && part.kind() == Datum::Kind::Int) least = std::min(least.value_or(INT64_MAX), part.number());
    }
    Point setting(table.point(row).begin(), table.point(row).end());
    setting[parts.name] = 0;
    if (settings.size() < kMostSettings) settings.emplace(std::move(setting), row);
  }
  for (std::int64_t part = least.value_or(kLargestPart); part < kLargestPart && !settings.empty(); ++part)
    std::erase_if(settings, [&](const auto& setting) { return !add(setting.second, part); });
  std::mt19937_64 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same input must give the same law
  for (std::size_t tries = 0; tries < kMostParts && parts.values.size() > 0 && parts.values.size() < kManyLists;
       ++tries) {
    const std::optional<Datum> part = grown(parts.values.point(random() % parts.values.size())[parts.name], random);
    if (part) add(random() % table.size(), *part);
  }
}

/// A token on each square of rows of each length.
void solve_tokens(Trials& trials, const ValueTable& table, Parts& parts) {
  std::set<Point> done;
  for (std::size_t row = 0; row < table.size(); ++row) {
    Point point(table.point(row).begin(), table.point(row).end());
    const Datum whole = point[parts.name];
    for (std::size_t length = 1; whole.size() > 0 && length <= kLongestRowOfTokens; ++length) {
      for (std::size_t square = 0; square < length; ++square) {
        if (trials.work_done() > kWorkForParts || parts.values.size() >= kMostParts) return;
        Point named = point;
        named[parts.name] = static_cast<std::int64_t>(square);
        named.emplace_back(static_cast<std::int64_t>(length));
        if (!done.insert(named).second) break;
        std::vector<Datum> counts(length, Datum(0, whole[0].kind()));
        counts[square] = Datum(1, whole[0].kind());
        point[parts.name] = Datum::list(std::move(counts));
        if (const std::optional<std::int64_t> value = trials.value_at(point, kWorkForParts / 16))
          parts.values.add(named, *value);
      }
    }
  }
}

/// The ways in which a field might fall apart.
std::vector<Parts> divisions_of(const ValueTable& table, std::size_t name) {
  constexpr std::size_t kMostLetters = 3;
  const Datum& example = table.point(0)[name];
  std::vector<Parts> all;
  if (example.is_list() || example.kind() == Datum::Kind::Set) all.push_back({Parts::Kind::Items, name, {}, {}});
  std::set<Datum> letters;
  for (std::size_t row = 0;
       (example.is_list() || example.is_text()) && row < table.size() && letters.size() <= kMostLetters; ++row) {
    for (const Datum& each : elements_of(table.point(row)[name])) letters.insert(each);
  }
  for (const Datum& letter : letters.size() <= kMostLetters ? letters : std::set<Datum>())
    all.push_back({Parts::Kind::Runs, name, letter, {}});
  return all;
}

/// Formulas for the value of one part, made into formulas for the table.
laws::Findings fit_parts(SweepRunner& runner, const Parts& parts, const ValueTable& table,
                         laws::SearchOptions options) {
  const analysis::Analysis& analysis = runner.model().analysis();
  Trials trials(runner, Query::Grundy);
  laws::Origin origin = origin_of(runner, analysis.program);
  origin.field_form = {"[{0}]"};
  // A recurrence asks about the list of one item, so the law must be one of Grundy values.
  if (analysis.parts == analysis::Parts::Items && table.query == Query::Grundy) {
    origin.solve = [&](const laws::List& numbers) {
      Point point(numbers.begin(), numbers.end());
      point[parts.name] = Datum::list({point[parts.name]});
      return trials.value_at(point, kWorkForASum);
    };
  }
  options = {parts.kind == Parts::Kind::Items ? &origin : nullptr, options.effort, SIZE_MAX, {}, {}, options.is_taken};
  laws::Findings findings = with_folds(laws::find_laws(parts.values, options, runner.budget()), parts.fold, options);
  findings.near_miss.reset();
  findings.determinants.clear();
  const std::string& part = parts.values.names[parts.name];
  const laws::Spelling whole{table.names[parts.name]};
  const std::string group = unused_name(runner.program(), "u");
  const laws::Spelling all =
      parts.kind != Parts::Kind::Runs
          ? whole
          : laws::as_step("runs",
                          laws::spell({fmt::format("[len(list({1})) for {0}, {1} in groupby({{0}}) if {0} == {{1}}]",
                                                   part, group)},
                                      {whole, {literal_text(parts.letter)}}));
  const std::string pattern =
      parts.kind == Parts::Kind::Tokens
          ? fmt::format("xor([{{1}} for {0} in range(len({{0}})) if {{0}}[{0}] % 2 == 1])", part)
          : fmt::format("xor([{{1}} for {} in {{0}}])", part);
  for (laws::Fit& fit : findings.laws) {
    // A step cannot stand outside the loop that names its part.
    const bool is_the_part = fit.formula.text == part && parts.kind != Parts::Kind::Tokens;
    fit.formula = laws::spell({is_the_part ? "xor({0})" : std::string_view(pattern)}, {all, {fit.formula.text}});
    if (table.query == Query::Outcome)
      fit.formula = laws::spell({"LOSE if {0} == 0 else WIN", laws::Level::Conditional}, {fit.formula});
    fit.confirmed = std::min<std::uint64_t>(fit.confirmed, table.size());
  }
  return findings;
}

}  // namespace

laws::Origin origin_of(const SweepRunner& runner, const ir::Program& rules) {
  laws::Origin origin{rules, {}};
  for (const auto& [name, binding] : runner.sweep().names) {
    const auto index = static_cast<std::size_t>(binding.index);
    origin.variables.push_back(binding.is(Binding::Kind::Field) ? rules.field(index)
                               : binding.is(Binding::Kind::Param)
                                   ? ir::named(ir::Op::Param, binding.index, rules.params[index].type)
                                   : ir::named(ir::Op::Turn, 0, ir::kInt));
  }
  return origin;
}

bool has_parts(compile::Model& model) { return model.analysis().parts != analysis::Parts::None; }

std::optional<Reduction> parts_of(SweepRunner& runner, const ValueTable& table) {
  if (!runner.model().traits().why_no_grundy.empty() || !part_of(value_of_grundy(0), table.query)) return std::nullopt;
  const Budget::Activity activity(runner.budget(), "solving the parts of small cases");
  const std::vector<lang::SweptName>& names = runner.sweep().names;
  const analysis::Parts known = runner.model().analysis().parts;
  Trials experiments(runner, Query::Grundy);
  std::optional<Parts> parts;
  for (std::size_t name = 0; name < names.size() && !parts; ++name) {
    if (!names[name].binding.is(Binding::Kind::Field)) continue;
    if (known != analysis::Parts::None && names[name].binding.index == 0)
      parts = {known == analysis::Parts::Items ? Parts::Kind::Items : Parts::Kind::Tokens, name, {}, {}};
    for (const Parts& division : divisions_of(table, name)) {
      if (!parts && adds_up(experiments, division, table)) parts = division;
    }
  }
  if (!parts) return std::nullopt;
  parts->values = {table.names, Query::Grundy};
  parts->values.names[parts->name] = unused_name(runner.program(), parts->kind == Parts::Kind::Tokens ? "i" : "p");
  if (parts->kind == Parts::Kind::Tokens) parts->values.names.push_back("len(" + table.names[parts->name] + ")");
  Trials trials(runner, Query::Grundy);
  (parts->kind == Parts::Kind::Tokens ? solve_tokens : solve_items)(trials, table, *parts);
  if (parts->kind == Parts::Kind::Items) {
    parts->fold = fold_of(runner, parts->values, [&](Point point) {
      point[parts->name] = alone(*parts, table.point(0)[parts->name], point[parts->name]);
      return trials.value_at(point, kWorkForASum);
    });
  }
  constexpr const char* kPlurals[] = {"items", "tokens", "runs"};
  return Reduction{fmt::format("the {} of {} are games by themselves", kPlurals[static_cast<int>(parts->kind)],
                               table.names[parts->name]),
                   [&runner, &table, found = std::move(*parts)](const laws::SearchOptions& options) {
                     return fit_parts(runner, found, table, options);
                   }};
}

std::optional<std::pair<std::string, std::string>> proved_period(SweepRunner& runner, const ValueTable& table) {
  const std::vector<lang::SweptName>& names = runner.sweep().names;
  const bool is_one_game = names.size() == 1 && names[0].binding.is(lang::Binding::Kind::Field);
  heaps::Sequence* sequence = is_one_game ? runner.oracle().solver.solved().heaps() : nullptr;
  if (sequence == nullptr || heaps::theorem_for(sequence->rule()) == nullptr ||
      !part_of(value_of_grundy(0), table.query))
    return std::nullopt;
  sequence->advance_to(kHeapsForAProof);
  const std::optional<heaps::Period>& period = sequence->period();
  if (!period || period->preperiod + period->period > kHeapsForAProof / 2) return std::nullopt;
  laws::List values;
  while (values.size() < period->preperiod + period->period) {
    values.push_back(part_of(value_of_grundy(sequence->grundy(values.size())), table.query).value());
  }
  // Outcomes may repeat sooner than the values behind them.
  laws::Period repeat{static_cast<laws::Int>(period->preperiod)};
  const auto cycle = values.begin() + repeat.start;
  while ((values.end() - cycle) % repeat.length != 0 || !std::equal(cycle + repeat.length, values.end(), cycle))
    ++repeat.length;
  const laws::Formula formula = laws::formula_of(
      table.query, *laws::periodic_law(table.query, laws::variable(0, {table.names[0]}, 1), 0, values, repeat));
  return std::pair(formula.text, fmt::format("for every heap by {}, from {}", heaps::theorem_for(sequence->rule()),
                                             counted(period->proof_length, "value")));
}

}  // namespace zermelo::guess
