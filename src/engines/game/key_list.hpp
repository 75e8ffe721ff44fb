#pragma once

#include "base/buffer.hpp"
#include "base/workers.hpp"
#include "ir/keys/key.hpp"

namespace zermelo {

/// Keys by number. While they are all short, that takes nothing but the keys.
class KeyList {
 public:
  explicit KeyList(Budget& budget) : words_(budget), starts_(budget) {}

  std::size_t size() const { return starts_.empty() ? words_.size() : starts_.size(); }
  KeyView operator[](std::size_t index) const { return KeyView(&words_[start_of(index)]); }
  /// Those from `first` up to `end`, one after another.
  std::span<const Word> words(std::size_t first, std::size_t end) const {
    return {words_.data() + start_of(first), end == size() ? words_.end() : words_.data() + start_of(end)};
  }
  Budget& budget() const { return words_.budget(); }

  void push_back(KeyView key) {
    key.is_short() && starts_.empty() ? words_.push_back(key.head()) : push_with_start(key);
  }
  void append(const KeyList& other);
  void reserve(std::size_t count) { words_.reserve(count); }
  void clear() {
    words_.clear();
    starts_.clear();
  }

  void sort();
  /// In a sorted list, how many keys are less than `key`.
  std::size_t count_below(KeyView key) const;
  /// Of two sorted lists.
  static KeyList merged(const KeyList& a, const KeyList& b, Workers& workers);

 private:
  std::size_t start_of(std::size_t index) const { return starts_.empty() ? index : starts_[index]; }
  void push_with_start(KeyView key);

  Buffer<Word> words_;
  Buffer<std::uint64_t> starts_;
};

}  // namespace zermelo
