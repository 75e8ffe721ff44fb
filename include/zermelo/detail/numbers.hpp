#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <vector>

// A position as a list of numbers, and back. Nothing in zermelo::detail is for users.
namespace zermelo::detail {

using Numbers = std::vector<std::int64_t>;

template <class T>
concept Whole = (std::is_integral_v<T> || std::is_enum_v<T>)&&sizeof(T) <= sizeof(std::int64_t);

template <class T>
concept TupleLike = requires {
  std::tuple_size<T>::value;
};

template <class T>
concept Growable = std::ranges::sized_range<T> && requires(T items, typename T::value_type item) {
  items.insert(items.end(), item);
};

/// Its bytes are its value: it has no padding and no floating-point member.
template <class T>
concept PlainStruct = std::is_class_v<T> && std::is_aggregate_v<T> && std::has_unique_object_representations_v<T>;

template <class T>
using Unit = std::conditional_t<
    alignof(T) == 1, std::int8_t,
    std::conditional_t<alignof(T) == 2, std::int16_t, std::conditional_t<alignof(T) == 4, std::int32_t, std::int64_t>>>;

template <class T>
using Units = std::array<Unit<T>, sizeof(T) / sizeof(Unit<T>)>;

template <class T>
constexpr bool is_packable() {
  if constexpr (TupleLike<T>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (is_packable<std::tuple_element_t<I, T>>() && ...);
    }
    (std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (Growable<T>) {
    return is_packable<typename T::value_type>() && !requires {
      typename T::hasher;
    };  // that would have no fixed order
  } else {
    return (Whole<T> || PlainStruct<T>)&&!std::is_const_v<T>;
  }
}

template <class T>
void pack(const T& value, Numbers& out) {
  if constexpr (Whole<T>) {
    out.push_back(static_cast<std::int64_t>(value));
  } else if constexpr (TupleLike<T>) {
    std::apply([&](const auto&... members) { (pack(members, out), ...); }, value);
  } else if constexpr (Growable<T>) {
    out.push_back(static_cast<std::int64_t>(value.size()));
    for (const auto& item : value) pack<typename T::value_type>(item, out);
  } else {
    pack(std::bit_cast<Units<T>>(value), out);
  }
}

template <class T>
T unpack(const std::int64_t*& at) {
  T value{};
  if constexpr (Whole<T>) {
    value = static_cast<T>(*at++);
  } else if constexpr (TupleLike<T>) {
    std::apply([&]<class... Members>(Members&... members) { ((members = unpack<Members>(at)), ...); }, value);
  } else if constexpr (Growable<T>) {
    for (std::int64_t left = *at++; left > 0; --left) value.insert(value.end(), unpack<typename T::value_type>(at));
  } else {
    return std::bit_cast<T>(unpack<Units<T>>(at));
  }
  return value;
}

}  // namespace zermelo::detail
