// A rules file, as far as its C++.
#include "codegen/native/translate.hpp"
#include "engines/model/model.hpp"
#include "fuzz/fuzzing.hpp"

void zermelo::fuzz::try_input(std::string_view bytes, Budget& budget) {
  const auto program = std::make_shared<const lang::Program>(lang::read_program("fuzz.game", bytes));
  const compile::Model model(program, {.with_main = program->main.has_value()}, budget);
  expect(!model.translation().source.empty(), "checked rules become C++");
}
