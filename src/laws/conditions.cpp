#include "laws/conditions.hpp"

#include <fmt/format.h>

#include <numeric>
#include <set>

#include "base/runtime/numbers.hpp"
#include "base/text.hpp"

namespace zermelo::guess {
namespace {

using Numbers = std::vector<std::int64_t>;

/// Some numbers that each point has: a variable, a length, or the items of a list.
struct Quantity {
  std::size_t variable;
  std::string text;
  std::string loops;        // such as " for v in piles", if there are many
  std::vector<Numbers> at;  // each point

  std::string said(const std::string& test) const { return loops.empty() ? test : "all(" + test + loops + ")"; }
};

/// The quantities and the arrangements in each variable, to any depth.
class Survey {
 public:
  Survey(const SweepRunner& runner, const std::vector<Point>& points) : program_(runner.program()) {
    for (const lang::SweptName& each : runner.variables()) {
      std::vector<std::vector<Datum>> values;
      values.reserve(points.size());
      for (const Point& point : points) values.push_back({point[variable_]});
      add(each.name, "", values, 0);
      ++variable_;
    }
  }

  std::vector<Quantity> quantities;
  std::vector<std::pair<std::size_t, std::string>> arrangements;

 private:
  using Values = std::vector<std::vector<Datum>>;  // for each point

  template <class Map>
  static auto mapped(const Values& values, Map map) {
    std::vector<decltype(map(Datum()))> all(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      for (const Datum& value : values[i]) std::ranges::copy(map(value), std::back_inserter(all[i]));
    }
    return all;
  }

  void add(const std::string& text, const std::string& loops, const Values& values, int depth) {
    const auto some = std::ranges::find_if(values, [](const auto& each) { return !each.empty(); });
    if (some == values.end()) return;
    const Datum& example = some->front();
    if (example.is_scalar())
      return quantities.push_back(
          {variable_, text, loops, mapped(values, [](const Datum& value) { return Numbers{value.number()}; })});
    if (example.kind() == Datum::Kind::Tuple) {
      for (std::size_t i = 0; i < example.size(); ++i)
        add(fmt::format("{}[{}]", text, i), loops,
            mapped(values, [&](const Datum& value) { return std::vector{value[i]}; }), depth);
      return;
    }
    const Quantity& length = quantities.emplace_back(
        Quantity{variable_, "len(" + text + ")", loops,
                 mapped(values, [](const Datum& value) { return Numbers{static_cast<std::int64_t>(value.size())}; })});
    const std::string item = unused_name(program_, depth == 0 ? "v" : fmt::format("v{}", depth));
    if (example.is_text() || example.is_list()) add_arrangements(length, text, values);
    if (example.is_text())
      return add_letters({variable_, item, fmt::format("{} for {} in {}", loops, item, text), {}}, values);
    const char* items = example.kind() == Datum::Kind::Dict ? ".items()" : "";
    add(item, fmt::format("{} for {} in {}{}", loops, item, text, items), mapped(values, members_of), depth + 1);
  }

  static bool all_pass(const Values& values, const std::function<bool(const Datum&)>& test) {
    return std::ranges::all_of(values, [&](const auto& each) { return std::ranges::all_of(each, test); });
  }

  void add_arrangements(const Quantity& whole, const std::string& text, const Values& values) {
    const lang::Global* global = nullptr;
    for (const auto* globals : {&program_.params, &program_.fields}) {
      for (const lang::Global& each : *globals) global = each.name == text ? &each : global;
    }
    const bool is_bag = global != nullptr && global->declared && global->declared->kind == Shape::Kind::Bag;
    for (const Arrangement* each : {&kAscending, &kDistinct, &kNoEqualNeighbours}) {
      if ((is_bag && each != &kDistinct) ||
          !all_pass(values, [&](const Datum& value) { return each->holds(members_of(value)); }))
        continue;
      arrangements.emplace_back(variable_,
                                whole.said(fmt::format(fmt::runtime(each->condition), text, unused_name(program_, "u"),
                                                       unused_name(program_, "w"))));
    }
  }

  void add_letters(const Quantity& letter, const Values& values) {
    std::set<char> letters;
    all_pass(values,
             [&](const Datum& value) { return letters.insert(value.text().begin(), value.text().end()), true; });
    arrangements.emplace_back(variable_, letter.said(fmt::format("{} in {}", letter.text,
                                                                 quoted(std::string(letters.begin(), letters.end())))));
    for (const std::string_view ends : {"az", "AZ", "09"}) {
      if (!letters.empty() && *letters.begin() >= ends[0] && *letters.rbegin() <= ends[1])
        arrangements.emplace_back(variable_,
                                  letter.said(fmt::format("\"{}\" <= {} <= \"{}\"", ends[0], letter.text, ends[1])));
    }
  }

  const lang::Program& program_;
  std::size_t variable_ = 0;
};

void add_bounds(const Quantity& quantity, bool is_swept, std::vector<std::string>& conditions) {
  std::set<std::int64_t> values;
  for (const Numbers& numbers : quantity.at) values.insert(numbers.begin(), numbers.end());
  const std::int64_t least = *values.begin();
  const auto add = [&](const std::string& test) { conditions.push_back(quantity.said(quantity.text + " " + test)); };
  if (values.size() == 1) add(fmt::format("== {}", least));
  // A ladder, so that one of them is left if the law holds a little further down.
  for (const std::int64_t bound : std::set<std::int64_t, std::greater<>>{std::max<std::int64_t>(least, 0), 1, 0}) {
    if (bound <= least && (bound > 0 || !quantity.text.starts_with("len("))) add(fmt::format(">= {}", bound));
  }
  if (values.size() == 1 || !is_swept) return;
  if (*values.rbegin() <= 1 && least >= -1) add("<= 1");
  if (*values.rbegin() <= 0) add("<= 0");
  if (least < 0 && !values.contains(0)) add("!= 0");
  std::uint64_t step = 0;
  for (const std::int64_t value : values)
    step = std::gcd(step, static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(least));
  if (step > 1 && step <= INT64_MAX)
    add(fmt::format("% {} == {}", step, zr::floor_modulo(least, static_cast<std::int64_t>(step))));
}

void add_relations(const Quantity& low, const Quantity& high, std::vector<std::string>& conditions) {
  if (!low.loops.empty() && !high.loops.empty()) return;
  bool is_strict = true;
  for (std::size_t i = 0; i < low.at.size(); ++i) {
    for (const std::int64_t a : low.at[i]) {
      for (const std::int64_t b : high.at[i]) {
        if (a > b) return;
        is_strict = is_strict && a < b;
      }
    }
  }
  const Quantity& outer = low.loops.empty() ? high : low;
  if (is_strict) conditions.push_back(outer.said(low.text + " < " + high.text));
  conditions.push_back(outer.said(low.text + " <= " + high.text));
}

}  // namespace

const Arrangement kAscending{"all({1} <= {2} for {1}, {2} in zip({0}, {0}[1:]))",
                             [](const std::vector<Datum>& members) { return std::ranges::is_sorted(members); }};
const Arrangement kDistinct{"len(distinct({0})) == len({0})", [](const std::vector<Datum>& members) {
                              return std::set(members.begin(), members.end()).size() == members.size();
                            }};
const Arrangement kNoEqualNeighbours{
    "all({1} != {2} for {1}, {2} in zip({0}, {0}[1:]))",
    [](const std::vector<Datum>& members) { return std::ranges::adjacent_find(members) == members.end(); }};

std::vector<Datum> members_of(const Datum& value) {
  if (!value.is_text()) return value.items();
  std::vector<Datum> letters;
  for (const char letter : value.text()) letters.emplace_back(static_cast<unsigned char>(letter));
  return letters;
}

std::string unused_name(const lang::Program& program, std::string wanted) {
  const auto is_taken = [&](const auto& declared) {
    return std::ranges::any_of(declared, [&](const auto& each) { return each.name == wanted; });
  };
  while (is_taken(program.params) || is_taken(program.consts) || is_taken(program.fields) || is_taken(program.helpers))
    wanted += wanted[0];
  return wanted;
}

std::vector<std::string> conditions_of(const SweepRunner& runner, const std::vector<Point>& points) {
  const std::size_t swept = runner.sweep().names.size();
  const Survey survey(runner, points);
  std::vector<std::string> conditions;
  for (std::size_t i = swept; i < runner.variables().size(); ++i) {
    const auto& [name, binding] = runner.variables()[i];
    const bool is_fixed = std::ranges::all_of(points, [&](const Point& point) { return point[i] == points[0][i]; });
    if (is_fixed && points[0][i].is_scalar()) continue;  // its bounds say so
    const bool is_plain = is_fixed && points[0][i].size() > 0;
    conditions.push_back(is_plain ? name + " == " + literal_text(points[0][i]) : has_its_default(name));
  }
  for (const Quantity& quantity : survey.quantities) {
    add_bounds(quantity, quantity.variable < swept, conditions);
    for (const Quantity& other : survey.quantities) {
      if (&other != &quantity && std::max(quantity.variable, other.variable) < swept &&
          (quantity.variable != other.variable || quantity.loops == other.loops))
        add_relations(quantity, other, conditions);
    }
  }
  for (const auto& [variable, condition] : survey.arrangements) {
    if (variable < swept) conditions.push_back(condition);
  }
  if (runner.sweep().filter) conditions.push_back(runner.sweep().filter_text);
  std::set<std::string> seen;
  std::erase_if(conditions, [&](const std::string& condition) { return !seen.insert(condition).second; });
  return conditions;
}

std::vector<std::string> conditions_below(const SweepRunner& runner, const std::vector<Point>& points,
                                          std::int64_t limit) {
  std::vector<std::string> sizes;
  for (const Quantity& quantity : Survey(runner, points).quantities) {
    const std::string size = "abs(" + quantity.text + ")";
    sizes.push_back(quantity.loops.empty() ? size : "sum(" + size + quantity.loops + ")");
  }
  return {fmt::format("{} < {}", join(sizes, " + "), limit)};
}

std::vector<std::string> without_implied(std::vector<std::string> conditions) {
  // Of a ladder, the first is the strongest.
  std::set<std::string> stated;
  std::erase_if(conditions, [&](std::string condition) {
    for (const std::string_view bound : {" == ", " >= "}) {
      const std::size_t start = condition.find(bound);
      const std::size_t end =
          start == std::string::npos ? start : condition.find_first_not_of("0123456789", start + bound.size());
      if (start != std::string::npos && end != start + bound.size())
        return !stated.insert(condition.erase(start, end - start)).second;
    }
    if (const std::size_t less = condition.find(" < "); less != std::string::npos)
      return !stated.insert(condition.insert(less + 2, "=")).second;
    return stated.contains(condition);
  });
  return conditions;
}

}  // namespace zermelo::guess
