#include <gmock/gmock.h>

#include <map>
#include <random>

#include "engines/cgt/printing.hpp"
#include "engines/cgt/reading.hpp"

namespace zermelo::test {
namespace {

using cgt::Form;

/// Games as they are written, with nothing simplified, and played out by the definition.
class PlainGames {
 public:
  using Sum = std::vector<std::pair<int, bool>>;  // each game, and whether it is negated

  explicit PlainGames(unsigned seed, bool all_small = false) : random_(seed) {
    for (int game = 1; game < 40; ++game) {
      auto& sides = options_.emplace_back();
      for (std::vector<int>& side : sides) {
        for (unsigned count = all_small ? 1 + random_() % 2 : random_() % 3; count > 0; --count)
          side.push_back(static_cast<int>(random_() % static_cast<unsigned>(game)));
      }
    }
  }

  int any() { return static_cast<int>(random_() % options_.size()); }

  Form form(cgt::Arithmetic& arithmetic, int game) const {
    cgt::Options options;
    for (const cgt::Side side : cgt::kSides) {
      for (const int option : options_[static_cast<std::size_t>(game)][side])
        options[side].push_back(form(arithmetic, option));
    }
    return arithmetic.game(options);
  }

  bool wins_first(int side, const Sum& sum) {
    if (const auto known = wins_.find({side, sum}); known != wins_.end()) return known->second;
    bool wins = false;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (const int option :
           options_[static_cast<std::size_t>(sum[i].first)][static_cast<std::size_t>(side ^ int{sum[i].second})]) {
        Sum after = sum;
        after[i].first = option;
        wins = wins || !wins_first(1 - side, after);
      }
    }
    return wins_[{side, sum}] = wins;
  }

  /// The levels and the leaves of its tree.
  std::pair<std::uint64_t, std::uint64_t> size(int game) const {
    std::pair<std::uint64_t, std::uint64_t> total{0, 1};
    for (const std::vector<int>& side : options_[static_cast<std::size_t>(game)]) {
      for (const int option : side)
        total = {std::max(total.first, size(option).first + 1), total.second + size(option).second};
    }
    return total;
  }

 private:
  std::mt19937 random_;
  std::vector<std::array<std::vector<int>, 2>> options_{1};
  std::map<std::pair<int, Sum>, bool> wins_;
};

class Forms : public testing::Test {
 protected:
  void for_each_triple(const std::function<void(PlainGames&, std::array<int, 3>, Form, Form, Form)>& check,
                       bool all_small = false) {
    for (unsigned seed = 0; seed < 30; ++seed) {
      PlainGames games(seed, all_small || seed % 3 == 0);
      for (int round = 0; round < 30; ++round) {
        const std::array plain{games.any(), games.any(), games.any()};
        const Form g = games.form(arithmetic, plain[0]);
        const Form h = games.form(arithmetic, plain[1]);
        SCOPED_TRACE(text(g) + " and " + text(h));
        check(games, plain, g, h, games.form(arithmetic, plain[2]));
      }
    }
  }

  std::pair<std::uint64_t, std::uint64_t> size(Form g) {
    std::pair<std::uint64_t, std::uint64_t> total{0, 1};
    for (const cgt::Side side : cgt::kSides) {
      for (const Form option : theory.store.options(g, side)) {
        const auto [levels, nodes] = size(option);
        total = {std::max(total.first, levels + 1), total.second + nodes};
      }
    }
    return total;
  }

  std::string text(Form g) { return cgt::text_of(theory, g); }
  Form read(const std::string& written) { return cgt::read_value(theory, written); }

  Budget budget;
  cgt::Calculator theory{budget};
  cgt::Arithmetic& arithmetic = theory.arithmetic;
};

TEST_F(Forms, OrderAndEqualityAgreeWithPlay) {
  for_each_triple([&](PlainGames& games, std::array<int, 3> plain, Form g, Form h, Form k) {
    const PlainGames::Sum difference{{plain[0], false}, {plain[1], true}};
    EXPECT_EQ(arithmetic.at_most(g, h), !games.wins_first(0, difference));
    EXPECT_EQ(g == h, !games.wins_first(0, difference) && !games.wins_first(1, difference));
    EXPECT_EQ(arithmetic.at_most(arithmetic.sum(g, k), h),
              !games.wins_first(0, {difference[0], difference[1], {plain[2], false}}));
  });
}

TEST_F(Forms, MakeAnAbelianGroup) {
  for_each_triple([&](PlainGames&, std::array<int, 3>, Form g, Form h, Form k) {
    EXPECT_EQ(arithmetic.difference(g, g), cgt::kZero);
    EXPECT_EQ(arithmetic.sum(arithmetic.sum(g, h), k), arithmetic.sum(g, arithmetic.sum(h, k)));
    cgt::Calculator other(budget);  // in which the two have their numbers the other way round
    const Form second = other.arithmetic.copy(theory.store, h);
    EXPECT_EQ(cgt::text_of(other, other.arithmetic.sum(second, other.arithmetic.copy(theory.store, g))),
              text(arithmetic.sum(g, h)));
    EXPECT_EQ(arithmetic.multiple(g, -3), arithmetic.negative(arithmetic.sum(g, arithmetic.sum(g, g))));
  });
}

TEST_F(Forms, AreNoLargerThanAnyEqualForm) {
  for_each_triple([&](PlainGames& games, std::array<int, 3> plain, Form g, Form, Form) {
    EXPECT_EQ(theory.store[g].birthday, size(g).first);
    EXPECT_LE(size(g).first, games.size(plain[0]).first);
    EXPECT_LE(size(g).second, games.size(plain[0]).second);
  });
}

TEST_F(Forms, EveryPrintedFormReadsBack) {
  for_each_triple([&](PlainGames&, std::array<int, 3>, Form g, Form h, Form) {
    for (const Form form : {g, arithmetic.sum(g, h), arithmetic.game(g, arithmetic.negative(g))})
      EXPECT_EQ(read(text(form)), form);
  });
}

TEST_F(Forms, CoolingIsLinearAndFollowsTheThermograph) {
  for_each_triple([&](PlainGames&, std::array<int, 3> plain, Form g, Form h, Form) {
    cgt::Thermography& heat = theory.thermography;
    const cgt::Dyadic t(plain[2] % 12, 3);
    const Form sum = arithmetic.sum(g, h);
    EXPECT_EQ(heat.cooled(sum, t), arithmetic.sum(heat.cooled(g, t), heat.cooled(h, t)));
    EXPECT_EQ(heat.mean(sum), heat.mean(g) + heat.mean(h));
    const cgt::Thermograph graph = heat.thermograph(sum);
    for (const cgt::Side side : cgt::kSides) {
      for (const auto& corner : graph.walls[side])
        EXPECT_EQ(theory.store[heat.cooled(sum, corner.t)].stops[side], corner.stop);
    }
  });
}

TEST_F(Forms, AtomicWeightsAddAndTwoAheadWins) {
  for_each_triple(
      [&](PlainGames&, std::array<int, 3>, Form g, Form h, Form) {
        const auto weight = [&](Form form) { return cgt::atomic_weight(arithmetic, form).value(); };
        const Form sum = arithmetic.sum(g, h);
        EXPECT_EQ(weight(sum), arithmetic.sum(weight(g), weight(h)));
        EXPECT_TRUE(!arithmetic.at_most(arithmetic.number(2), weight(sum)) ||
                    arithmetic.outcome(sum) == cgt::OutcomeClass::Left);
      },
      true);
}

TEST_F(Forms, SumsOfPowersOfUpGiveTheirDigitsBack) {
  std::mt19937 random(1);
  for (int round = 0; round < 400; ++round) {
    cgt::Uptimal expected{cgt::Dyadic(round % 3, 1), {}, static_cast<std::int64_t>(random() % 4)};
    Form g = theory.store.intern({expected.number, 0, expected.nimber});
    for (int power = 1; power <= 1 + round % 4; ++power) {
      expected.digits.push_back(static_cast<std::int64_t>(random() % 5) - 2);
      g = arithmetic.sum(g, arithmetic.multiple(theory.uptimals.power(power), expected.digits.back()));
    }
    while (!expected.digits.empty() && expected.digits.back() == 0) expected.digits.pop_back();
    EXPECT_EQ(theory.uptimals.expansion(g), expected) << text(g);
  }
}

TEST_F(Forms, AreWrittenAsCgsuiteDoes) {
  const std::pair<const char*, const char*> cases[] = {{"{0|v*}", "^<2>"},
                                                       {"{0,*|v}", "^<2>*"},
                                                       {"{^|*}", "^[2]"},
                                                       {"{0,^*|0}", "^[2]*"},
                                                       {"^+^", "^^"},
                                                       {"vvv", "v3"},
                                                       {"-1+*", "-1*"},
                                                       {"3+-1", "{4|2}"},
                                                       {"{1*|-1*}", "+-(1*)"},
                                                       {"{2||2|0}", "2Tiny(2)"},
                                                       {"{{1|0}|0}", "Miny(1)"},
                                                       {"{3|{2|1}}", "{3||2|1}"},
                                                       {"{{2|1}|{-1|-2}}", "+-{2|1}"},
                                                       {"{^,*|v,*}", "+-{*,^}"},
                                                       {"↑ + ∗", "^*"},
                                                       {"{|}", "0"},
                                                       {"6/4", "3/2"},
                                                       {"v<3>+*2", "v<3>*2"},
                                                       {"{*,0,*2|0,*2,*}", "*3"},
                                                       {"- 1^", "-1v"}};
  for (const auto& [written, printed] : cases) EXPECT_EQ(text(read(written)), printed) << written;
}

TEST_F(Forms, TooLargeAValueIsALimit) {
  for (const std::string& written :
       {std::string("9223372036854775807 + 1"), std::string("{0|1/4611686018427387904}"), std::string("+-1 + *100000"),
        std::string("+-1 + ^100000"), std::string("^[100000]"), std::string(100000, '(')})
    EXPECT_TRUE(until_limit([&] { read(written); })) << written.substr(0, 40);
  for (const char* written : {"", "{1,2}", "{3|2|1}", "1/3", "1/0", "0.5", "cool(1, *)", "1 2", "kayles(3)", "{1|"})
    EXPECT_FALSE(unless_refused([&] { read(written); })) << written;
}

}  // namespace
}  // namespace zermelo::test
