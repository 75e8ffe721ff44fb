#include "laws/conditions.hpp"

#include <fmt/format.h>

#include <map>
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

  bool is_a_length = false;

  std::string said(const std::string& test) const { return loops.empty() ? test : "all(" + test + loops + ")"; }
};

bool is_a_forest(const Datum& edges) {
  std::map<std::int64_t, std::int64_t> parents;
  const auto root_of = [&](std::int64_t vertex) {
    while (parents.contains(vertex)) vertex = parents.at(vertex);
    return vertex;
  };
  return edges.is_list() && std::ranges::all_of(edges.items(), [&](const Datum& edge) {
           if (edge.kind() != Datum::Kind::Tuple || edge.size() != 2 || !edge[0].is_scalar() || !edge[1].is_scalar())
             return false;
           const auto [a, b] = std::pair(root_of(edge[0].number()), root_of(edge[1].number()));
           return a != b && parents.emplace(a, b).second;
         });
}

bool is_a_grid_of_distinct_numbers(const Datum& grid) {
  std::set<std::int64_t> seen;
  const auto is_new = [&](const Datum& cell) { return cell.is_scalar() && seen.insert(cell.number()).second; };
  return grid.is_list() && grid.size() > 0 && std::ranges::all_of(grid.items(), [&](const Datum& row) {
           return row.is_list() && std::ranges::all_of(row.items(), is_new);
         });
}

/// That one text has no letter but those of a param.
void add_alphabets(const SweepRunner& runner, const std::vector<Point>& points, Conditions& conditions) {
  const std::vector<lang::SweptName>& names = runner.sweep().names;
  for (std::size_t all = 0; all < names.size(); ++all) {
    for (std::size_t some = 0; some < names.size() && names[all].binding.is(lang::Binding::Kind::Param); ++some) {
      const auto is_within = [&](const Point& point) {
        return point[some].is_text() && point[all].is_text() &&
               point[some].text().find_first_not_of(point[all].text()) == std::string::npos;
      };
      if (some != all && std::ranges::all_of(points, is_within))
        conditions.push_back({fmt::format("all({0} in {1} for {0} in {2})", unused_name(runner.program(), "v"),
                                          names[all].name, names[some].name)});
    }
  }
}

/// The quantities and the arrangements in each variable, to any depth.
class Survey {
 public:
  Survey(const SweepRunner& runner, const std::vector<Point>& points)
      : program_(runner.program()), has_cases_(runner.cases() != nullptr) {
    for (const lang::SweptName& each : runner.variables()) {
      std::vector<std::vector<Datum>> values;
      values.reserve(points.size());
      for (const Point& point : points) values.push_back({point[variable_]});
      add(each.name, "", values, 0);
      ++variable_;
    }
  }

  std::vector<Quantity> quantities;
  std::vector<std::pair<std::size_t, Condition>> arrangements;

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
    const Quantity& length = quantities.emplace_back(Quantity{
        variable_, "len(" + text + ")", loops,
        mapped(values, [](const Datum& value) { return Numbers{static_cast<std::int64_t>(value.size())}; }), true});
    const std::string item = unused_name(program_, depth == 0 ? "v" : fmt::format("v{}", depth));
    if (example.is_text() || example.is_list()) add_arrangements(length, text, values);
    if (has_cases_ && depth == 0 && all_pass(values, is_a_forest)) {
      arrangements.emplace_back(
          variable_, Condition{fmt::format("sum(len({0}) - 1 for {0} in components({1})) == len({1})", item, text)});
    }
    if (has_cases_ && depth == 0 && all_pass(values, is_a_grid_of_distinct_numbers)) {
      const std::string row = unused_name(program_, "row");
      arrangements.emplace_back(
          variable_,
          Condition{fmt::format("len(distinct([{0} for {1} in {2} for {0} in {1}])) == sum(len({1}) for {1} in {2})",
                                item, row, text)});
    }
    if (example.is_text() && has_cases_) add_rare_letters(length, text, values);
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
      const std::string test = whole.said(
          fmt::format(fmt::runtime(each->condition), text, unused_name(program_, "u"), unused_name(program_, "w")));
      // Members that all differ have no equal neighbours.
      arrangements.emplace_back(variable_, Condition{test, each == &kAscending ? test : text + " differs"});
    }
  }

  /// Those of which no text has two, though some have many of another.
  void add_rare_letters(const Quantity& whole, const std::string& text, const Values& values) {
    constexpr std::ptrdiff_t kMany = 12;
    std::map<char, std::ptrdiff_t> most;
    for (const std::vector<Datum>& texts : values) {
      for (const Datum& each : texts) {
        std::map<char, std::ptrdiff_t> counts;
        for (const char letter : each.text()) most[letter] = std::max(most[letter], ++counts[letter]);
      }
    }
    if (std::ranges::none_of(most, [](const auto& entry) { return entry.second >= kMany; })) return;
    for (const auto& [letter, count] : most) {
      if (count == 1)
        arrangements.emplace_back(variable_,
                                  Condition{whole.said(fmt::format("{}.count({}) <= 1", text, quoted({letter})))});
    }
  }

  void add_letters(const Quantity& letter, const Values& values) {
    std::set<char> letters;
    for (const std::vector<Datum>& texts : values) {
      for (const Datum& each : texts) letters.insert(each.text().begin(), each.text().end());
    }
    const auto add = [&](const std::string& test) {
      arrangements.emplace_back(variable_, Condition{letter.said(test), letter.said("letters")});
    };
    add(fmt::format("{} in {}", letter.text, quoted(std::string(letters.begin(), letters.end()))));
    for (const std::string_view ends : {"az", "AZ", "09"}) {
      if (!letters.empty() && *letters.begin() >= ends[0] && *letters.rbegin() <= ends[1])
        add(fmt::format("\"{}\" <= {} <= \"{}\"", ends[0], letter.text, ends[1]));
    }
  }

  const lang::Program& program_;
  bool has_cases_;
  std::size_t variable_ = 0;
};

/// With `is_bounded`, the points reach as far as any may, so a small greatest value is a constraint.
void add_bounds(const Quantity& quantity, bool is_swept, bool is_bounded, Conditions& conditions) {
  constexpr std::int64_t kGreatestDigit = 9;
  std::set<std::int64_t> values;
  for (const Numbers& numbers : quantity.at) values.insert(numbers.begin(), numbers.end());
  const std::int64_t least = *values.begin();
  const auto add = [&](const std::string& test, const char* family = nullptr, bool is_kept = false) {
    const std::string text = quantity.said(quantity.text + " " + test);
    conditions.push_back({text, family == nullptr ? text : quantity.said(quantity.text + family), is_kept});
  };
  if (values.size() == 1) add(fmt::format("== {}", least), " from");
  // A ladder, so that one of them is left if the law holds a little further down.
  for (const std::int64_t bound : std::set<std::int64_t, std::greater<>>{std::max<std::int64_t>(least, 0), 2, 1, 0}) {
    if (bound <= least && (bound > 0 || !quantity.is_a_length)) add(fmt::format(">= {}", bound), " from", bound == 0);
  }
  if (values.size() == 1 || !is_swept) return;
  if (*values.rbegin() < 0) add("<= -1", " to");
  if (*values.rbegin() <= 0) add("<= 0", " to");
  if (*values.rbegin() <= 1 && least >= -1) add("<= 1", " to");
  if (is_bounded && !quantity.is_a_length && *values.rbegin() <= kGreatestDigit)
    add(fmt::format("<= {}", *values.rbegin()), " to");
  if (least < 0 && !values.contains(0)) add("!= 0");
  std::uint64_t step = 0;
  for (const std::int64_t value : values)
    step = std::gcd(step, static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(least));
  if (step > 1 && step <= INT64_MAX)
    add(fmt::format("% {} == {}", step, zr::floor_modulo(least, static_cast<std::int64_t>(step))));
}

void add_relations(const Quantity& low, const Quantity& high, Conditions& conditions) {
  if (!low.loops.empty() && !high.loops.empty()) return;
  bool is_strict = true;
  bool is_next = low.loops.empty() && high.loops.empty();
  for (std::size_t i = 0; i < low.at.size(); ++i) {
    for (const std::int64_t a : low.at[i]) {
      for (const std::int64_t b : high.at[i]) {
        if (a > b) return;
        is_strict = is_strict && a < b;
        is_next = is_next && is_strict && a + 1 == b;
      }
    }
  }
  const Quantity& outer = low.loops.empty() ? high : low;
  const std::string at_most = outer.said(low.text + " <= " + high.text);
  if (is_next) conditions.push_back({low.text + " + 1 == " + high.text, at_most});
  if (is_strict) conditions.push_back({outer.said(low.text + " < " + high.text), at_most});
  conditions.push_back({at_most});
}

/// Nothing unless it is one number, which is sometimes negative.
std::optional<Quantity> size_of_signed(const Quantity& quantity) {
  Quantity size{quantity.variable, "abs(" + quantity.text + ")", "", quantity.at};
  for (Numbers& numbers : size.at) {
    for (std::int64_t& number : numbers) number = std::abs(std::max<std::int64_t>(number, -INT64_MAX));
  }
  return quantity.loops.empty() && size.at != quantity.at ? std::optional(size) : std::nullopt;
}

/// The same, at scales that nothing could solve. What is not swept is as it is at `model`.
void add_far_cases(CaseSource& source, const Point& model, std::vector<Point>& points) {
  constexpr int kDraws = 400;
  for (int draw = 0; draw < kDraws; ++draw) {
    std::optional<Point> point = source.drawn({std::int64_t{2} << draw % 6, std::int64_t{2} << draw % 29});
    if (!point) continue;
    point->insert(point->end(), model.begin() + std::ssize(*point), model.end());
    points.push_back(std::move(*point));
  }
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

bool is_taken(const lang::Program& program, const std::string& name) {
  const auto has_it = [&](const auto& declared) {
    return std::ranges::any_of(declared, [&](const auto& each) { return each.name == name; });
  };
  return has_it(program.params) || has_it(program.consts) || has_it(program.fields) || has_it(program.helpers);
}

std::string unused_name(const lang::Program& program, std::string wanted) {
  while (is_taken(program, wanted)) wanted += wanted[0];
  return wanted;
}

Conditions conditions_of(const SweepRunner& runner, std::vector<Point> points) {
  const std::size_t swept = runner.sweep().names.size();
  const bool has_cases = runner.cases() != nullptr;
  Conditions conditions;
  for (std::size_t i = swept; i < runner.variables().size(); ++i) {
    const auto& [name, binding] = runner.variables()[i];
    const bool is_fixed = std::ranges::all_of(points, [&](const Point& point) { return point[i] == points[0][i]; });
    if (is_fixed && points[0][i].is_scalar()) continue;  // its bounds say so
    const bool is_plain = is_fixed && points[0][i].size() > 0;
    Condition& added = conditions.emplace_back(
        Condition{is_plain ? name + " == " + literal_text(points[0][i]) : has_its_default(name)});
    added.is_kept = has_cases && !points[0][i].is_scalar();
  }
  if (has_cases) add_far_cases(*runner.cases(), Point(points[0]), points);
  const Survey survey(runner, points);
  for (const Quantity& quantity : survey.quantities) {
    // A list that stays as it starts need never be built, unless a condition looks at it.
    if (has_cases && quantity.variable >= swept && !points[0][quantity.variable].is_scalar()) continue;
    add_bounds(quantity, quantity.variable < swept, has_cases, conditions);
    const std::optional<Quantity> size = size_of_signed(quantity);
    for (const Quantity& other : survey.quantities) {
      if (&other == &quantity || std::max(quantity.variable, other.variable) >= swept ||
          (quantity.variable == other.variable && quantity.loops != other.loops))
        continue;
      add_relations(quantity, other, conditions);
      if (size) add_relations(*size, other, conditions);
    }
  }
  for (const auto& [variable, condition] : survey.arrangements) {
    if (variable < swept) conditions.push_back(condition);
  }
  add_alphabets(runner, points, conditions);
  if (runner.sweep().filter) conditions.push_back({runner.sweep().filter_text});
  std::set<std::string> seen;
  std::erase_if(conditions, [&](const Condition& condition) { return !seen.insert(condition.text).second; });
  return conditions;
}

Condition condition_below(const SweepRunner& runner, const std::vector<Point>& points, std::int64_t limit) {
  std::vector<std::string> sizes;
  for (const Quantity& quantity : Survey(runner, points).quantities) {
    const std::string size = "abs(" + quantity.text + ")";
    sizes.push_back(quantity.loops.empty() ? size : "sum(" + size + quantity.loops + ")");
  }
  return {fmt::format("{} < {}", join(sizes, " + "), limit)};
}

std::vector<std::string> without_implied(const Conditions& conditions) {
  std::set<std::string> families;
  std::vector<std::string> texts;
  for (const Condition& condition : conditions) {
    if (families.insert(condition.family).second) texts.push_back(condition.text);
  }
  return texts;
}

}  // namespace zermelo::guess
