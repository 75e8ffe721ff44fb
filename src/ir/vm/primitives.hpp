#pragma once

#include <algorithm>

#include "base/runtime/grids.hpp"
#include "base/runtime/primitives.hpp"
#include "base/runtime/text.hpp"
#include "ir/vm/bytecode.hpp"
#include "ir/vm/collections.hpp"

// Runs a primitive from its row in ir/op.hpp. The row's signature says how the runtime's function takes each value.
namespace zermelo::vm {

template <std::size_t Size>
struct SignatureText {
  constexpr SignatureText(const char (&given)[Size]) { std::copy_n(given, Size, letters); }
  constexpr ir::Signature signature() const { return {{letters, Size - 1}}; }

  char letters[Size]{};
};

template <char Letter>
decltype(auto) argument(const Value& value) {
  if constexpr (Letter == 'i') return value.number;
  if constexpr (Letter == 's') return Numbers<char8_t>{&value};
  if constexpr (Letter == 'n') return Numbers<i64>{&value};
  if constexpr (Letter == 'N') return zr::own<zr::List<i64>>(Numbers<i64>{&value});
  if constexpr (Letter == 'l') return items_of(value);
  if constexpr (Letter == 'L') return to_read<List>(value);
  if constexpr (Letter == 'g') return Rows{items_of(value)};
  if constexpr (Letter == 't') return Texts{items_of(value)};
  if constexpr (Letter == 'v') return value;
  if constexpr (Letter == 'r')
    return zr::Progression{item_of(value, 0).number, item_of(value, 1).number,
                           static_cast<u64>(item_of(value, 2).number)};
}

/// Takes arguments as the signature goes from its letter `At` on, and then calls the function.
template <SignatureText Text, bool TakesSite, std::size_t At, class Function, class... Taken>
ZR_INLINE Value called(Function function, Arguments given, u32 count, u32 site, Taken&&... taken) {
  constexpr char kLetter = Text.letters[At];
  if constexpr (kLetter == '|' || kLetter == '-') {
    if constexpr (kLetter == '|') {
      if (count > sizeof...(taken))
        return called<Text, TakesSite, At + 1>(function, given, count, site, std::forward<Taken>(taken)...);
    }
    if constexpr (TakesSite) return value_from(function(std::forward<Taken>(taken)..., site));
    if constexpr (!TakesSite) return value_from(function(std::forward<Taken>(taken)...));
  } else {
    return called<Text, TakesSite, At + 1>(function, given, count, site, std::forward<Taken>(taken)...,
                                           argument<kLetter>(given[sizeof...(taken)]));
  }
}

/// Returns about how many items it went through.
template <SignatureText Text, bool TakesSite, class Function>
[[gnu::noinline]] i64 run_on_collections(Function function, const Instruction& step, Value* frame, const u32* lists) {
  const u32 two[] = {step.b, step.c};
  const Arguments given{frame, Text.signature().most() <= 2 ? two : lists + step.b};
  const i64 size = size_of(given[0]);
  frame[step.a] = called<Text, TakesSite, 0>(function, given, step.c, step.d);
  return size + size_of(frame[step.a]);
}

template <SignatureText Text, bool TakesSite, class Function>
ZR_INLINE i64 run_primitive(Function function, const Instruction& step, Value* frame, const u32* lists) {
  constexpr ir::Signature kSignature = Text.signature();
  if constexpr (kSignature.most() <= 2 && kSignature.letters.find_first_not_of("ivb-") == std::string_view::npos) {
    const u32 two[] = {step.b, step.c};
    frame[step.a].number = called<Text, TakesSite, 0>(function, {frame, two}, 2, step.d).number;
    return 0;
  } else {
    return run_on_collections<Text, TakesSite>(function, step, frame, lists);
  }
}

}  // namespace zermelo::vm
