#include "analysis/reductions/prefix_sums.hpp"

#include <fmt/format.h>

#include "ir/builder.hpp"
#include "ir/print.hpp"

namespace zermelo::analysis {
namespace {

ir::Function prefix_sums_of(const Expr& numbers, const std::string& name, const lang::Location& at) {
  ir::Function function{"sums(" + name + ")", at, ir::Type::list_of(ir::kInt)};
  ir::Builder code(function);
  const Expr sums = code.declare(function.result, ir::make(Op::List, function.result, {ir::number(0)}));
  code.each(numbers, [&](const Expr& item) {
    code.append(sums, ir::arithmetic(Op::Add, ir::item(sums, ir::number(-1)), item, at));
  });
  code.add({Stmt::Kind::Return, {ir::taken(sums)}});
  return function;
}

}  // namespace

void use_prefix_sums(ir::Program& program, Findings& findings) {
  std::map<Expr, Expr> tables;
  const ir::Rewriter replace = [&](Expr sum) {
    if (!sum.is(Op::Sum) || !(sum[0].is(Op::Window) || sum[0].is(Op::Slice)) || !is_state_free(sum[0][0])) return sum;
    const Expr& slice = sum[0];
    const std::string name = ir::text_of(program, slice[0]);
    if (!tables.contains(slice[0])) tables[slice[0]] = program.add_const(prefix_sums_of(slice[0], name, sum.at));
    findings.found(Topic::PrefixSums, fmt::format("sums over slices of '{}' come from its prefix sums", name), sum.at);
    const auto clamped = [&](const Expr& index) { return ir::arithmetic(Op::Clamp, index, ir::length(slice[0])); };
    const auto before = [&](Expr index) { return ir::unchecked(ir::item(tables[slice[0]], std::move(index))); };
    const Expr first = slice.is(Op::Window) ? slice[1] : clamped(slice[1]);
    const Expr stop = slice.is(Op::Window) ? ir::safe_arithmetic(Op::Add, first, slice[2])
                                           : ir::arithmetic(Op::Max, first, clamped(slice[2]));
    return ir::arithmetic(Op::Subtract, before(stop), before(first), sum.at);
  };
  for (ir::Function* rule : ir::rules_of(program)) ir::rewrite(rule->body, replace);
}

}  // namespace zermelo::analysis
