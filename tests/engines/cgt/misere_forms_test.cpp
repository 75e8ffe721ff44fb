#include <gtest/gtest.h>

#include <map>
#include <random>

#include "engines/cgt/misere_printing.hpp"
#include "engines/cgt/misere_reading.hpp"

namespace zermelo::test {
namespace {

/// Who wins a sum under misère play, by the definition.
template <class OptionsOf>
bool wins_misere(std::vector<std::uint32_t> sum, OptionsOf options_of,
                 std::map<std::vector<std::uint32_t>, bool>& known) {
  std::ranges::sort(sum);
  if (known.contains(sum)) return known[sum];
  bool can_move = false;
  bool wins = false;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    for (const std::uint32_t option : options_of(sum[i])) {
      std::vector<std::uint32_t> after = sum;
      after[i] = option;
      can_move = true;
      wins = wins || !wins_misere(after, options_of, known);
    }
  }
  return known[sum] = wins || !can_move;
}

TEST(MisereForms, HaveTheirGamesOutcomesInSums) {
  std::mt19937 random(4);
  Budget budget;
  cgt::MisereForms forms(budget);
  std::vector<std::vector<std::uint32_t>> games(30);
  std::vector<std::uint32_t> form_of;
  for (std::uint32_t game = 0; game < games.size(); ++game) {
    std::vector<std::uint32_t> options;
    for (std::uint64_t count = game == 0 ? 0 : 1 + random() % 3; count > 0; --count)
      options.push_back(form_of[games[game].emplace_back(static_cast<std::uint32_t>(random() % game))]);
    form_of.push_back(forms.game(options));
  }
  std::map<std::vector<std::uint32_t>, bool> by_games;
  std::map<std::vector<std::uint32_t>, bool> by_forms;
  for (int round = 0; round < 400; ++round) {
    std::vector<std::uint32_t> sum(3);
    std::ranges::generate(sum, [&] { return static_cast<std::uint32_t>(random() % games.size()); });
    EXPECT_EQ(wins_misere(
                  sum, [&](std::uint32_t g) { return games[g]; }, by_games),
              wins_misere(
                  {forms.sum(form_of[sum[0]], form_of[sum[1]]), form_of[sum[2]]},
                  [&](std::uint32_t g) { return forms[g].options; }, by_forms));
  }
}

/// Each form is made of a few earlier ones, as their sum or as options.
std::vector<std::uint32_t> random_misere_forms(cgt::MisereForms& forms, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<std::uint32_t> made{forms.heap(0), forms.heap(1), forms.heap(2), forms.heap(4)};
  while (made.size() < 24) {
    std::vector<std::uint32_t> few(1 + random() % 3);
    std::ranges::generate(few, [&] { return made[random() % made.size()]; });
    const auto size = static_cast<std::uint32_t>(random() % 12);
    const std::uint32_t form = size < 4 ? forms.sum(few[0], forms.heap(size)) : forms.game(few);
    if (forms[form].birthday < 9) made.push_back(form);
  }
  return made;
}

std::string misere_text(cgt::MisereForms& forms, std::uint32_t g) { return cgt::misere_value_of(forms, g, true).text; }

TEST(MisereForms, ReadBackAndPrintAlikeWhateverWasMadeBefore) {
  Budget budget;
  cgt::MisereForms forms(budget);
  for (unsigned seed = 0; seed < 30; ++seed) {
    for (const std::uint32_t g : random_misere_forms(forms, seed)) {
      for (const std::uint32_t form : {g, forms.sum(g, forms.heap(seed % 12)), forms.difference(g, 2).value_or(g)}) {
        const std::string text = misere_text(forms, form);
        EXPECT_EQ(cgt::read_misere_expression(forms, text).total, form) << text;
        cgt::MisereForms fresh(budget);
        EXPECT_EQ(misere_text(fresh, cgt::read_misere_expression(fresh, text).total), text);
      }
    }
  }
}

TEST(MisereForms, GiveBackAHeapThatWasAdded) {
  Budget budget;
  cgt::MisereForms forms(budget);
  for (unsigned seed = 0; seed < 30; ++seed) {
    for (const std::uint32_t g : random_misere_forms(forms, seed))
      EXPECT_EQ(forms.difference(forms.sum(g, forms.heap(seed % 6)), seed % 6), g) << misere_text(forms, g);
  }
}

// The texts on the right are from the tests of Aaron Siegel's CGSuite, but for the last two.
TEST(MisereForms, PrintAsPublished) {
  Budget budget;
  cgt::MisereForms forms(budget);
  for (const auto& [given, printed] :
       std::vector<std::pair<std::string, std::string>>{{"*[12#]", "*[2#1]"},
                                                        {"*[23]", "*[2[2]]"},
                                                        {"*[2##(12#)]", "*[(2#1)2##]"},
                                                        {"*[2##(01(02#))]", "*[((2#0)10)2##]"},
                                                        {"*[(2#1)[1](2#(2#3)(2#0))]", "*[((2#0)2[#1]2#)(2#1)[1]]"},
                                                        {"*[1(2#3)(022#)]", "*[(2#20)2[#1]1]"},
                                                        {"*[2[4#]]", "*[4[2#]]"},
                                                        {"*[2[#-2]] + *[2]", "*[2#]"},
                                                        {"*[2[#2#-2-2]]", "*[2[#2#-2-2]]"},
                                                        {"*[4[2#-4]]", "*[4[2#-4]]"},
                                                        {"*[02[##-2]]", "*[2[##-2]0]"},
                                                        {"*[3] + *[2]", "*[2[3]]"},
                                                        {"*[0123456789]", "*[&10;]"}}) {
    EXPECT_EQ(misere_text(forms, cgt::read_misere_expression(forms, given).total), printed) << given;
  }
  EXPECT_THROW(cgt::read_misere_expression(forms, "*[4[-2]]"), Error);
}

}  // namespace
}  // namespace zermelo::test
