#include "laws/synthesis/sample.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "ir/keys/key.hpp"

namespace zermelo::laws {
namespace {

double size_of(const Datum& value) {
  double size = std::abs(static_cast<double>(value.number())) + 4 * static_cast<double>(value.size());
  for (const Datum& item : value.items()) size += size_of(item);
  return size;
}

}  // namespace

std::vector<std::size_t> Subset::members() const {
  std::vector<std::size_t> points;
  for (std::size_t point = 0; point < kSampleSize; ++point) {
    if (has(point)) points.push_back(point);
  }
  return points;
}

Evidence::Evidence(const ValueTable& table, double fitted_share) : table(table) {
  std::vector<std::tuple<double, std::uint64_t, std::size_t>> order;
  order.reserve(table.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    double size = 0;
    for (const Datum& value : table.point(row)) size += size_of(value);
    order.emplace_back(size, mix(row), row);
  }
  std::ranges::sort(order);
  for (const auto& entry : order) rows.push_back(std::get<2>(entry));
  fitted = static_cast<std::size_t>(fitted_share * static_cast<double>(rows.size()));
}

Sample::Sample(const Evidence& evidence, const std::vector<std::size_t>& awkward) {
  constexpr std::size_t kSmallest = 40;  // small points hold the special cases
  const std::size_t others = std::min<std::size_t>(evidence.rows.size() - evidence.fitted, 32);
  const std::size_t wanted = std::min(evidence.fitted, kSampleSize - others);
  std::set<std::size_t> chosen(awkward.end() - std::min<std::ptrdiff_t>(std::ssize(awkward), kSampleSize / 2),
                               awkward.end());
  for (std::size_t i = 0; i < std::min(kSmallest, wanted); ++i) chosen.insert(evidence.rows[i]);

  // Values take turns, so that a rare one, such as a loss, is well represented.
  std::vector<std::size_t> shuffled(evidence.fitted_rows().begin(), evidence.fitted_rows().end());
  std::ranges::sort(shuffled, {}, [](std::size_t row) { return mix(~row); });
  std::map<Int, std::size_t> seen;
  std::vector<std::pair<std::size_t, std::size_t>> turns;
  for (std::size_t i = 0; i < shuffled.size(); ++i) turns.emplace_back(seen[evidence.table.values[shuffled[i]]]++, i);
  std::ranges::sort(turns);
  for (auto turn = turns.begin(); chosen.size() < wanted; ++turn) chosen.insert(shuffled[turn->second]);

  std::vector<std::size_t> rows(chosen.begin(), chosen.end());
  std::ranges::sort(rows, {}, mix);  // so that the first few points tell most formulas from the values
  for (const std::size_t row : rows) {
    fitted.add(points.size());
    points.push_back(evidence.table.point(row));
    values.push_back(evidence.table.values[row]);
  }
  std::set<std::size_t> larger;
  for (std::uint64_t draw = 0; larger.size() < others; ++draw)
    larger.insert(evidence.fitted + (mix(draw) >> 16) % (evidence.rows.size() - evidence.fitted));
  for (const std::size_t index : larger) points.push_back(evidence.table.point(evidence.rows[index]));
}

double information_in(const List& values) {
  std::map<Int, double> counts;
  for (const Int value : values) counts[value] = 0.5;  // the Krichevsky-Trofimov estimator
  double total = 0.5 * static_cast<double>(counts.size());
  double bits = 0;
  for (const Int value : values) bits += std::log2(total++ / counts[value]++);
  return bits;
}

}  // namespace zermelo::laws
