#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "base/budget.hpp"

namespace zermelo {

/// Memory that is charged to a budget and starts as zeros. A large block grows in place, without a copy.
class Block {
 public:
  explicit Block(Budget& budget) : budget_(&budget) {}
  Block(Block&& other) noexcept
      : budget_(other.budget_), data_(std::exchange(other.data_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  Block& operator=(Block other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Block();

  /// Makes room for at least `bytes`, with some to spare if the block is already in use.
  void grow(std::size_t bytes);

  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }
  Budget& budget() const { return *budget_; }

 private:
  Budget* budget_;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

/// A vector of plain values in a Block. Everything that grows with a game is one, which is how --memory holds.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// Holds `count` zeros.
  explicit Buffer(Budget& budget, std::size_t count = 0) : block_(budget) { resize(count); }
  Buffer(Buffer&& other) noexcept : block_(std::move(other.block_)), size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    block_ = std::move(other.block_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  T* data() const { return static_cast<T*>(block_.data()); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  T& operator[](std::size_t index) const { return data()[index]; }
  T& back() const { return data()[size_ - 1]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t capacity() const { return block_.bytes() / sizeof(T); }
  Budget& budget() const { return block_.budget(); }

  void reserve(std::size_t count) {
    if (count <= capacity()) return;
    if (count > budget().memory_limit() / sizeof(T)) throw budget().out_of_memory();
    block_.grow(count * sizeof(T));
  }
  /// New elements are zero unless the buffer has been longer before.
  void resize(std::size_t count) {
    reserve(count);
    size_ = count;
  }
  /// Within the capacity.
  void set_size(std::size_t count) noexcept { size_ = count; }
  void push_back(T value) {
    reserve(size_ + 1);
    data()[size_++] = value;
  }
  void append(std::span<const T> values) {
    reserve(size_ + values.size());
    std::ranges::copy(values, end());
    size_ += values.size();
  }
  void pop_back() { --size_; }
  void clear() { size_ = 0; }
  /// Gives the memory back.
  void release() { *this = Buffer(budget()); }

 private:
  Block block_;
  std::size_t size_ = 0;
};

}  // namespace zermelo
