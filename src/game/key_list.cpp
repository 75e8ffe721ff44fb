#include "game/key_list.hpp"

#include <hwy/contrib/sort/vqsort.h>

namespace zermelo {

void KeyList::push_with_start(KeyView key) {
  starts_.reserve(size() + 1);
  words_.reserve(words_.size() + key.size());
  for (std::size_t i = starts_.empty() ? 0 : words_.size(); i < words_.size(); ++i) starts_.push_back(i);
  starts_.push_back(words_.size());
  words_.append(key.words());
}

void KeyList::append(const KeyList& other) {
  if (starts_.empty() && other.starts_.empty()) return words_.append(other.words(0, other.size()));
  for (std::size_t i = 0; i < other.size(); ++i) push_back(other[i]);
}

void KeyList::sort() {
  if (starts_.empty())
    return words_.size() < 256 ? std::sort(words_.begin(), words_.end())
                               : hwy::Sorter()(words_.data(), words_.size(), hwy::SortAscending());
  KeyList sorted(budget());
  sorted.words_.reserve(words_.size());
  sorted.starts_.reserve(starts_.size());
  std::ranges::sort(starts_,
                    [&](std::uint64_t a, std::uint64_t b) { return KeyView(&words_[a]) < KeyView(&words_[b]); });
  sorted.append(*this);
  *this = std::move(sorted);
}

std::size_t KeyList::count_below(KeyView key) const {
  if (!starts_.empty()) {
    return static_cast<std::size_t>(
        std::ranges::partition_point(starts_, [&](std::uint64_t start) { return KeyView(&words_[start]) < key; }) -
        starts_.begin());
  }
  if (words_.empty()) return 0;
  const Word* low = words_.data();
  for (std::size_t count = words_.size(); count > 1; count -= count / 2)
    low += low[count / 2] < key.head() ? count / 2 : 0;
  return static_cast<std::size_t>(low - words_.data()) + (*low < key.head() ? 1 : 0);
}

KeyList KeyList::merged(const KeyList& a, const KeyList& b) {
  KeyList all(a.budget());
  all.reserve(a.words_.size() + b.words_.size());
  std::size_t i = 0;
  std::size_t j = 0;
  if (a.starts_.empty() && b.starts_.empty()) {
    for (Word* out = all.words_.data(); i < a.words_.size() && j < b.words_.size();) {
      const std::size_t takes_b = b.words_[j] < a.words_[i] ? 1 : 0;
      *out++ = std::min(a.words_[i], b.words_[j]);
      i += 1 - takes_b;
      j += takes_b;
    }
    all.words_.set_size(i + j);
  }
  while (i < a.size() || j < b.size()) all.push_back(i == a.size() || (j < b.size() && b[j] < a[i]) ? b[j++] : a[i++]);
  return all;
}

}  // namespace zermelo
