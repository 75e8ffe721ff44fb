#include "laws/cases/trials.hpp"

namespace zermelo::guess {
namespace {

constexpr std::uint64_t kWorkOfATrial = 48;  // what setting one up is worth
constexpr std::uint64_t kMostMemoryKept = 200 << 20;
constexpr std::size_t kMostExtraItems = 1 << 12;  // beyond those of the smallest point

std::size_t items_in(std::span<const Datum> values) {
  std::size_t items = 0;
  for (const Datum& value : values) items += value.is_text() ? 1 : value.weight();
  return items;
}

}  // namespace

Allowance allowance_for(std::uint64_t work) {
  return {work, std::max<std::uint64_t>(8 * work, 8 << 20), 0.2 + static_cast<double>(work) / (1 << 22)};
}

std::uint64_t weight_of_work(const lang::Program& rules) {
  using lang::Builtin;
  bool is_dear = false;
  const auto note = [&](const lang::Expr& expr) {
    for (const Builtin builtin : {Builtin::IsPrime, Builtin::PrimeFactors, Builtin::Divisors, Builtin::Gcd})
      is_dear = is_dear || expr.calls(builtin);
  };
  for (const lang::Function& move : rules.moves) lang::walk_expressions(move, note);
  for (const lang::HelperVersion& helper : rules.versions) lang::walk_expressions(helper.function, note);
  return is_dear ? 8 : 1;
}

bool Trials::attempt(const Point& point, std::uint64_t work, const std::function<void()>& task) {
  if (std::chrono::steady_clock::now() > deadline) throw OutOfTime{};
  Budget& budget = runner_.budget();
  const std::uint64_t before = budget.work_done();
  Allowance allowance = allowance_for(work);
  allowance.work /= weight_;
  bool is_valid = false;
  const bool has_finished = budget.attempt(allowance, [&] {
    is_valid = unless_refused([&] {
      runner_.go_to(point);
      task();
    });
  });
  work_done_ += kWorkOfATrial + (has_finished ? weight_ * (budget.work_done() - before) : work);
  return has_finished && is_valid;
}

// The solver counts positions and moves, which hides the cost of a position that a few numbers make huge.
std::optional<Point> Trials::settled(const Point& point) {
  std::optional<Point> whole = settled_at_any_size(point);
  if (!whole || items_in(*whole) <= fewest_items_ + kMostExtraItems) return whole;
  work_done_ += items_in(*whole);
  return std::nullopt;
}

std::optional<Point> Trials::settled_at_any_size(const Point& point) {
  Point whole;
  const auto settle = [&] {
    whole = runner_.seen_whole();
    runner_.check_assertions();
  };
  if (!attempt(point, 1 << 16, settle)) return std::nullopt;
  fewest_items_ = std::min(fewest_items_, items_in(whole));
  return whole;
}

std::optional<std::int64_t> Trials::value_at(const Point& point, std::uint64_t work) {
  std::int64_t value = 0;
  const auto solve = [&] {
    const Budget& budget = runner_.budget();
    if (budget.memory_used() > std::min(kMostMemoryKept, budget.memory_limit() / 3)) runner_.oracle().solver.forget();
    value = runner_.ask(query_);
  };
  return attempt(point, work, solve) ? std::optional(value) : std::nullopt;
}

}  // namespace zermelo::guess
