#pragma once

#include "base/runtime/list.hpp"

// Values on their way to and from the program.
namespace zr {

template <class T>
void flatten(List<i64>& wire, const T& value) {
  if constexpr (Scalar<T>) {
    wire.append(value);
  } else if constexpr (Sequence<T>) {
    wire.append(value.size());
    if constexpr (__is_same(decltype(view(value[0])), char8_t)) {
      const i64 start = wire.size();
      wire.pad_with_zeros(start + (value.size() + 7) / 8);
      auto* bytes = reinterpret_cast<u8*>(wire.data() + start);
      for (i64 i = 0; i < value.size(); ++i) bytes[i] = value[i];
    } else {
      for (i64 i = 0; i < value.size(); ++i) flatten(wire, value[i]);
    }
  } else if constexpr (requires { value.head; }) {
    flatten(wire, value.head);
    flatten(wire, value.tail);
  }
}

template <class T>
T receive(const i64*& wire) {
  T value{};
  if constexpr (Scalar<T>) {
    value = static_cast<T>(*wire++);
  } else if constexpr (__is_same(T, Text)) {
    const i64 size = *wire++;
    value.extend(Span<u8>{reinterpret_cast<const u8*>(wire), size});
    wire += (size + 7) / 8;
  } else if constexpr (Sequence<T>) {
    value.reserve(*wire);
    for (i64 count = *wire++; count > 0; --count) value.append(receive<typename T::Element>(wire));
  } else if constexpr (requires { value.head; }) {
    value.head = receive<decltype(value.head)>(wire);
    value.tail = receive<decltype(value.tail)>(wire);
  }
  return value;
}

template <class Result, class... Values>
Result exchange(u32 site, const Values&... values) {
  List<i64> wire;
  (flatten(wire, values), ...);
  const i64* reply = host->exchange(site, wire.data());
  return receive<Result>(reply);
}

/// Takes views by value, so that the hot code around it can keep them in registers.
template <class... Views>
ZR_COLD void report(u32 site, Views... values) {
  if constexpr ((Scalar<Views> && ...)) {
    const i64 wire[] = {values..., 0};
    host->exchange(site, wire);
  } else {
    exchange<Tuple<>>(site, values...);
  }
}

/// The program words the error from the value, and throws it.
template <class View>
[[noreturn]] ZR_COLD void refuse(u32 site, View value) {
  report(site, value);
  __builtin_unreachable();
}

}  // namespace zr
