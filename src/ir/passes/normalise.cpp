#include "ir/passes/normalise.hpp"

#include "ir/passes/passes.hpp"
#include "ir/verifier.hpp"

namespace zermelo::ir {
namespace {

// Each pass leaves the rules right, so stopping early loses only speed. Real rules settle in a few rounds.
constexpr int kMostRounds = 24;

}  // namespace

void normalise(Program& program) {
  // Only for a game of numbers is it worth taking every list apart. Others need theirs as they are: a board's loops
  // become masks, and a list may turn out to be a window or a sum.
  const bool wants_numbers = has_only_numbers(program);
  const auto is_unrolled = [&](const Stmt& loop) { return wants_numbers || contains(loop, Stmt::Kind::Try); };
  for (Function* rule : rules_of(program)) {
    const auto after = [&](std::string_view pass, bool has_changed) {
      rule->body = simplified(rule->body, [](Expr expr) { return expr; });
      verify(program, pass);
      return has_changed;
    };
    bool has_changed = true;
    for (int round = 0; round < kMostRounds && has_changed; ++round) {
      has_changed = after("inlining", inline_helpers(program, *rule));
      has_changed |= after("fusing", fuse_lists(*rule));
      has_changed |= after("splitting locals", wants_numbers && split_locals(*rule));
      has_changed |= after("unrolling", unroll_loops(*rule, is_unrolled));
    }
    merge_guards(*rule);
    verify(program, "merging guards");
    find_erasures(*rule);
  }
}

}  // namespace zermelo::ir
