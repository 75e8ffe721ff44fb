#pragma once

#include <cstring>

#include "base/buffer.hpp"

namespace zermelo::heaps {

/// Nim-values by heap: two bytes each, or four once one of them needs that.
class Values {
 public:
  using Narrow = std::uint16_t;
  using Wide = std::uint32_t;

  explicit Values(Budget& budget) : block_(budget) {}

  std::uint64_t size() const { return size_; }
  bool is_wide() const { return is_wide_; }
  std::size_t width() const { return is_wide_ ? sizeof(Wide) : sizeof(Narrow); }
  Wide operator[](std::uint64_t heap) const { return is_wide_ ? data<Wide>()[heap] : data<Narrow>()[heap]; }
  template <class T>
  T* data() const {
    return static_cast<T*>(block_.data());
  }
  /// Calls `work` with a pointer to the values, of their own type.
  template <class Work>
  auto visit(Work work) const {
    return is_wide_ ? work(data<Wide>()) : work(data<Narrow>());
  }

  void reserve(std::uint64_t count) {
    if (count > block_.budget().memory_limit() / width()) throw block_.budget().out_of_memory();
    block_.grow(count * width());
  }
  /// Within what is reserved.
  void set_size(std::uint64_t count) { size_ = count; }
  void push_back(Wide value) {
    if (value != static_cast<Narrow>(value)) widen();
    reserve(size_ + 1);
    visit([&]<class T>(T* values) { values[size_++] = static_cast<T>(value); });
  }
  void widen() {
    if (is_wide_) return;
    block_.grow(size_ * sizeof(Wide));
    is_wide_ = true;
    for (std::uint64_t heap = size_; heap-- > 0;) {
      Narrow narrow = 0;
      std::memcpy(&narrow, data<char>() + heap * sizeof narrow, sizeof narrow);
      data<Wide>()[heap] = narrow;
    }
  }

 private:
  Block block_;
  std::uint64_t size_ = 0;
  bool is_wide_ = false;
};

}  // namespace zermelo::heaps
