#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "engines/cgt/operators.hpp"
#include "engines/cgt/printing.hpp"
#include "engines/cgt/reading.hpp"
#include "support/loaded.hpp"

namespace zermelo::test {
namespace {

using cgt::Form;

/// Options lead mostly to earlier positions, so that there are stoppers and short games as well as draws.
cgt::Graph random_loopy_graph(std::mt19937& random) {
  cgt::Graph graph(7);
  const std::uint64_t rarity = 2 + random() % 4;
  for (std::size_t place = 1; place < graph.size(); ++place) {
    for (std::vector<Form>& side : graph[place]) {
      for (std::uint64_t count = (1 + random() % 5) / 2; count > 0; --count)
        side.push_back(cgt::open_form(random() % (random() % rarity == 0 ? graph.size() : place)));
    }
  }
  return graph;
}

/// 0, 1, * and 1*; the four positions of Bach's Carousel, whose sides are no stoppers; and one that leads to any.
cgt::Graph graph_with_carousel(std::mt19937& random) {
  const auto any = [&] { return static_cast<Form>(random() % 9); };
  cgt::Graph graph;
  const auto add = [&](std::vector<Form> left, std::vector<Form> right) {
    cgt::change_options(graph.emplace_back(cgt::Options{std::move(left), std::move(right)}), cgt::open_form);
  };
  add({}, {});
  add({0}, {});
  add({0}, {0});
  add({1}, {1});
  add({0, 5}, {0});
  add({1}, {1, 6});
  add({2, 7}, {2});
  add({3}, {3, 4});
  add({any(), any()}, {any(), any()});
  return graph;
}

/// Every sum of three positions, with either player to move, solved by iterating until nothing changes.
class LoopyPlay {
 public:
  using Sum = std::array<std::size_t, 3>;

  explicit LoopyPlay(const cgt::Graph& graph) : graph_(graph) {
    const std::size_t size = graph.size();
    for (std::size_t code = 0; code < size * size * size; ++code) {
      for (const cgt::Side side : cgt::kSides)
        results[{{code % size, code / size % size, code / size / size}, side}] = Outcome::Draw;
    }
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (auto& [state, result] : results) {
        const Outcome best = by_moves(state.first, state.second);
        has_changed = std::exchange(result, best) != best || has_changed;
      }
    }
  }

  std::map<std::pair<Sum, cgt::Side>, Outcome> results;

 private:
  Outcome by_moves(const Sum& sum, cgt::Side side) const {
    int best = -1;
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (const Form option : graph_[sum[i]][side]) {
        Sum after = sum;
        after[i] = cgt::place_of(option);
        best = std::max(best, -static_cast<int>(results.at({after, cgt::other(side)})));
      }
    }
    return static_cast<Outcome>(best);
  }

  const cgt::Graph& graph_;
};

Outcome moving_first(cgt::Values& values, cgt::Side side, Form g) {
  if (values.wins_moving_second(cgt::other(side), g)) return Outcome::Lose;
  return values.survives_moving_second(cgt::other(side), g) ? Outcome::Draw : Outcome::Win;
}

TEST(LoopyValues, SumsAndOrderAgreeWithPlay) {
  std::mt19937 random(1);
  int draws = 0;
  for (int round = 0; round < 63; ++round) {
    Budget budget;
    cgt::Calculator calculator(budget);
    cgt::Values& values = calculator.values;
    const cgt::Graph graph = round < 60 ? random_loopy_graph(random) : graph_with_carousel(random);
    const std::vector<Form> forms = values.of(graph);
    const LoopyPlay play(graph);
    for (const auto& [state, result] : play.results) {
      const auto& [sum, side] = state;
      draws += result == Outcome::Draw ? 1 : 0;
      const Form total = values.sum(values.sum(forms[sum[0]], forms[sum[1]]), forms[sum[2]]);
      ASSERT_EQ(moving_first(values, side, total), result) << round;
      ASSERT_EQ(total, values.sum(forms[sum[0]], values.sum(forms[sum[1]], forms[sum[2]]))) << round;
      for (std::size_t better = 0; better < forms.size(); ++better) {
        if (!values.at_most(forms[sum[0]], forms[better])) continue;
        const Outcome improved = play.results.at({{better, sum[1], sum[2]}, side});
        ASSERT_TRUE(side == cgt::kLeft ? improved >= result : improved <= result) << round;
      }
    }
  }
  EXPECT_GT(draws, 1000);
}

TEST(LoopyValues, EqualOnesHaveOneFormWhichReadsBack) {
  std::mt19937 random(2);
  Budget budget;
  cgt::Calculator calculator(budget);
  cgt::Values& values = calculator.values;
  std::set<Form> all;
  for (int round = 0; round < 500; ++round) {
    for (const Form g : values.of(random_loopy_graph(random))) all.insert(g);
  }
  EXPECT_GT(std::ranges::count_if(all, std::not_fn(cgt::is_short)), 100);
  for (const Form g : all) {
    const std::string text = cgt::text_of(calculator, g);
    ASSERT_EQ(cgt::read_value(calculator, text), g) << text;
    cgt::Calculator another(budget);
    ASSERT_EQ(values.copy(another.values, another.values.copy(values, g)), g) << text;
    for (const Form h : all) {
      ASSERT_EQ(values.at_most(g, h) && values.at_most(h, g), g == h) << text;
      // Of stoppers, g >= h just if Left survives g - h.
      if (values.is_stopper(g) && values.is_stopper(h) && random() % 64 == 0) {
        ASSERT_EQ(values.at_most(h, g), values.survives_moving_second(cgt::kLeft, values.difference(g, h))) << text;
      }
    }
  }
}

TEST(LoopyValues, AreWrittenAsCgsuiteDoes) {
  Budget budget;
  cgt::Calculator calculator(budget);
  const auto printed = [&](const std::string& text) {
    return cgt::text_of(calculator, cgt::read_value(calculator, text));
  };
  for (const auto& [given, wanted] :
       std::map<std::string, std::string>{{"{pass,0|0}", "^[on]*"},
                                          {"{-1/4*|pass}", "-1/4v[on]"},
                                          {"5+{pass|*||0,*}", "5v<on>*"},
                                          {"{2&-2|1&-2}", "{2|1} & -2*"},
                                          {"+-(^<on>*)", "0"},
                                          {"{0||0|under}", "Tiny(over)"},
                                          {"^<on>+{0|^[on]}", "{0||0|^<on>*} & {0|^[on]}"},
                                          {"times(9,^[on] & v)", "{0||||0|||0||0|{0||||0|||0||0|^[on]}} & v9"},
                                          {"cool({3||2*|1*},-1/2)", "{7/2|||5/2|3/2||+-1/2}"},
                                          {"norton(Tiny(2),^)", "{^^*||0|v6}"},
                                          {"overheat({3||2*|1*},*,1*)", "{1||+-(1*)|-1,{-1|-3}}"}})
    EXPECT_EQ(printed(given), wanted);
  for (const char* text : {"+-{{0|^<on>},{0|^<on>*}}", "+-(5over)", "{0||0,v[4]*|0,pass}", "a{0||||0|||a|*||*}",
                           "{0|{0||||-1|||-1*,a{0||0|a|||-1*||||-1*}||-2|b{-2,{-1,-1*||-1*|b|||-2}|-2}}}"})
    EXPECT_EQ(printed(text), text);
}

TEST(LoopyValues, BachsCarouselHasSidesThatAreNoStoppers) {
  Budget budget;
  cgt::Calculator calculator(budget);
  const Form bach = cgt::read_value(calculator, "a{0,{1|1,{*,{1*|1*,a}|*}}|0}");
  EXPECT_FALSE(calculator.values.has_stopper_sides(bach));
  EXPECT_EQ(calculator.values.outcome(bach), cgt::OutcomeClass::Next);
  const std::string published = "a{1|1,{1*|a||*}||0} & a{0,{1|||1*|a||*}|0}";  // in CGSuite's tests, as is the next
  EXPECT_EQ(cgt::text_of(calculator, bach), published);
  EXPECT_EQ(cgt::read_value(calculator, published), bach);
  EXPECT_EQ(cgt::text_of(calculator, cgt::read_value(calculator, "a{0,{1|1,{*,{1*|1*,a}|*}}|0} + 1")),
            "a{2|2,{2*|a||1*}||1} & a{1,{2|||2*|a||1*}|1}");
}

TEST(LoopyValues, SettleASumThatNoSearchCould) {
  Loaded loaded(bundled("backsliding-toads-and-frogs"));
  std::string sum = R"("t.f")";
  for (int i = 0; i < 12; ++i) sum += R"( + "tt.f." + ".t.ff")";
  EXPECT_EQ(loaded.solver.outcome(loaded.position(sum)).outcome,
            loaded.solver.outcome(loaded.position(R"("t.f" + "tt.f." + ".t.ff")")).outcome);
}

TEST(ReducedForms, DifferByAnInfinitesimalAndIgnoreOne) {
  std::mt19937 random(3);
  Budget budget;
  cgt::Calculator calculator(budget);
  cgt::Arithmetic& arithmetic = calculator.arithmetic;
  std::vector<Form> forms;
  for (const char* text : {"0", "1", "-1", "2*", "-2^", "1/2", "1v", "-1*"})
    forms.push_back(cgt::read_value(calculator, text));
  for (int round = 0; round < 300; ++round) {
    const auto any = [&] { return forms[random() % std::min<std::size_t>(forms.size(), 40)]; };
    const Form g = forms.emplace_back(calculator.values.game({{{any(), any()}, {any(), any()}}}));
    const Form simplest = cgt::reduced(calculator, g);
    EXPECT_EQ(calculator.store[arithmetic.difference(g, simplest)].stops, (std::array<cgt::Dyadic, 2>{0, 0}));
    EXPECT_LE(calculator.store[simplest].birthday, calculator.store[g].birthday);
    for (const char* small : {"^", "*2", "Miny(1)"})
      EXPECT_EQ(cgt::reduced(calculator, arithmetic.sum(g, cgt::read_value(calculator, small))), simplest);
  }
}

}  // namespace
}  // namespace zermelo::test
