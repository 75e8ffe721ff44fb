#include <gmock/gmock.h>

#include <random>

#include "engines/cgt/quotient.hpp"

namespace zermelo::test {
namespace {

using Heaps = cgt::MisereSums::Sum;

/// Random heaps, whose sums are searched by the definition. Those past the last kind are Nim heaps.
class SearchedHeaps {
 public:
  static constexpr unsigned kKinds = 6;

  SearchedHeaps(unsigned seed, cgt::MisereSums& sums) {
    std::mt19937 random(seed);
    for (unsigned kind = 1; kind <= kKinds; ++kind) {
      std::vector<Heaps>& options = options_.emplace_back(1 + random() % 3);
      for (Heaps& option : options) {
        for (unsigned count = 1 + random() % 2; count > 0; --count)
          option.push_back(static_cast<unsigned>(random() % kind));
      }
      sums.add_heap(options);
    }
    for (unsigned size = 1; size <= 16; ++size) {
      options_.push_back({{}});
      for (unsigned less = 1; less < size; ++less) options_.back().push_back({kKinds + less});
    }
  }

  bool is_lost(Heaps sum) {
    std::erase(sum, 0);
    std::ranges::sort(sum);
    if (const auto known = lost_.find(sum); known != lost_.end()) return known->second;
    bool is_loss = !sum.empty();
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (Heaps after : options_[sum[i]]) {
        for (std::size_t j = 0; j < sum.size(); ++j) after.push_back(j == i ? 0 : sum[j]);
        is_loss = is_loss && !is_lost(after);
      }
    }
    return lost_[sum] = is_loss;
  }

 private:
  std::vector<std::vector<Heaps>> options_{1};
  std::map<Heaps, bool> lost_;
};

TEST(MisereQuotients, AgreeWithSearch) {
  int finite = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    Budget budget;
    cgt::MisereSums sums(budget);
    SearchedHeaps searched(seed, sums);
    std::uint64_t calls = 0;
    sums.sets().on_work = [&] { ++calls < 300 ? void() : throw limit_reached("enough"); };
    if (until_limit([&] { sums.losses(SearchedHeaps::kKinds); })) continue;
    sums.sets().on_work = {};
    ++finite;
    const cgt::Quotient quotient(sums, SearchedHeaps::kKinds);
    EXPECT_TRUE(quotient.is_verified()) << seed;
    std::mt19937 random(seed);
    for (unsigned round = 0; round < 20; ++round) {
      Heaps sum(round % 5);
      for (unsigned& kind : sum) kind = static_cast<unsigned>(1 + random() % SearchedHeaps::kKinds);
      EXPECT_EQ(quotient.is_losing(quotient.element(sum)), searched.is_lost(sum)) << seed;
      cgt::MisereTerms terms;
      if (sum.size() != 2 || round > 10 || until_limit([&] { terms = sums.misere_terms(sum); })) continue;
      for (std::size_t twos = 0; twos < 5; ++twos, sum.push_back(SearchedHeaps::kKinds + 2)) {
        Heaps with_heap = sum;
        with_heap.push_back(terms[twos] == 0 ? 0 : SearchedHeaps::kKinds + static_cast<unsigned>(terms[twos]));
        EXPECT_TRUE(searched.is_lost(with_heap)) << seed;
      }
    }
  }
  EXPECT_GT(finite, 40);
}

TEST(MisereQuotients, VerificationRefusesAFalseMonoid) {
  // Nim heaps of 1 and 2 give <a, b | a^2 = 1, b^3 = b>. The element a^i b^j is number i + 2j.
  const auto product = [](std::size_t x, std::size_t y) {
    const std::size_t twos = x / 2 + y / 2;
    return (x + y) % 2 + 2 * (twos > 2 ? twos - 2 : twos);
  };
  Budget budget;
  for (unsigned losing = 0; losing < 64; ++losing) {
    cgt::Bipartite monoid{product, {}, {{1, {0}}, {2, {0, 1}}}};
    for (unsigned element = 0; element < 6; ++element) monoid.is_losing.push_back((losing >> element & 1) != 0);
    EXPECT_EQ(cgt::gives_misere_outcomes(monoid, budget), losing == (1 << 1 | 1 << 4)) << losing;
  }
}

}  // namespace
}  // namespace zermelo::test
