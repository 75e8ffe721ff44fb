#pragma once

#include <algorithm>
#include <cstdint>

#include "base/budget.hpp"

namespace zermelo {

/// Counts work in words of moves made, so that a way of solving can be given a share and no more. Unlike a clock, it
/// makes the same choices on every run.
class Meter {
 public:
  struct Spent {};

  Meter() = default;
  /// The work also counts towards a trial of this budget's.
  explicit Meter(Budget& budget) : budget_(&budget) {}

  void allow(std::uint64_t work) { left_ = work; }
  void allow_any() { left_ = UINT64_MAX; }
  std::uint64_t left() const { return budget_ == nullptr ? left_ : std::min(left_, budget_->work_left()); }
  std::uint64_t total() const { return total_; }
  void spend(std::uint64_t work) {
    total_ += work;
    if (budget_ != nullptr) budget_->spend(work);
    const bool is_too_much = work > left_;
    left_ -= is_too_much ? left_ : work;
    if (is_too_much) throw Spent{};
  }

 private:
  Budget* budget_ = nullptr;
  std::uint64_t left_ = UINT64_MAX;
  std::uint64_t total_ = 0;
};

}  // namespace zermelo
