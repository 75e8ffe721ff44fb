#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/runtime/abi.hpp"

namespace zermelo {

/// C(n, k), or nothing from 2^63 on.
std::optional<std::uint64_t> binomial(std::uint64_t n, std::uint64_t k);

/// How many bags of `size` elements there are over `values` values, or nothing from 2^63 on.
std::optional<std::uint64_t> bag_count(std::uint64_t size, std::uint64_t values);

/// The rank of ascending codes among the bags of their size (the combinatorial number system), and its inverse.
std::uint64_t rank_bag(const std::vector<std::uint64_t>& codes);
std::vector<std::uint64_t> unrank_bag(std::uint64_t rank, std::uint64_t size, std::uint64_t values);

/// The look-up tables with which generated code ranks a bag.
class BagTables {
 public:
  /// Whether such a bag is packed as its rank. This is part of the key format.
  static bool is_ranked(std::uint64_t size, std::uint64_t values);

  BagTables(std::uint64_t size, std::uint64_t values);
  zr::BagTable view() const { return {term_.data(), by_prefix_.data(), counts_.empty() ? nullptr : counts_.data()}; }

 private:
  std::vector<std::uint64_t> term_;
  std::vector<std::uint64_t> by_prefix_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace zermelo
