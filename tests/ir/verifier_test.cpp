#include "ir/verifier.hpp"

#include <gmock/gmock.h>

#include "support/loaded.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

using ir::Op;
using Kind = ir::Stmt::Kind;

/// Its one move is a For around a Try.
ir::Program sound_program() {
  Loaded loaded("state n: int\nstate s: str\nmove take(k in 1..n): n -= k\n");
  return lower::lower(loaded.model.program(), loaded.model.plan().known, false);
}

std::string flaw_after(const std::function<void(ir::Stmt& loop, ir::Block& attempt)>& damage) {
  ir::Program program = sound_program();
  ir::Stmt& loop = program.moves[0].body.at(0);
  damage(loop, loop.body.at(0).body);
  return ir::first_flaw(program);
}

TEST(Verifier, FindsEachKindOfDamage) {
  using testing::HasSubstr;
  const ir::Expr text = ir::named(Op::Field, 1, ir::kText);
  EXPECT_EQ(ir::first_flaw(sound_program()), "");
  EXPECT_THAT(flaw_after([&](auto&, auto& attempt) { attempt[0].exprs[1][0] = text; }),
              HasSubstr("operand of the wrong type"));
  EXPECT_THAT(flaw_after([&](auto&, auto& attempt) { attempt[0].exprs[1].operands.pop_back(); }),
              HasSubstr("has 1 operands"));
  EXPECT_THAT(flaw_after([&](auto&, auto& attempt) { attempt[0].exprs[1] = text; }),
              HasSubstr("is given another type"));
  EXPECT_THAT(flaw_after([&](auto&, auto& attempt) { attempt[0].exprs[0] = attempt[0].exprs[1][1]; }),
              HasSubstr("cannot be written"));
  EXPECT_THAT(flaw_after([&](auto& loop, auto& attempt) { loop.exprs[0][0] = attempt[0].exprs[1][1]; }),
              HasSubstr("outside its scope"));
  EXPECT_THAT(flaw_after([&](auto&, auto& attempt) { attempt.push_back({.kind = Kind::Exit, .id = 99}); }),
              HasSubstr("outside its label"));
  EXPECT_THAT(flaw_after([&](auto& loop, auto& attempt) { loop.body.push_back(ir::Stmt(attempt.back())); }),
              HasSubstr("outside a try"));
}

TEST(Verifier, PassesAllTheRulesInTheTreeAfterEveryPass) {
  for (const std::string folder :
       {"games", "tests/language/features", "tests/analysis/cases", "tests/app/study/contest"}) {
    for (const std::string& stem : stems_in(folder, ".game")) {
      SCOPED_TRACE(stem);
      Loaded loaded(contents(source_path(std::string(folder).append("/").append(stem).append(".game"))));
      const lang::Program& rules = loaded.model.program();
      EXPECT_EQ(ir::first_flaw(lower::lower(rules, loaded.model.plan().known, rules.main.has_value())), "");
      EXPECT_EQ(ir::first_flaw(loaded.model.analysis().program), "");
    }
  }
}

}  // namespace
}  // namespace zermelo::test
