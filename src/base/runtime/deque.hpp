#pragma once

#include "base/runtime/list.hpp"

namespace zr {

/// A list with room before its first item, so that both ends change in constant time.
template <class T>
class Deque {
 public:
  using Element = T;

  i64 size() const { return items_.size() - first_; }
  T* data() { return items_.data() + first_; }
  const T* data() const { return items_.data() + first_; }
  T& operator[](i64 index) { return data()[index]; }
  const T& operator[](i64 index) const { return data()[index]; }

  void reserve(i64 count) { items_.reserve(first_ + count); }
  void append(T value) { items_.append(moved(value)); }
  template <class Other>
  void extend(const Other& other) {
    items_.extend(other);
  }
  void insert(i64 index, T value) {
    if (index > 0) return items_.insert(first_ + index, moved(value));
    if (first_ == 0) leave_room(size() / 2 + 4);
    items_[--first_] = moved(value);
  }
  T take(i64 index) {
    if (index > 0) return items_.take(first_ + index);
    T value = moved(items_[first_++]);
    if (first_ > 2 * size() + 64) leave_room(0);
    return value;
  }

 private:
  void leave_room(i64 room) {
    List<T> fresh;
    fresh.reserve(room + size());
    while (fresh.size() < room) fresh.append({});
    for (i64 i = 0; i < size(); ++i) fresh.append(moved(data()[i]));
    items_ = moved(fresh);
    first_ = room;
  }

  List<T> items_;
  i64 first_ = 0;
};

}  // namespace zr
