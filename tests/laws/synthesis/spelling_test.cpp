#include <gmock/gmock.h>

#include "base/text.hpp"
#include "codegen/export/exported_program.hpp"
#include "codegen/export/helpers.hpp"
#include "codegen/export/law_source.hpp"
#include "ir/lowering/lower.hpp"
#include "ir/vm/evaluator.hpp"
#include "ir/vm/wide_formula.hpp"
#include "language/fragments.hpp"
#include "laws/synthesis/decision.hpp"
#include "laws/synthesis/features.hpp"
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
  for (const laws::Reduction& reduction : laws::reductions())
    formulas.push_back(laws::reduced(reduction, list, features.free_names));
  for (std::size_t i = 0; i < 3 * lists.size(); ++i)
    formulas.push_back(
        laws::reduced(laws::reductions()[i % laws::reductions().size()], lists[i / 3], features.free_names));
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

TEST(LawSpelling, TheEvaluatorTheIrAndCppGiveWhatTheSearchComputed) {
  lang::Program program = lang::read_program(
      "g.game",
      "state long: int\nstate v: list of int\nstate s: str\nstate g: grid of int\nstate d: str\nmove go: long -= 1\n");
  ValueTable table{{"long", "v", "s", "g", "d"}, Query::Grundy};
  std::vector<std::string> cpp_points;
  for (const int n : {0, 1, 3, 4, 6, 8, 11, 14, 19, 34}) {
    const std::vector<Datum> items{n % 4, n + 2, 1, n * 3 % 7, n};
    const Datum list = Datum::list({items.begin(), items.begin() + 2 + n % 4});
    const Datum text = Datum::of(std::string("abb\"aab\"a").substr(static_cast<std::size_t>(n % 5), 4));
    table.add(std::vector<Datum>{n, list, text, Datum::list({list, list}), Datum::of(std::to_string(n * 37))}, 0);
    const std::string braced = "List{" + literal_text(list).substr(1, literal_text(list).size() - 2) + "}";
    cpp_points.push_back(
        join({std::to_string(n), braced, literal_text(text),
              std::string("{").append(braced).append(",").append(braced).append("}"), quoted(std::to_string(n * 37))},
             ", "));
  }
  const std::vector<Formula> formulas = all_formulas(laws::features_of(table));
  Budget budget;
  vm::Evaluator evaluator(program, budget);
  std::vector<lang::SweptName> names;
  for (int field = 0; const std::string& name : table.names)
    names.push_back({name, {lang::Binding::Kind::Field, field++}});
  std::string functions;
  std::string needs;
  std::string pointers;
  std::string calls;
  std::string expected;
  for (std::size_t i = 0; i < formulas.size(); ++i) {
    const lang::Function function = lang::read_expression(program, "formula", formulas[i].text);
    vm::WideFormula wide(program, function, budget);
    const standalone::LawFunction written =
        standalone::law_function(program, names, function, "law" + std::to_string(i));
    functions += written.code;
    needs += written.needs;
    pointers += "law" + std::to_string(i) + ", ";
    for (std::size_t row = 0; row < table.size(); ++row) {
      const auto point = table.point(row);
      for (std::size_t field = 0; field < point.size(); ++field) evaluator.give(names[field].binding, point[field]);
      const laws::Int value = formulas[i].at(table.point(row));
      if (value == laws::kUndefined) continue;
      EXPECT_EQ(evaluator.run(function).number(), value) << formulas[i].text;
      EXPECT_EQ(wide.at([&](const lang::Binding& name) { return &evaluator.value_of(name); }), value)
          << formulas[i].text;
      calls += std::to_string(i) + " " + std::to_string(row) + "\n";
      expected += std::to_string(value) + "\n";
    }
  }
  std::string source = standalone::helpers_for(needs) + functions + "decltype(&law0) laws[] = {" + pointers + "};\n" +
                       "int main() { for (int which, row; std::cin >> which >> row;) {\n";
  for (std::size_t row = 0; row < table.size(); ++row)
    source += "if (row == " + std::to_string(row) + ") std::cout << laws[which](" + cpp_points[row] + ") << '\\n';\n";
  source.insert(0, standalone::includes_for(source));
  const Files files;
  files.write("law.cpp", source + "}}\n");
  const Ran ran =
      shell("cd " + files.path() + " && c++ -std=c++17 -Wall -Wextra " + kNarrowest + " law.cpp && ./a.out", calls);
  EXPECT_EQ(ran.err, "");
  EXPECT_TRUE(ran.out == expected);
}

}  // namespace

}  // namespace zermelo::test
