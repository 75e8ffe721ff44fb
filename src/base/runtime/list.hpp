#pragma once

#include "base/runtime/checked.hpp"

// Values in generated code. Ints, bools and outcomes are all i64, and text is a List of bytes. A sequence is anything
// with size() and []: List owns its elements, and the others are views that are cheap to copy.
namespace zr {

struct Slot {
  void* address;
};

}  // namespace zr

inline void* operator new(__SIZE_TYPE__ /*size*/, zr::Slot slot) { return slot.address; }

namespace zr {

template <class T>
concept Sequence = requires(const T& value) {
  value.size();
};
template <class T>
concept Scalar = !__is_class(T);
template <class T>
concept Contiguous = requires(const T& value) {
  value.data();
};

template <class T>
concept NonemptyTuple = requires(const T& value) {
  value.tail;
};

template <class T>
ZR_INLINE T&& moved(T& value) {
  return static_cast<T&&>(value);
}

/// Empties a variable, or a part of one, that is about to be assigned.
template <class T>
ZR_INLINE T moved_out(const T& place) {
  return moved(const_cast<T&>(place));
}

template <class T>
ZR_INLINE void swap(T& a, T& b) {
  T held = moved(a);
  a = moved(b);
  b = moved(held);
}

template <class... Members>
struct Tuple {};

template <class Head, class... Tail>
struct Tuple<Head, Tail...> {
  Head head;
  [[no_unique_address]] Tuple<Tail...> tail;
};

template <class To, class From>
To own(const From& from);

template <class T>
struct Span {
  const T* items;
  i64 count;

  constexpr i64 size() const { return count; }
  constexpr const T* data() const { return items; }
  constexpr const T& operator[](i64 index) const { return items[index]; }
};

/// A list that is written out. This and the next hold their items themselves: see codegen/native/short_lists.hpp.
template <class T, i64 N>
struct Few {
  using Element = T;
  T items[N];

  static constexpr i64 size() { return N; }
  const T* data() const { return items; }
  const T& operator[](i64 index) const { return items[index]; }
};

template <class T, i64 N>
struct AtMost {
  using Element = T;
  T items[N];
  i64 count = 0;

  i64 size() const { return count; }
  const T* data() const { return items; }
  const T& operator[](i64 index) const { return items[index]; }
  ZR_INLINE void append(const T& item) { items[count++] = item; }
};

/// Text of length 1.
struct Letter {
  char8_t byte;

  static constexpr i64 size() { return 1; }
  char8_t operator[](i64 /*index*/) const { return byte; }
};

/// Elements may be moved with memcpy: no value points into itself.
template <class T>
class List {
 public:
  using Element = T;

  List() = default;
  List(const List& other) { extend(other); }
  List(List&& other) noexcept : items_(other.items_), size_(other.size_), capacity_(other.capacity_) { other.forget(); }
  List& operator=(List other) noexcept {
    swap(items_, other.items_);
    swap(size_, other.size_);
    swap(capacity_, other.capacity_);
    return *this;
  }
  ~List() {
    clear();
    if (capacity_ != 0) host->release(items_, size_class(capacity_));
  }

  i64 size() const { return size_; }
  T* data() { return items_; }
  const T* data() const { return items_; }
  T& operator[](i64 index) { return items_[index]; }
  const T& operator[](i64 index) const { return items_[index]; }

  void clear() { truncate(0); }
  void truncate(i64 size) {
    if constexpr (!Scalar<T>) {
      for (i64 i = size; i < size_; ++i) items_[i].~T();
    }
    size_ = static_cast<u32>(size);
  }
  ZR_INLINE void reserve(i64 count) {
    if (static_cast<u64>(count) > capacity_) grow(static_cast<u64>(count));
  }
  ZR_INLINE void append(T value) {
    reserve(size() + 1);
    new (Slot{items_ + size_++}) T(moved(value));
  }
  /// `other` is not this list, or a view of it.
  template <class Other>
  void extend(const Other& other) {
    const i64 count = other.size();
    reserve(size() + count);
    T* out = items_ + size_;
    size_ += static_cast<u32>(count);
    if constexpr (Scalar<T> && Contiguous<Other>) {
      if (count > 2) {
        __builtin_memcpy(out, other.data(), static_cast<u64>(count) * sizeof(T));
        return;
      }
    }
    for (i64 i = 0; i < count; ++i) new (Slot{out + i}) T(own<T>(other[i]));
  }
  /// Grows to `size` elements, for a type of which zeroed memory is a value.
  void pad_with_zeros(i64 size) {
    if (size <= size_) return;
    reserve(size);
    __builtin_memset(static_cast<void*>(items_ + size_), 0, static_cast<u64>(size - size_) * sizeof(T));
    size_ = static_cast<u32>(size);
  }

  void insert(i64 index, T value) {
    reserve(size() + 1);
    shift(index, index + 1);
    new (Slot{items_ + index}) T(moved(value));
  }
  T take(i64 index) {
    T value = moved(items_[index]);
    shift(index + 1, index);
    return value;
  }

 private:
  static u32 size_class(u64 count) { return bit_width((count * sizeof(T) - 1) | 63); }

  void forget() {
    items_ = nullptr;
    size_ = capacity_ = 0;
  }

  void shift(i64 from, i64 to) {
    const auto count = static_cast<u64>(size() - from);
    if (count > 0) __builtin_memmove(static_cast<void*>(items_ + to), items_ + from, count * sizeof(T));
    size_ = static_cast<u32>(size() + to - from);
  }

  [[gnu::noinline]] void grow(u64 count) {
    check(count <= __INT32_MAX__, 0, Fault::TooLong);
    const u32 wanted = size_class(count);
    void* block = host->allocate(wanted);
    if (capacity_ != 0) {
      __builtin_memcpy(block, static_cast<void*>(items_), size_ * sizeof(T));
      host->release(items_, size_class(capacity_));
    }
    items_ = static_cast<T*>(block);
    const u64 room = (u64{1} << wanted) / sizeof(T);
    capacity_ = static_cast<u32>(room < __INT32_MAX__ ? room : __INT32_MAX__);
  }

  T* items_ = nullptr;
  u32 size_ = 0;
  u32 capacity_ = 0;
};

using Text = List<char8_t>;

template <class List, class Members>
void append_members(List& list, const Members& tuple) {
  if constexpr (NonemptyTuple<Members>) {
    list.append(own<typename List::Element>(tuple.head));
    append_members(list, tuple.tail);
  }
}

template <class Members, class S>
Members members_from(const S& sequence, i64 first) {
  if constexpr (NonemptyTuple<Members>) {
    return {own<decltype(Members::head)>(sequence[first]), members_from<decltype(Members::tail)>(sequence, first + 1)};
  } else {
    return {};
  }
}

template <class... Members>
constexpr i64 member_count(const Tuple<Members...>* /*tuple*/) {
  return sizeof...(Members);
}

/// A copy of any value or view, as the type that holds it.
template <class To, class From>
To own(const From& from) {
  if constexpr (__is_same(To, From) || Scalar<To>) {
    return static_cast<To>(from);
  } else if constexpr (Scalar<From>) {
    return To{};  // an element of a list that is always empty, so this is never reached
  } else if constexpr (Sequence<To>) {
    To list;
    if constexpr (Sequence<From>) list.extend(from);
    append_members(list, from);
    if constexpr (requires { from.fallback, list.fallback; })
      list.fallback = own<decltype(To::fallback)>(from.fallback);
    return list;
  } else if constexpr (Sequence<From>) {
    constexpr i64 kCount = member_count(static_cast<To*>(nullptr));
    check(from.size() == kCount, 0, Fault::Unpack, from.size(), kCount);
    return members_from<To>(from, 0);
  } else {
    return To{own<decltype(To::head)>(from.head), own<decltype(To::tail)>(from.tail)};
  }
}

/// `own`, without the copy when the type is already right.
template <class To, class From>
ZR_INLINE decltype(auto) as(const From& from) {
  if constexpr (__is_same(To, From)) {
    return from;
  } else {
    return own<To>(from);
  }
}

/// A view of a sequence whose items do not lie in order in memory.
template <class S>
struct Borrowed {
  const S* whole;

  i64 size() const { return whole->size(); }
  decltype(auto) operator[](i64 index) const { return (*whole)[index]; }
};

template <class T>
ZR_INLINE auto view(const T& value) {
  if constexpr (requires {
                  typename T::Element;
                  value.data();
                }) {
    return Span<typename T::Element>{value.data(), value.size()};
  } else if constexpr (requires { typename T::Element; }) {
    return Borrowed<T>{&value};
  } else {
    return value;
  }
}

template <class View>
struct Strided {
  View base;
  Progression chosen;

  i64 size() const { return static_cast<i64>(chosen.count); }
  decltype(auto) operator[](i64 index) const { return base[chosen[static_cast<u64>(index)]]; }
};

template <class S>
ZR_INLINE auto slice(const S& sequence, Bound from, Bound to, i64 step) {
  return Strided<decltype(view(sequence))>{view(sequence), slice_range(sequence.size(), from, to, step)};
}

template <class S>
ZR_INLINE auto slice(const S& sequence, Bound from, Bound to) {
  if constexpr (Contiguous<S>) {
    const Progression chosen = slice_range(sequence.size(), from, to, 1);
    return decltype(view(sequence)){sequence.data() + chosen.first, static_cast<i64>(chosen.count)};
  } else {
    return slice(sequence, from, to, 1);
  }
}

/// A slice whose bounds are known to be within the sequence.
template <class S>
ZR_INLINE auto window(const S& sequence, i64 first, i64 count) {
  return decltype(view(sequence)){sequence.data() + first, count};
}

template <class S>
ZR_INLINE auto reversed(const S& sequence) {
  return slice(sequence, {}, {}, -1);
}

template <class A, class B>
int compare(const A& a, const B& b);

/// Compares a tuple with the items of a sequence from `first` on.
template <class Members, class S>
int compare_members(const Members& tuple, const S& sequence, i64 first) {
  if constexpr (NonemptyTuple<Members>) {
    const int sign = first == sequence.size() ? 1 : compare(tuple.head, sequence[first]);
    return sign != 0 ? sign : compare_members(tuple.tail, sequence, first + 1);
  } else {
    return first == sequence.size() ? 0 : -1;
  }
}

/// Negative, zero or positive.
template <class A, class B>
int compare(const A& a, const B& b) {
  if constexpr (Scalar<A>) {
    return a < b ? -1 : a > b ? 1 : 0;
  } else if constexpr (Sequence<A> != Sequence<B>) {
    if constexpr (Sequence<B>) return compare_members(a, b, 0);
    if constexpr (Sequence<A>) return -compare_members(b, a, 0);
  } else if constexpr (Sequence<A>) {
    for (i64 i = 0; i < a.size() && i < b.size(); ++i) {
      if (const int sign = compare(a[i], b[i])) return sign;
    }
    return compare(a.size(), b.size());
  } else if constexpr (requires { a.head; }) {
    const int sign = compare(a.head, b.head);
    return sign != 0 ? sign : compare(a.tail, b.tail);
  } else {
    return 0;
  }
}

template <class A, class B>
ZR_INLINE bool less(const A& a, const B& b) {
  if constexpr (Scalar<A>) {
    return a < b;
  } else {
    return compare(a, b) < 0;
  }
}

template <class A, class B>
ZR_INLINE bool equal(const A& a, const B& b) {
  if constexpr (Scalar<A>) {
    return a == b;
  } else if constexpr (Sequence<A> && Sequence<B>) {
    return a.size() == b.size() && compare(a, b) == 0;
  } else {
    return compare(a, b) == 0;
  }
}

}  // namespace zr
