#include "ir/keys/bag_table.hpp"

#include <algorithm>

namespace zermelo {

std::optional<std::uint64_t> binomial(std::uint64_t n, std::uint64_t k) {
  if (k > n) return 0;
  k = std::min(k, n - k);
  zr::u128 result = 1;
  for (std::uint64_t i = 1; i <= k; ++i) {
    result = result * (n - k + i) / i;
    if (result >> 63 != 0) return std::nullopt;
  }
  return static_cast<std::uint64_t>(result);
}

std::optional<std::uint64_t> bag_count(std::uint64_t size, std::uint64_t values) {
  return size == 0 ? 1 : binomial(size + values - 1, size);
}

std::uint64_t rank_bag(const std::vector<std::uint64_t>& codes) {
  std::uint64_t rank = 0;
  for (std::uint64_t i = 0; i < codes.size(); ++i) rank += binomial(codes[i] + i, i + 1).value();
  return rank;
}

std::vector<std::uint64_t> unrank_bag(std::uint64_t rank, std::uint64_t size, std::uint64_t values) {
  std::vector<std::uint64_t> codes(size);
  for (std::uint64_t i = size, above = values; i-- > 0; above = codes[i] + 1) {
    while (above - codes[i] > 1) {
      const std::uint64_t middle = codes[i] + (above - codes[i]) / 2;
      (binomial(middle + i, i + 1).value() <= rank ? codes[i] : above) = middle;
    }
    rank -= binomial(codes[i] + i, i + 1).value();
  }
  return codes;
}

bool BagTables::is_ranked(std::uint64_t size, std::uint64_t values) {
  constexpr std::uint64_t kLargestTable = 1 << 16;
  return size > 0 && values > 0 && values <= kLargestTable / (size + 1) && bag_count(size, values).has_value();
}

BagTables::BagTables(std::uint64_t size, std::uint64_t values) : term_(size * values), by_prefix_(values * (size + 1)) {
  for (std::uint64_t i = 0; i < size; ++i) {
    for (std::uint64_t code = 0; code < values; ++code) term_[i * values + code] = binomial(code + i, i + 1).value();
  }
  // Each element from index p on has stepped from v - 1 up to v, and adds the difference of its two terms.
  for (std::uint64_t v = 1; v < values; ++v) {
    std::uint64_t* row = &by_prefix_[v * (size + 1)];
    for (std::uint64_t p = size; p-- > 0;) row[p] = row[p + 1] + term_[p * values + v] - term_[p * values + v - 1];
  }
  constexpr std::uint64_t kMostListed = 1 << 17;
  const std::uint64_t bits = zr::bit_width(size);
  const std::uint64_t count = bag_count(size, values).value();
  if (bits * values > 64 || count > kMostListed) return;
  // In rank order, the next bag raises the last of the smallest elements and drops the others of them to 0.
  counts_.push_back(size);
  while (counts_.size() < count) {
    const std::uint64_t word = counts_.back();
    const std::uint64_t shift = static_cast<std::uint64_t>(__builtin_ctzll(word)) / bits * bits;
    const std::uint64_t copies = word >> shift & zr::low_bits(bits);
    counts_.push_back(word - (copies << shift) + (std::uint64_t{1} << (shift + bits)) + (copies - 1));
  }
}

}  // namespace zermelo
