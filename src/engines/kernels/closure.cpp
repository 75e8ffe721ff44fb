#include "engines/kernels/closure.hpp"

#include <algorithm>

namespace zermelo::kernel {
namespace {

constexpr std::int64_t kUnbounded = std::int64_t{1} << 40;

std::int64_t saturated(zr::i128 value) {
  return static_cast<std::int64_t>(std::clamp<zr::i128>(value, -kUnbounded, kUnbounded));
}

zr::i128 floor_of(zr::i128 value, zr::i128 divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

}  // namespace

bool Box::holds(const Point& point) const {
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (point[i] < low[i] || point[i] > high[i]) return false;
  }
  return true;
}

Box Box::operator|(const Box& other) const {
  Box both = *this;
  for (std::size_t i = 0; i < low.size(); ++i) {
    both.low[i] = std::min(low[i], other.low[i]);
    both.high[i] = std::max(high[i], other.high[i]);
  }
  return both;
}

Closure::Closure(const analysis::Reach& reach, std::vector<std::optional<std::int64_t>> constants)
    : reach_(reach), fields_(reach.highest.size()), constants_(std::move(constants)), limits_{} {
  std::fill_n(limits_.low.begin(), fields_, -kUnbounded);
  std::fill_n(limits_.high.begin(), fields_, kUnbounded);
  for (const analysis::Form& invariant : reach.invariants) {
    const std::optional<zr::i128> constant = greatest(invariant, Box{});
    is_possible_ = is_possible_ && constant;
    zr::Plane plane{{}, saturated(constant.value_or(0))};
    std::vector<std::size_t> fields;
    for (const auto& [index, factor] : invariant.terms) {
      if (index >= fields_) continue;
      plane.factors[index] = factor;
      fields.push_back(index);
    }
    if (fields.empty()) is_possible_ = is_possible_ && plane.constant >= 0;
    if (fields.size() > 1) constraints_.push_back(plane);
    if (fields.size() != 1) continue;
    const std::size_t i = fields[0];
    const std::int64_t end = saturated(floor_of(constant.value_or(0), std::abs(plane.factors[i])));
    if (plane.factors[i] > 0) limits_.low[i] = std::max(limits_.low[i], -end);
    if (plane.factors[i] < 0) limits_.high[i] = std::min(limits_.high[i], end);
  }
}

bool Closure::admits(const Point& point) const {
  const auto is_met = [&](const zr::Plane& plane) {
    zr::i128 slack = plane.constant;
    for (std::size_t i = 0; i < fields_; ++i) slack += static_cast<zr::i128>(plane.factors[i]) * point[i];
    return slack >= 0;
  };
  return is_possible_ && limits_.holds(point) && std::ranges::all_of(constraints_, is_met);
}

std::optional<zr::i128> Closure::greatest(const analysis::Form& form, const Box& box) const {
  zr::i128 sum = form.constant;
  for (const auto& [index, factor] : form.terms) {
    const std::optional<std::int64_t> value = index >= fields_ ? constants_[index - fields_]
                                              : factor > 0     ? box.high[index]
                                                               : box.low[index];
    if (!value || __builtin_add_overflow(sum, static_cast<zr::i128>(factor) * *value, &sum)) return std::nullopt;
  }
  return floor_of(sum, form.divisor);
}

std::int64_t Closure::greatest(const analysis::Cases& cases, const Box& box) const {
  std::int64_t most = -kUnbounded;
  for (const std::vector<analysis::Form>& forms : cases) {
    std::int64_t least = kUnbounded;
    for (const analysis::Form& form : forms)
      least = std::min(least, saturated(greatest(form, box).value_or(kUnbounded)));
    most = std::max(most, least);
  }
  return most;
}

/// `start`, and all that one move can reach from `box`.
Box Closure::step(const Box& start, const Box& box) const {
  Box next = start;
  for (std::size_t i = 0; i < fields_; ++i) {
    next.low[i] = std::max(limits_.low[i], std::min(start.low[i], -greatest(reach_.lowest[i], box)));
    next.high[i] = std::min(limits_.high[i], std::max(start.high[i], greatest(reach_.highest[i], box)));
  }
  return next;
}

/// Abstract interpretation over intervals: a few exact steps, then widening, then narrowing.
std::optional<Box> Closure::around(const Box& start) const {
  const std::size_t exact_steps = fields_ + 1;
  Box box = step(start, start);
  for (std::size_t round = 0;; ++round) {
    Box next = box | step(start, box);
    if (next == box) break;
    for (std::size_t i = 0; i < fields_ && round >= exact_steps; ++i) {
      if (next.low[i] < box.low[i]) next.low[i] = limits_.low[i];
      if (next.high[i] > box.high[i]) next.high[i] = limits_.high[i];
    }
    box = next;
  }
  for (std::size_t round = 0; round < exact_steps; ++round) box = step(start, box);
  const bool fits = std::ranges::min(box.low) >= INT32_MIN && std::ranges::max(box.high) <= INT32_MAX;
  return fits && (box | step(start, box)) == box ? std::optional(box) : std::nullopt;
}

}  // namespace zermelo::kernel
