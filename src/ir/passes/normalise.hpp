#pragma once

#include "ir/program.hpp"

// Brings rules to one form, so that the analyses see what a move does and not how it was spelt. Every move and every
// fault stays, though faults may come in another order, and an overflow in a value that is never used may go.
namespace zermelo::ir {

/// Runs the passes of passes.hpp on the moves, the endings and `final`.
void normalise(Program& program);

/// `x in helper(...)` builds no list, where the helper only appends to the one that it returns.
void test_members_without_lists(Program& program);

/// Unrolls short loops that make no moves, and gives a helper a version for each set of constant arguments. Faults keep
/// their order. It pays only in native code.
void specialise_helpers(Program& program);

/// A field that has become one number for each of its items. The first takes its place, and the others come last.
struct SplitField {
  std::size_t field;
  std::vector<std::size_t> items;
};

/// Splits short lists and tuples, if then every field is a number and there are at most `most_fields`. Where a move
/// gives such a list another length, even for a moment, the new rules fault.
std::vector<SplitField> split_fields(Program& program, std::size_t most_fields);

/// The block with `rewriter` applied, and then without the names of constants and the branches that are not taken.
Block simplified(const Block& block, const Rewriter& rewriter);

}  // namespace zermelo::ir
