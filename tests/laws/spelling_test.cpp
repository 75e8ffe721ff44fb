#include <gmock/gmock.h>

#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/fragments.hpp"
#include "laws/cpp_source.hpp"
#include "laws/decision.hpp"
#include "laws/features.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using laws::Formula;

/// Every operation, arrangement and reduction, over operands that need brackets.
std::vector<Formula> all_formulas(const laws::Features& features) {
  std::vector<Formula> formulas = features.numbers;
  const Formula sum = laws::plus(features.variables[0], laws::number(2));
  const Formula small = laws::plus(laws::remainder(features.variables[0], 5), laws::number(1));
  const laws::ListFormula& list = features.lists[0];
  std::vector<laws::ListFormula> lists = features.lists;
  for (const laws::Operation& operation : laws::operations()) {
    formulas.push_back(laws::applied(operation, sum, small));
    formulas.push_back(laws::minus(small, laws::affine(3, formulas.back(), 0)));
    if (operation.has(laws::Operation::Truth))
      formulas.push_back(
          laws::test_of(laws::applied(operation, sum, sum), laws::spell(operation.negation, {sum})).fails);
    if (operation.has(laws::Operation::Elements))
      lists.push_back(laws::mapped(operation, list, small, features.free_names));
  }
  for (const laws::Arrangement& arrangement : laws::arrangements())
    lists.push_back(laws::arranged(arrangement, list, features.free_names));
  for (const laws::ListFormula& each : lists) {
    for (const laws::Reduction& reduction : laws::reductions()) formulas.push_back(laws::reduced(reduction, each));
  }
  const laws::DecisionPtr table = laws::looked_up(Query::Grundy, laws::remainder(sum, 4), {5, 1, -2, 1});
  formulas.push_back(
      laws::formula_of(Query::Grundy, *laws::with_exceptions(Query::Grundy, sum, {{3, 7}, {5, 8}, {10, 9}}, table)));
  const laws::Test odd = laws::compare(laws::remainder(sum, 2), laws::Comparison::Equal, laws::number(1));
  const laws::DecisionPtr choices[] = {laws::always(Query::Grundy, 4), laws::always(Query::Grundy, 6),
                                       laws::looked_up(Query::Grundy, laws::remainder(sum, 5), {4, 6, 4, 6, 6}),
                                       laws::looked_up(Query::Grundy, laws::remainder(sum, 5), {6, 4, 6, 4, 4}),
                                       laws::looked_up(Query::Grundy, laws::remainder(sum, 5), {4, 4, 6, 6, 6})};
  for (const laws::DecisionPtr& then : choices) {
    for (const laws::DecisionPtr& otherwise : choices)
      formulas.push_back(laws::formula_of(Query::Grundy, *laws::choose(odd, then, otherwise)));
  }
  return formulas;
}

TEST(LawSpelling, BothLanguagesGiveWhatTheSearchComputed) {
  lang::Program program = lang::read_program(
      "g.game", "state long: int\nstate v: list of int\nstate s: str\nstate g: grid of int\nmove go: long -= 1\n");
  ValueTable table{{"long", "v", "s", "g"}, Query::Grundy};
  std::vector<std::string> cpp_points;
  for (const int n : {0, 1, 3, 4, 6, 8, 11, 14, 19, 34}) {
    const std::vector<Datum> items{n % 4, n + 2, 1, n * 3 % 7, n};
    const Datum list = Datum::list({items.begin(), items.begin() + 2 + n % 4});
    const Datum text = Datum::of(std::string("abb\"aab\"a").substr(static_cast<std::size_t>(n % 5), 4));
    table.add(std::vector<Datum>{n, list, text, Datum::list({list, list})}, 0);
    const std::string braced = "List{" + literal_text(list).substr(1, literal_text(list).size() - 2) + "}";
    cpp_points.push_back(join({std::to_string(n), braced, literal_text(text),
                               std::string("{").append(braced).append(",").append(braced).append("}")},
                              ", "));
  }
  const std::vector<Formula> formulas = all_formulas(laws::features_of(table));
  const Budget budget;
  lang::Evaluator evaluator(program, budget);
  std::string cases;
  std::string calls;
  std::string expected;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const lang::Function function = lang::read_expression(program, "formula", formulas[i].rules);
    cases += "which == " + std::to_string(i) + " ? Int(" + formulas[i].cpp + ") :\n";
    for (std::size_t row = 0; row < table.size(); ++row) {
      for (int field = 0; field < 4; ++field)
        evaluator.give({lang::Binding::Kind::Field, field}, table.point(row)[static_cast<std::size_t>(field)]);
      const laws::Int value = formulas[i].at(table.point(row));
      if (value == laws::kUndefined) continue;
      EXPECT_EQ(evaluator.run(function).number(), value) << formulas[i].rules;
      calls += std::to_string(i) + " " + std::to_string(row) + "\n";
      expected += std::to_string(value) + "\n";
    }
  }
  std::string source = "#include <bits/stdc++.h>\nint which;\n" + laws::cpp_source(table, cases + "0") +
                       "int main() { for (int row; std::cin >> which >> row;) {\n";
  for (std::size_t row = 0; row < table.size(); ++row)
    source += "if (row == " + std::to_string(row) + ") std::cout << law(" + cpp_points[row] + ") << '\\n';\n";
  const Files files;
  files.write("law.cpp", source + "}}\n");
  const Ran ran = shell("cd " + files.path() + " && c++ -std=c++17 -w law.cpp && ./a.out", calls);
  EXPECT_EQ(ran.err, "");
  EXPECT_TRUE(ran.out == expected);
}

}  // namespace

}  // namespace zermelo::test
