#pragma once

#include "base/runtime/sequences.hpp"

// Sets and dicts. Both are sequences: a set of its items, ascending, and a dict of its pairs, in the order of
// insertion.
namespace zr {

/// Equal for values that compare equal, in whatever form they are held.
template <class T>
ZR_INLINE u64 hashed(const T& value, u64 state = 1) {
  if constexpr (Scalar<T>) {
    const u128 product = static_cast<u128>(state + static_cast<u64>(value)) * 0x9E3779B97F4A7C15;
    return static_cast<u64>(product) ^ static_cast<u64>(product >> 64);
  } else if constexpr (Sequence<T>) {
    for (i64 i = 0; i < value.size(); ++i) state = hashed(value[i], state);
    return state;
  } else if constexpr (NonemptyTuple<T>) {
    return hashed(value.tail, hashed(value.head, state));
  } else {
    return state;
  }
}

/// The squares of a board, as numbers or as pairs, have a code from 0 to 63 that keeps their order.
template <class Item>
struct Squares {
  static constexpr bool kExist = false;
};

template <>
struct Squares<i64> {
  static constexpr bool kExist = true;
  /// 64 or more if it has none.
  ZR_INLINE static u64 code_of(i64 item) { return static_cast<u64>(item); }
  static constexpr i64 item_of(i64 code) { return code; }
};

template <>
struct Squares<Tuple<i64, i64>> {
  static constexpr bool kExist = true;
  ZR_INLINE static u64 code_of(const Tuple<i64, i64>& item) {
    return static_cast<u64>(item.head | item.tail.head) < 8 ? static_cast<u64>(8 * item.head + item.tail.head) : 64;
  }
  static constexpr Tuple<i64, i64> item_of(i64 code) { return {code / 8, {code % 8, {}}}; }
};

/// Each square by its code, for a set that holds only bits to refer to.
template <class Item>
struct EverySquare {
  Item at[64]{};

  constexpr EverySquare() {
    for (i64 code = 0; code < 64; ++code) at[code] = Squares<Item>::item_of(code);
  }
};
template <class Item>
inline constexpr EverySquare<Item> kEverySquare;

/// The place of the set bit that has `rank` others below it.
ZR_INLINE u32 place_of_bit(u64 bits, i64 rank) {
#ifdef __BMI2__
  return static_cast<u32>(__builtin_ctzll(__builtin_ia32_pdep_di(u64{1} << rank, bits)));
#else
  for (; rank > 0; --rank) bits &= bits - 1;
  return static_cast<u32>(__builtin_ctzll(bits));
#endif
}

/// A set is one word for as long as it has held only squares.
///
/// Otherwise a few entries are kept in order and searched. More get a hash index; then they are only ever added at the
/// end or marked as gone, and their order is worked out when it is wanted. Reading never moves an entry.
template <class Entry, bool IsDict>
class Keyed {
 public:
  using Element = Entry;

  Keyed() = default;
  Keyed(const Keyed& other) { extend(other); }
  Keyed(Keyed&&) noexcept = default;
  Keyed& operator=(Keyed&&) noexcept = default;
  Keyed& operator=(const Keyed& other) { return *this = Keyed(other); }
  ~Keyed() = default;

  ZR_INLINE i64 size() const { return is_a_word() ? __builtin_popcountll(word_) : entries_.size() - gone_count_; }
  ZR_INLINE const Entry& operator[](i64 index) const {
    if constexpr (kMayBeAWord) {
      if (is_a_word()) return kEverySquare<Entry>.at[place_of_bit(word_, index)];
    }
    return entries_[is_in_order_ ? index : place_of_item(index)];
  }
  Entry& operator[](i64 index) requires IsDict { return entries_[is_in_order_ ? index : place_of_item(index)]; }
  void reserve(i64 count) {
    if (!is_a_word()) entries_.reserve(count);
  }

  ZR_INLINE bool is_a_word() const { return kMayBeAWord && entries_.size() == 0; }
  /// If it is one.
  ZR_INLINE u64 word() const { return word_; }
  ZR_INLINE static Keyed of_word(u64 word) {
    Keyed set;
    set.word_ = word;
    return set;
  }

  /// Null if the key is not there.
  template <class Key>
  ZR_INLINE const Entry* find(const Key& key) const {
    if constexpr (kMayBeAWord) {
      if (is_a_word()) {
        const u64 code = code_in_word(key);
        return code < 64 && (word_ >> code & 1) != 0 ? &kEverySquare<Entry>.at[code] : nullptr;
      }
    }
    if (slots_.size() == 0) {
      for (i64 i = 0; i < entries_.size(); ++i) {
        if (equal(key_of(entries_[i]), key)) return &entries_[i];
      }
      return nullptr;
    }
    for (u64 at = hashed(key); slots_[wrapped(at)] != 0; ++at) {
      const i64 place = slots_[wrapped(at)] - 1;
      if (equal(key_of(entries_[place]), key) && (gone_count_ == 0 || is_gone_[place] == 0)) return &entries_[place];
    }
    return nullptr;
  }

  /// In a dict, replaces the pair that has the same key.
  ZR_INLINE void append(Entry entry) {
    if constexpr (kMayBeAWord) {
      if (const u64 code = Squares<Entry>::code_of(entry); code < 64 && is_a_word()) {
        word_ |= u64{1} << code;
        return;
      }
    }
    append_entry(moved(entry));
  }
  template <class Other>
  void extend(const Other& other) {
    if constexpr (kMayBeAWord && __is_same(Other, Keyed)) {
      if (is_a_word() && other.is_a_word()) {
        word_ |= other.word_;
        return;
      }
    }
    reserve(entries_.size() + other.size());
    for (i64 i = 0; i < other.size(); ++i) append(own<Entry>(other[i]));
  }

  template <class Key>
  void discard(const Key& key) {
    const Entry* entry = find(key);
    if (entry == nullptr) return;
    if constexpr (kMayBeAWord) {
      if (is_a_word()) {
        word_ ^= u64{1} << Squares<Entry>::code_of(*entry);
        return;
      }
    }
    if (slots_.size() == 0) {
      entries_.take(entry - entries_.data());
      return;
    }
    is_gone_[entry - entries_.data()] = 1;
    is_in_order_ = false;
    if (++gone_count_ > size()) rebuild();
  }

 protected:
  /// Its key is not there yet.
  void add(Entry entry) {
    i64 place = entries_.size();
    if (slots_.size() == 0) {
      while (!IsDict && place > 0 && less(key_of(entry), key_of(entries_[place - 1]))) --place;
      entries_.insert(place, moved(entry));
      return entries_.size() > (IsDict ? 8 : 16) ? rebuild() : void();
    }
    is_in_order_ = is_in_order_ && (IsDict || place == 0 || less(key_of(entries_[place - 1]), key_of(entry)));
    entries_.append(moved(entry));
    is_gone_.append(0);
    2 * entries_.size() > slots_.size() ? rebuild() : link(place);
  }

 private:
  static constexpr bool kMayBeAWord = !IsDict && Squares<Entry>::kExist;

  /// A key may be held in another form, as a list is that stands for a pair.
  template <class Key>
  ZR_INLINE u64 code_in_word(const Key& key) const {
    if constexpr (__is_same(Key, Entry)) {
      return Squares<Entry>::code_of(key);
    } else {
      u64 rest = word_;
      while (rest != 0 && !equal(kEverySquare<Entry>.at[__builtin_ctzll(rest)], key)) rest &= rest - 1;
      return rest == 0 ? 64 : static_cast<u64>(__builtin_ctzll(rest));
    }
  }

  void append_entry(Entry entry) {
    if constexpr (kMayBeAWord) {
      for (; word_ != 0; word_ &= word_ - 1) add(kEverySquare<Entry>.at[__builtin_ctzll(word_)]);
      if (is_a_word()) return add(entry);
    }
    const Entry* known = find(key_of(entry));
    if (known == nullptr) {
      add(moved(entry));
      return;
    }
    if constexpr (IsDict) const_cast<Entry*>(known)->tail = moved(entry.tail);
  }

  ZR_INLINE static const auto& key_of(const Entry& entry) {
    if constexpr (IsDict) return entry.head;
    if constexpr (!IsDict) return entry;
  }
  ZR_INLINE i64 wrapped(u64 at) const { return static_cast<i64>(at) & (slots_.size() - 1); }

  void link(i64 place) {
    u64 at = hashed(key_of(entries_[place]));
    while (slots_[wrapped(at)] != 0 && (gone_count_ == 0 || is_gone_[slots_[wrapped(at)] - 1] == 0)) ++at;
    slots_[wrapped(at)] = static_cast<u32>(place + 1);
  }

  /// Closes the gaps, and makes the index anew.
  [[gnu::noinline]] void rebuild() {
    for (i64 i = 0, kept = 0; gone_count_ > 0 && i < entries_.size(); ++i) {
      if (is_gone_[i] == 0) swap(entries_[kept++], entries_[i]);
    }
    entries_.truncate(entries_.size() - gone_count_);
    is_in_order_ = is_in_order_ || IsDict;
    gone_count_ = listed_ = skipped_ = 0;
    order_.clear();
    is_gone_.clear();
    is_gone_.pad_with_zeros(size());
    slots_.clear();
    slots_.pad_with_zeros(i64{2} << bit_width(static_cast<u64>(size()) | 15));
    for (i64 place = 0; place < size(); ++place) link(place);
  }

  /// The first and the last item are found without listing them all again, which keeps `pop` quick.
  [[gnu::noinline]] i64 place_of_item(i64 index) const {
    const bool is_at_an_end = index == 0 || index == size() - 1;
    if (listed_ < entries_.size() || (!is_at_an_end && order_.size() - skipped_ != size())) list_order();
    while (is_gone_[order_[skipped_]] != 0) ++skipped_;
    while (is_gone_[order_[order_.size() - 1]] != 0) order_.truncate(order_.size() - 1);
    return order_[index == size() - 1 ? order_.size() - 1 : skipped_ + index];
  }

  void list_order() const {
    while (listed_ < entries_.size()) order_.append(listed_++);
    List<Span<Entry>> present;  // a span of one entry compares as that entry does
    for (i64 i = skipped_; i < order_.size(); ++i) {
      if (is_gone_[order_[i]] == 0) present.append({&entries_[order_[i]], 1});
    }
    if constexpr (!IsDict) sort(present);
    order_.truncate(skipped_ = 0);
    for (i64 i = 0; i < present.size(); ++i) order_.append(static_cast<u32>(present[i].items - entries_.data()));
  }

  List<Entry> entries_;
  List<u32> slots_;  // each is 0, or one more than a place in `entries_`
  List<u8> is_gone_;
  mutable List<u32> order_;  // from `skipped_` on: those of the first `listed_` places that were not gone then
  mutable u32 listed_ = 0;
  mutable u32 skipped_ = 0;
  u64 word_ = 0;
  u32 gone_count_ = 0;
  bool is_in_order_ = true;
};

template <class T>
using Set = Keyed<T, false>;

template <class Key, class Value>
struct Dict : Keyed<Tuple<Key, Value>, true> {
  template <class Given>
  ZR_INLINE const Value& at(const Given& key, u32 site) const {
    const auto* pair = this->find(key);
    if constexpr (Scalar<Given>) check(pair != nullptr, site, Fault::MissingNumber, key);
    check(pair != nullptr, site, Fault::MissingKey);
    return pair->tail.head;
  }
  template <class Given>
  ZR_INLINE Value& at(const Given& key, u32 site) {
    return const_cast<Value&>(static_cast<const Dict&>(*this).at(key, site));
  }
  template <class Given>
  ZR_INLINE const Value& at_or_fallback(const Given& key) const {
    const auto* pair = this->find(key);
    return pair != nullptr ? pair->tail.head : fallback;
  }
  template <class Given, class Start>
  ZR_INLINE void ensure(const Given& key, const Start& start) {
    if (this->find(key) == nullptr) this->add({own<Key>(key), {own<Value>(start), {}}});
  }
  void sort_by_key() {
    auto pairs = own<List<Tuple<Key, Value>>>(*this);
    sort(pairs);
    *this = own<Dict>(pairs);
  }

  Value fallback{};  // of a defaultdict
};

template <class Result, class Value>
Result with_fallback(const Value& value) {
  Result dict;
  dict.fallback = own<decltype(Result::fallback)>(value);
  return dict;
}

template <class View>
struct Keys {
  View pairs;

  i64 size() const { return pairs.size(); }
  decltype(auto) operator[](i64 index) const { return (pairs[index].head); }
};

template <class S>
ZR_INLINE auto keys(const S& dict) {
  return Keys<decltype(view(dict))>{view(dict)};
}

/// Any sequence without a `find` of its own ascends: a set that is a constant, say.
template <class S, class Key>
ZR_INLINE bool has_key(const S& keyed, const Key& key) {
  if constexpr (requires { keyed.find(key); }) {
    return static_cast<bool>(keyed.find(key));
  } else {
    i64 first = 0;
    for (i64 count = keyed.size(); count > 0; count /= 2) {
      if (less(keyed[first + count / 2], key)) first += count - count / 2;
    }
    return first < keyed.size() && equal(keyed[first], key);
  }
}

template <class Result, class A, class B>
void add_those(Result& result, const A& items, const B& other, bool are_in_other) {
  for (i64 i = 0; i < items.size(); ++i) {
    if (has_key(other, items[i]) == are_in_other) result.append(own<typename Result::Element>(items[i]));
  }
}

/// `Sign` is one of | & - ^.
template <class Result, char Sign, class A, class B>
Result combine(const A& a, const B& b) {
  if constexpr (__is_same(A, Result) && __is_same(B, Result) && requires { a.is_a_word(); }) {
    if (a.is_a_word() && b.is_a_word()) {
      const u64 both = a.word() & b.word();
      return Result::of_word(Sign == '&'   ? both
                             : Sign == '-' ? a.word() ^ both
                             : Sign == '|' ? a.word() | b.word()
                                           : a.word() ^ b.word());
    }
  }
  Result result;
  if constexpr (Sign == '|') result.extend(a);
  if constexpr (Sign == '&') a.size() < b.size() ? add_those(result, a, b, true) : add_those(result, b, a, true);
  if constexpr (Sign == '-' || Sign == '^') add_those(result, a, b, false);
  if constexpr (Sign == '|' || Sign == '^') add_those(result, b, a, false);
  return result;
}

}  // namespace zr
