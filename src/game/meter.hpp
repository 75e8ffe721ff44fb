#pragma once

#include <cstdint>

namespace zermelo {

/// Counts work in words of moves made, so that a way of solving can be given a share and no more. Unlike a clock, it
/// makes the same choices on every run.
class Meter {
 public:
  struct Spent {};

  void allow(std::uint64_t work) { left_ = work; }
  void allow_any() { left_ = UINT64_MAX; }
  std::uint64_t left() const { return left_; }
  void spend(std::uint64_t work) {
    const bool is_too_much = work > left_;
    left_ -= is_too_much ? left_ : work;
    if (is_too_much) throw Spent{};
  }

 private:
  std::uint64_t left_ = UINT64_MAX;
};

}  // namespace zermelo
