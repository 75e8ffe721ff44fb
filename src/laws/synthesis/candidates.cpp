#include "laws/synthesis/candidates.hpp"

#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "laws/cases/trials.hpp"
#include "laws/conditions.hpp"
#include "laws/synthesis/periods.hpp"

namespace zermelo::guess {
namespace {

using lang::Binding;

constexpr std::uint64_t kHeapsForAProof = 30'000;  // a longer one makes no readable formula
constexpr std::uint64_t kWorkForParts = 1 << 24;
constexpr std::size_t kMostParts = 6000;
constexpr std::size_t kLongestRowOfTokens = 24;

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

/// The positions of one part each that the table's points are made of, with what names each part: its item, or its
/// square and then the length of the row.
std::map<Point, Point> single_parts(const ValueTable& table, std::size_t list, bool are_tokens) {
  std::map<Point, Point> parts;
  for (std::size_t row = 0; row < table.size() && parts.size() < kMostParts; ++row) {
    Point point(table.point(row).begin(), table.point(row).end());
    const Datum whole = point[list];
    const auto add = [&](std::vector<Datum> items, const Datum& name, std::optional<Datum> length) {
      Point named = point;
      named[list] = name;
      if (length) named.push_back(*length);
      point[list] = Datum::list(std::move(items));
      parts.emplace(std::move(named), point);
    };
    for (std::size_t i = 0; !are_tokens && i < whole.size(); ++i) add({whole[i]}, whole[i], {});
    for (std::size_t length = 1;
         are_tokens && whole.size() > 0 && length <= kLongestRowOfTokens && (row == 0 || table.names.size() > 1);
         ++length) {
      for (std::size_t square = 0; square < length; ++square) {
        std::vector<Datum> counts(length, Datum(0, whole[0].kind()));
        counts[square] = Datum(1, whole[0].kind());
        add(std::move(counts), static_cast<std::int64_t>(square), static_cast<std::int64_t>(length));
      }
    }
  }
  return parts;
}

/// A recurrence on one item asks about the list of that item alone.
std::string with_lists_of_one(std::string text) {
  const std::string call = "grundy(";
  for (std::size_t at = 0; (at = text.find(call, at)) != std::string::npos;) {
    text.insert(at += call.size(), "[");
    std::size_t end = at;
    for (int depth = 1; (depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0) > 0;) ++end;
    text.insert(end, "]");
  }
  return text;
}

}  // namespace

laws::Findings fit_whole(SweepRunner& runner, const ir::Program& rules, const ValueTable& table,
                         std::size_t original_rows, int effort) {
  const laws::Origin origin = origin_of(runner, rules);
  return laws::find_laws(table, {&origin, effort, original_rows}, runner.budget());
}

bool has_parts(compile::Model& model) { return model.analysis().parts != analysis::Parts::None; }

laws::Findings fit_parts(SweepRunner& runner, const ValueTable& table, int effort) {
  const std::vector<lang::SweptName>& names = runner.sweep().names;
  const auto list = static_cast<std::size_t>(
      std::ranges::find(names, Binding{Binding::Kind::Field, 0}, &lang::SweptName::binding) - names.begin());
  if (!has_parts(runner.model()) || list == names.size() || !part_of(value_of_grundy(0), table.query)) return {};
  const analysis::Analysis& analysis = runner.model().analysis();
  const bool are_tokens = analysis.parts == analysis::Parts::Tokens;
  const std::string& whole = names[list].name;
  const std::string part = unused_name(runner.program(), are_tokens ? "i" : "p");

  ValueTable parts{table.names, Query::Grundy};
  parts.names[list] = part;
  if (are_tokens) parts.names.push_back("len(" + whole + ")");
  Trials trials(runner, Query::Grundy);
  for (const auto& [named, point] : single_parts(table, list, are_tokens)) {
    if (trials.work_done() > kWorkForParts) break;
    if (const std::optional<std::int64_t> value = trials.value_at(point, kWorkForParts / 16)) parts.add(named, *value);
  }
  const laws::Origin origin = origin_of(runner, analysis.program);
  laws::Findings findings = laws::find_laws(parts, {are_tokens ? nullptr : &origin, effort}, runner.budget());
  findings.near_miss.reset();
  std::erase_if(findings.laws, [&](const laws::Fit& fit) {
    return table.query != Query::Grundy && fit.formula.text.find("grundy(") != std::string::npos;
  });
  for (laws::Fit& fit : findings.laws) {
    std::string& text = fit.formula.text;
    text = are_tokens     ? fmt::format("xor([{0} for {1} in range(len({2})) if {2}[{1}] % 2 == 1])", text, part, whole)
           : text == part ? fmt::format("xor({})", whole)
                          : fmt::format("xor([{} for {} in {}])", with_lists_of_one(text), part, whole);
    if (table.query == Query::Outcome) text = fmt::format("LOSE if {} == 0 else WIN", text);
    fit.formula.at = nullptr;
    fit.confirmed = std::min<std::uint64_t>(fit.confirmed, table.size());
  }
  return findings;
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
      table.query, *laws::periodic_law(table.query, laws::features_of(table).variables[0], 0, values, repeat));
  return std::pair(formula.text, fmt::format("for every heap by {}, from {}", heaps::theorem_for(sequence->rule()),
                                             counted(period->proof_length, "value")));
}

}  // namespace zermelo::guess
