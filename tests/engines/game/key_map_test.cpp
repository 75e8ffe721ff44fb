#include "engines/game/key_map.hpp"

#include <gtest/gtest.h>

#include <map>
#include <random>

namespace zermelo {
namespace {

TEST(KeyMap, AgreesWithStdMapAsKeysMoveBetweenBoxAndHashTable) {
  // Dense, two coordinates, more runs of bits than a box has axes, and sparse.
  for (const Word mask : {Word{0xFFF}, Word{0x3F0000007F}, Word{0x0303030303030001}, ~zr::kLongKey}) {
    std::mt19937_64 random(mask);
    Budget budget;
    KeyMap map(budget);
    std::map<Key, std::uint64_t> expected;
    for (std::uint64_t step = 1; step <= 20'000; ++step) {
      Key key{random() & mask & zr::low_bits(step / 64 + 1)};
      if (step % 7 == 0) key = {zr::kLongKey + 2, random() % 50, random() % 50};
      if (step > 15'000 && step % 100 == 0) key = {random() >> 1};
      ASSERT_EQ(map.find(key), expected[key]);
      map[key] = expected[key] = step;
    }
    std::map<Key, std::uint64_t> listed;
    map.for_each([&](KeyView key, std::uint64_t value) { EXPECT_TRUE(listed.emplace(key.copy(), value).second); });
    EXPECT_EQ(listed, expected);
    EXPECT_EQ(map.size(), expected.size());
  }
}

TEST(KeyMap, KeepsItsContentsWhenMemoryRunsOut) {
  Budget budget({.memory = 8 << 20});
  KeyMap map(budget);
  Word count = 0;
  const auto fill = [&] {
    for (;; ++count) map[Key{mix(count) >> 1}] = count + 1;
  };
  EXPECT_THROW(fill(), Error);
  EXPECT_EQ(map.size(), count);
  for (Word i = 0; i < count; ++i) ASSERT_EQ(map.find(Key{mix(i) >> 1}), i + 1);
}

}  // namespace
}  // namespace zermelo
