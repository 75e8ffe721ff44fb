// A position, a sweep, a claim or a param, for rules that have a field of every kind.
#include "engines/game/notation.hpp"
#include "engines/model/model.hpp"
#include "fuzz/fuzzing.hpp"
#include "language/fragments.hpp"

namespace zermelo::fuzz {
namespace {

constexpr const char* kRules = R"(
param k = 3
param edges: list of (int, int) = []
param name = "ab"
const twice = [2 * a + b for a, b in edges] + [k]
state n: int = 0
state xs: list of int = []
state s: str = ""
state hand: bag[k] of 0..4 = 0
state loop: ring of bool = []
state board: grid[2, 2] of -1..1 = 0
state pairs: bag of (str, grid of 0..9) = []
def half(x): return x // 2
move step if n > turn: n = half(n)
)";

void try_position(const Packing& packing, std::string_view text) {
  const Position position = read_position(packing, text);
  std::vector<std::string> parts;
  for (const Key& part : position.parts) {
    expect(packing.is_key(part), "a position has a key");
    parts.push_back(fields_text(packing.decode(part)));
  }
  expect(read_position(packing, sum_text(parts, position.turn)).parts == position.parts, "it can be pasted back");
}

}  // namespace

void try_input(std::string_view bytes, Budget& budget) {
  const std::size_t choice = take_choice(bytes, 4);
  const std::string text(bytes);
  const auto program = std::make_shared<lang::Program>(lang::read_program("fuzz.game", kRules));
  if (choice == 0) {
    try_position(Packing(vm::Evaluator(*program, budget).fields(), true), text);
  } else if (choice == 1) {
    const lang::Sweep sweep = lang::read_sweep(*program, text);
    vm::Evaluator evaluator(*program, budget);
    int left = 50;
    evaluator.run_over(sweep.clauses.at(0).sequence, [&](const Datum&) { return --left > 0; });
  } else if (choice == 2) {
    const lang::Function claim = lang::read_claim(*program, text);
    vm::Evaluator evaluator(*program, budget);
    compile::FormWords values(budget);
    const auto ask = [](Query, KeyView) -> std::int64_t { throw bad_input("nothing is solved here"); };
    const auto answer = [](const vm::Site&, const Datum&) -> Datum { throw bad_input("nothing is solved here"); };
    evaluator.on_query({ask, answer, &values});
    evaluator.run(claim);
  } else {
    const std::size_t equals = std::min(text.find('='), text.size());
    const compile::ParamSetting setting{text.substr(0, equals), text.substr(std::min(equals + 1, text.size())), false};
    const compile::Model model(program, {.params = {setting}}, budget);
  }
}

}  // namespace zermelo::fuzz
