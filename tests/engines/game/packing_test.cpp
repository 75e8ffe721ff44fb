#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "base/text.hpp"
#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

Datum random_value(const Shape& shape, std::mt19937_64& random) {
  const auto length = [&](std::int64_t size) {
    return static_cast<std::size_t>(size == Shape::kAnySize ? random() % 30 * (random() % 3) / 3 : size);
  };
  if (shape.kind == Shape::Kind::Int)
    return static_cast<std::int64_t>(random()) >> (random() % 4 == 0 ? random() % 64 : 61) ^ 3;
  if (shape.is_bounded())
    return shape.low + static_cast<std::int64_t>(random() % (zr::span_of(shape.low, shape.high) + 1));
  if (shape.kind == Shape::Kind::Text) return Datum::of(std::string(length(shape.size), static_cast<char>(random())));
  Shape element = shape.kind == Shape::Kind::Tuple ? Shape() : shape.element();
  if (shape.kind == Shape::Kind::Grid)
    element = {
        .kind = Shape::Kind::List, .size = static_cast<std::int64_t>(length(shape.columns)), .items = shape.items};
  std::vector<Datum> items(shape.kind == Shape::Kind::Tuple ? shape.items.size() : length(shape.size));
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = random_value(shape.kind == Shape::Kind::Tuple ? shape.items[i] : element, random);
  return Datum::list(std::move(items));
}

/// Fields f0, f1, ... of the types between semicolons, and a move that copies each.
std::string copying_rules(const std::string& types, const std::string& main = "") {
  std::string rules = "param n = 3\n";
  std::string body;
  int count = 0;
  for (const std::string& type : split(types, ';')) {
    rules += fmt::format("state f{}: {}\n", count, type);
    body += fmt::format("  f{0} = [f{0}][0]\n", count++);
  }
  return rules + "move copy if turn >= 0:\n" + body + main;
}

const char* const kTypes[] = {
    "int",
    "int; -2..n; int",
    "int; list[40] of 0..n; int",
    "bool; 5..5; -2**62..2**62",
    "str; (int, str, (bool, 1..n))",
    "list of int; bag of int; ring of int; ring of 0..1",
    "list[n] of -1..1; grid[n, 2] of bool; bag[n + 5] of 0..4",
    "grid[8, 8] of bool; bag[60] of 0..5; bag[n] of 0..10**6",
    "grid of int; grid of 0..2; list of list of str",
    "bag[n] of (0..2, bool); bag of bag of 0..n; ring of (int, str); list[2] of ring[n] of 0..3",
};

class Packings : public testing::TestWithParam<std::tuple<const char*, bool>> {};

TEST_P(Packings, GeneratedCodeAndTheProgramAgreeOnEveryKey) {
  const auto& [types, run_time_bounds] = GetParam();
  Loaded loaded(copying_rules(types, run_time_bounds ? "main: n = 3\n" : ""));
  const Packing& packing = loaded.game->packing();
  std::mt19937_64 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<Datum> values;
    for (const Field& field : packing.fields())
      values.push_back(conform(random_value(field.shape, random), field.shape, ""));
    const Key key = packing.encode(values, 0);
    SCOPED_TRACE(fields_text(values));
    ASSERT_EQ(packing.decode(key), values);
    ASSERT_EQ(loaded.position(loaded.game->describe(key)).parts[0], key);
    Expansion moves(loaded.budget);
    loaded.game->expand(key.data(), 1, moves);
    ASSERT_EQ(Key(moves.words.begin(), moves.words.end()), packing.encode(values, 1));
  }
}

INSTANTIATE_TEST_SUITE_P(Types, Packings, testing::Combine(testing::ValuesIn(kTypes), testing::Bool()));

TEST(Numbering, RanksEveryFiniteTypeWithoutGaps) {
  const std::pair<const char*, std::uint64_t> cases[] = {
      {"bag[8] of 0..4", 495},          {"grid[2, n] of 0..2; bool", 729 * 2}, {"bag[n] of (0..2, bool)", 56},
      {"bag[2] of bag[2] of 1..n", 21}, {"list[2] of (1..n, 7..7)", 9},        {"list[0] of bool", 1}};
  for (const auto& [types, count] : cases) {
    SCOPED_TRACE(types);
    Loaded loaded(copying_rules(types));
    const Numbering& numbering = *loaded.game->numbering();
    ASSERT_EQ(numbering.count(), 2 * count);
    Buffer<Word> keys(loaded.budget);
    numbering.unrank(0, 1, keys);
    numbering.unrank(1, numbering.count() - 1, keys);
    std::uint64_t rank = 0;
    for (const KeyView key : KeyRun({keys.data(), keys.size()})) {
      ASSERT_EQ(numbering.rank(key), rank++);
      ASSERT_EQ(loaded.position(loaded.game->describe(key)).parts[0], key.copy());
    }
  }
}

TEST(Numbering, IsMissingForOpenOrHugeTypes) {
  for (const char* types : {"int", "bool; list of bool", "grid[8, 8] of 0..2"}) {
    EXPECT_EQ(Loaded(copying_rules(types)).game->numbering(), nullptr) << types;
  }
}

}  // namespace
}  // namespace zermelo::test
