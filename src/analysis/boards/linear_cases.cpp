#include "analysis/boards/linear_cases.hpp"

#include <algorithm>

#include "ir/wide.hpp"

namespace zermelo::symbolic {
namespace {

/// Every number is kept this small, so that a sum of products cannot overflow.
std::int64_t small(ir::Wide number) {
  constexpr std::int64_t kLargest = 1 << 24;
  return number > -kLargest && number < kLargest ? static_cast<std::int64_t>(number) : throw Unsupported{};
}

}  // namespace

Number LinearCases::add_variable(std::int64_t low, std::int64_t high) {
  constexpr std::size_t kMostVariables = 256;
  if (box_.size() == kMostVariables) throw Unsupported{};
  box_.emplace_back(small(low), small(high));
  terms_.push_back({0, std::vector<std::int64_t>(box_.size())});
  terms_.back().factors.back() = 1;
  return {std::ssize(terms_) - 1, true};
}

Number LinearCases::combined(Number a, std::int64_t factor, Number b) {
  const auto term_of = [&](Number n) { return n.is_term ? terms_[static_cast<std::size_t>(n.value)] : Term{n.value}; };
  Term sum = term_of(a);
  const Term added = term_of(b);
  sum.constant = small(sum.constant + ir::Wide{factor} * added.constant);
  sum.factors.resize(std::max(sum.factors.size(), added.factors.size()));
  for (std::size_t i = 0; i < added.factors.size(); ++i)
    sum.factors[i] = small(sum.factors[i] + ir::Wide{factor} * added.factors[i]);
  terms_.push_back(std::move(sum));
  return {std::ssize(terms_) - 1, true};
}

std::pair<std::int64_t, std::int64_t> LinearCases::range(Number term) {
  if (!term.is_term) return {term.value, term.value};
  const Term& linear = terms_[static_cast<std::size_t>(term.value)];
  std::pair bounds{linear.constant, linear.constant};
  for (std::size_t i = 0; i < linear.factors.size(); ++i) {
    bounds.first += std::min(linear.factors[i] * box_[i].first, linear.factors[i] * box_[i].second);
    bounds.second += std::max(linear.factors[i] * box_[i].first, linear.factors[i] * box_[i].second);
  }
  return bounds;
}

bool LinearCases::is_negative(Number number) {
  constexpr std::size_t kMostCases = 1 << 13;
  for (;;) {
    const auto [least, most] = range(number);
    if (most < 0 || least >= 0) return most < 0;
    if (++cases_ > kMostCases) throw Unsupported{};
    const std::vector<std::int64_t>& factors = terms_[static_cast<std::size_t>(number.value)].factors;
    std::size_t i = 0;
    while (factors[i] == 0 || box_[i].first == box_[i].second) ++i;
    // Where the sign changes, if this is the only variable.
    const std::int64_t steps = factors[i] > 0 ? (-least - 1) / factors[i] : most / -factors[i];
    const std::int64_t cut = std::min(box_[i].first + steps, box_[i].second - 1);
    other_cases_.push_back(box_);
    other_cases_.back()[i].first = cut + 1;
    box_[i].second = cut;
  }
}

std::int64_t LinearCases::settled(Number number) {
  for (;;) {
    const auto [least, most] = range(number);
    if (least == most) return least;
    is_negative(combined(number, -1, {least + 1}));
  }
}

Number LinearCases::apply(ir::Op op, Number a, Number b) {
  switch (op) {
    case ir::Op::Add: return combined(a, 1, b);
    case ir::Op::Subtract: return combined(a, -1, b);
    case ir::Op::Multiply: return a.is_term ? combined({0}, settled(b), a) : combined({0}, a.value, b);
    case ir::Op::Less: return {is_negative(combined(a, -1, b)) ? 1 : 0};
    case ir::Op::Equal: return {is_negative(combined(a, -1, b)) || is_negative(combined(b, -1, a)) ? 0 : 1};
    default: break;
  }
  const std::int64_t first = settled(a);
  const std::optional<ir::Wide> result = ir::computed_wide(op, first, settled(b));
  return result ? Number{small(*result)} : throw Unsupported{};
}

bool LinearCases::is_possible(std::span<const Number> conditions) {
  return std::ranges::none_of(conditions, [](Number condition) { return condition.is(0); });
}

void LinearCases::explore(const std::function<void()>& run) {
  const Box whole = box_;
  const std::size_t terms = terms_.size();
  std::vector<Box> outer = std::exchange(other_cases_, {whole});
  while (!other_cases_.empty()) {
    box_ = std::move(other_cases_.back());
    other_cases_.pop_back();
    run();
    terms_.resize(terms);
  }
  box_ = whole;
  other_cases_ = std::move(outer);
}

}  // namespace zermelo::symbolic
