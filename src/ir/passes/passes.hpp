#pragma once

#include <map>

#include "ir/passes/normalise.hpp"

// The normalising passes, a file each. One that returns a bool says whether it has changed anything.
namespace zermelo::ir {

/// Writes out calls of small helpers.
bool inline_helpers(const Program& program, Function& function);
/// Adds the statements of one call to `out`, and gives its result.
Expr written_out(const Function& callee, const Expr& call, Function& caller, Block& out);
/// `xs = []` is lowered to a declaration at the top and an assignment. This makes them one declaration, there.
void join_declarations(Block& block);
/// `xs = [f(x) for x in ys]` and then `for x in xs` become one loop.
bool fuse_lists(Function& function);
using LoopTest = std::function<bool(const Stmt&)>;
/// Unrolls the short loops that are chosen, but not yet those inside them.
bool unroll_loops(Function& function, const LoopTest& is_chosen);
bool reads_a_grid(const Block& block);
/// Gives each item of a short list or tuple its own variable, where its length is known.
bool split_locals(Function& function);
/// Gathers the tests at the start of each Try into one guard.
void merge_guards(Function& function);
/// Turns slices that leave out one item of a field into an Erase.
void find_erasures(Function& function);

constexpr std::size_t kLongestSplit = 8;

/// An operation on a list that is written out, as operations on its items; any other expression as it is.
Expr on_written_items(Expr expr);

inline const Expr& unconverted(const Expr& expr) { return expr.is(Op::Convert) ? expr[0] : expr; }
/// Of an expression whose type is a list.
inline bool is_an_empty_list(const Expr& expr) {
  return unconverted(expr).is(Op::Constant) && unconverted(expr).value.size() == 0;
}

// cloning.cpp
/// Statements of `from`, ready to stand in `to` beside other copies: what they bind, and their labels, are new.
/// `renamed` has the variables of `to` that stand for others of `from`.
Block cloned(const Block& block, const Function& from, Function& to, std::map<int, Expr> renamed = {});
std::size_t size_of(const Block& block);

}  // namespace zermelo::ir
