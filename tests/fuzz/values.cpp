// An expression of `calc`, whose positions all stand for star.
#include "app/study/calculation.hpp"
#include "engines/cgt/printing.hpp"
#include "engines/cgt/reading.hpp"
#include "engines/cgt/summary.hpp"
#include "fuzz/fuzzing.hpp"

namespace zermelo::fuzz {

void try_input(std::string_view bytes, Budget& budget) {
  cgt::Calculator theory(budget);
  int calls = 0;
  theory.arithmetic.on_work = [&] { ++calls < 50 ? void() : throw limit_reached("enough"); };
  const cgt::Expression expression =
      cgt::read_expression(theory, bytes, "fuzz", [&](const std::string&, const std::string& arguments) {
        expect(!split_arguments(arguments).empty(), "a call has arguments");
        return cgt::Term{theory.arithmetic.nimber(1)};
      });
  const cgt::Form total = cgt::total(theory.values, expression.terms);
  const std::string text = cgt::summary_of(theory, total, false).value;
  expect(text.ends_with("...") || cgt::read_value(theory, text) == total, "a printed form reads back");
}

}  // namespace zermelo::fuzz
