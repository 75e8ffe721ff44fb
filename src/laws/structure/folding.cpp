// Each list of the table is cut short by one item, and solved again. If two lists that lose the same item, and are then
// worth the same, were always worth the same before, the value is all that one need remember of a list.
#include "laws/structure/folding.hpp"

#include <fmt/format.h>

#include "laws/conditions.hpp"
#include "laws/structure/experiments.hpp"
#include "laws/synthesis/decision.hpp"
#include "laws/synthesis/operations.hpp"

namespace zermelo::guess {
namespace {

using laws::Int;

constexpr std::size_t kMostListsCut = 800;
constexpr double kFewestBitsForetold = 60;
constexpr int kCostOfAFold = 8;
constexpr int kCostOfAPlainLaw = 20;  // that no fold would beat

struct Fold {
  std::size_t name = 0;
  bool starts_at_the_back = false;
  bool counts = false;  // the step also depends on the parity of the items before it
  Int start = 0;
  /// By the other numbers, the value so far, the item, and perhaps that parity. A number is less `start`.
  ValueTable steps = {};
};

class Folder {
 public:
  Folder(const ValueTable& table, const ValueAt& value_at, std::size_t name)
      : table_(table), value_at_(value_at), name_(name), is_its_length_(table.names.size(), true) {
    for (std::size_t row = 0; row < table.size(); ++row) {
      const Datum length(static_cast<Int>(table.point(row)[name].size()));
      for (std::size_t other = 0; other < table.names.size(); ++other)
        is_its_length_[other] = is_its_length_[other] && table.point(row)[other] == length;
    }
  }

  /// Whether a step can be a formula of numbers.
  bool applies() const {
    for (std::size_t row = 0; row < table_.size(); ++row) {
      const std::span<const Datum> point = table_.point(row);
      const auto is_plain = [](const Datum& item) { return item.is_scalar() || item.kind() == Datum::Kind::Tuple; };
      if (!point[name_].is_list() || !std::ranges::all_of(point[name_].items(), is_plain) ||
          std::ranges::count_if(point, &Datum::is_scalar) + 1 != std::ssize(point) ||
          (is_numeric(table_.query) ? zr::magnitude(table_.values[row]) > INT32_MAX : table_.values[row] == 0))
        return false;
    }
    return table_.size() > 0;
  }

  std::optional<Fold> fold(bool starts_at_the_back, bool counts) {
    Fold found{name_, starts_at_the_back, counts, is_numeric(table_.query) ? 0 : static_cast<Int>(Outcome::Lose)};
    found.start = value_of(with_items(table_.point(0), {})).value_or(found.start);
    std::map<Point, Int> steps;
    std::vector<Int> foretold;
    for (const std::size_t row : spread_rows(table_, kMostListsCut)) {
      std::vector<Datum> rest = table_.point(row)[name_].items();
      if (rest.empty()) continue;
      const auto last = starts_at_the_back ? rest.begin() : rest.end() - 1;
      const Datum item = *last;
      rest.erase(last);
      const std::optional<Int> before = rest.empty() ? found.start : value_of(with_items(table_.point(row), rest));
      if (!before || zr::magnitude(*before) > INT32_MAX) continue;
      Point step = others_at(row);
      step.insert(step.end(), {is_numeric(table_.query) ? *before - found.start : Int{*before > 0}, item});
      if (counts) step.emplace_back(std::ssize(rest) % 2);
      const Int after = table_.values[row] - (is_numeric(table_.query) ? found.start : 0);
      const auto [entry, is_new] = steps.emplace(std::move(step), after);
      if (entry->second != after) return std::nullopt;
      if (!is_new) foretold.push_back(after);
    }
    if (laws::information_in(foretold) < kFewestBitsForetold) return std::nullopt;
    found.steps.query = table_.query;
    for (std::size_t other = 0; other < table_.names.size(); ++other) {
      if (other != name_ && !is_its_length_[other]) found.steps.names.push_back(table_.names[other]);
    }
    found.steps.names.resize(steps.begin()->first.size());
    for (const auto& [step, after] : steps) found.steps.add(step, after);
    return found;
  }

 private:
  Point others_at(std::size_t row) const {
    Point others;
    for (std::size_t other = 0; other < table_.names.size(); ++other) {
      if (other != name_ && !is_its_length_[other]) others.push_back(table_.point(row)[other]);
    }
    return others;
  }

  Point with_items(std::span<const Datum> like, const std::vector<Datum>& items) const {
    Point point(like.begin(), like.end());
    for (std::size_t other = 0; other < point.size(); ++other) {
      if (is_its_length_[other]) point[other] = std::ssize(items);
    }
    point[name_] = Datum::list(items);
    return point;
  }

  std::optional<Int> value_of(const Point& point) {
    const auto [entry, is_new] = solved_.try_emplace(point);
    if (is_new) entry->second = value_at_(point);
    return entry->second;
  }

  const ValueTable& table_;
  const ValueAt& value_at_;
  std::size_t name_;
  std::vector<bool> is_its_length_;  // by name
  std::map<Point, std::optional<Int>> solved_;
};

laws::Findings fit_fold(Fold fold, const std::string& list, SweepRunner& runner, const laws::SearchOptions& given) {
  const Query query = fold.steps.query;
  const std::string so_far = unused_name(runner.program(), "g");
  const std::string item = unused_name(runner.program(), "x");
  std::vector<std::string> names{is_numeric(query) ? so_far : "int(" + so_far + " == WIN)", item};
  if (fold.counts) names = {names[0], item + "[1]", "(" + item + "[0] % 2)"};
  std::ranges::copy(names, fold.steps.names.end() - std::ssize(names));
  laws::Findings findings =
      laws::find_laws(fold.steps, {nullptr, given.effort, SIZE_MAX, {}, {}, given.is_taken}, runner.budget());
  findings.near_miss.reset();
  findings.determinants.clear();
  std::string items = fold.starts_at_the_back ? list + "[::-1]" : list;
  if (fold.counts) items = "enumerate(" + items + ")";
  const std::string first = is_numeric(query) ? "0" : laws::formula_of(query, *laws::always(query, fold.start)).text;
  for (laws::Fit& fit : findings.laws) {
    const laws::Formula all{
        {fmt::format("reduce(lambda {}, {}: {}, {}, {})", so_far, item, fit.formula.text, items, first)}, 0, {}};
    fit.formula = laws::affine(1, all, is_numeric(query) ? fold.start : 0);
    fit.cost += kCostOfAFold;
  }
  return findings;
}

}  // namespace

std::optional<Reduction> fold_of(SweepRunner& runner, const ValueTable& table, const ValueAt& value_at) {
  for (std::size_t name = 0; name < table.names.size(); ++name) {
    Folder folder(table, value_at, name);
    if (!folder.applies()) continue;
    for (const bool counts : {false, true}) {
      for (const bool starts_at_the_back : {false, true}) {
        std::optional<Fold> fold = folder.fold(starts_at_the_back, counts);
        if (!fold) continue;
        return Reduction{fmt::format("the value of {} follows from its {} item and the value of the rest",
                                     table.names[name], starts_at_the_back ? "first" : "last"),
                         [found = std::move(*fold), list = table.names[name], &runner](
                             const laws::SearchOptions& options) { return fit_fold(found, list, runner, options); }};
      }
    }
  }
  return std::nullopt;
}

laws::Findings with_folds(laws::Findings found, const std::optional<Reduction>& fold,
                          const laws::SearchOptions& options) {
  if (!fold || (!found.laws.empty() && found.laws[0].cost <= kCostOfAPlainLaw)) return found;
  laws::Findings folded = fold->fit(options);
  found.work += folded.work;
  std::ranges::move(folded.laws, std::back_inserter(found.laws));
  std::ranges::stable_sort(found.laws, {}, &laws::Fit::cost);
  return found;
}

}  // namespace zermelo::guess
