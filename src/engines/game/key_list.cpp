#include "engines/game/key_list.hpp"

#include "base/simd/loops.hpp"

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
                               : simd::loops_for(32 * words_.size()).sort(words_.data(), words_.size());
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

KeyList KeyList::merged(const KeyList& a, const KeyList& b, Workers& workers) {
  if (a.size() < b.size()) return merged(b, a, workers);
  KeyList all(a.budget());
  all.reserve(a.words_.size() + b.words_.size());
  if (!a.starts_.empty() || !b.starts_.empty()) {
    for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();)
      all.push_back(i == a.size() || (j < b.size() && b[j] < a[i]) ? b[j++] : a[i++]);
    return all;
  }
  constexpr std::size_t kPiece = 1 << 16;
  all.words_.resize(a.size() + b.size());
  workers.run((a.size() + kPiece - 1) / kPiece, [&](std::size_t piece, std::size_t) {
    const std::size_t first = piece * kPiece;
    const std::size_t end = std::min(first + kPiece, a.size());
    const std::size_t from = first == 0 ? 0 : b.count_below(a[first]);
    const std::size_t to = end == a.size() ? b.size() : b.count_below(a[end]);
    std::ranges::merge(a.words(first, end), b.words(from, to), all.words_.data() + first + from);
  });
  return all;
}

}  // namespace zermelo
