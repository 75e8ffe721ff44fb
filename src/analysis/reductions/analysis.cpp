#include "analysis/reductions/analysis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/reductions/chains.hpp"
#include "analysis/reductions/checks.hpp"
#include "analysis/reductions/conflicts.hpp"
#include "analysis/reductions/divisors.hpp"
#include "analysis/reductions/flags.hpp"
#include "analysis/reductions/histories.hpp"
#include "analysis/reductions/lookups.hpp"
#include "analysis/reductions/prefix_sums.hpp"
#include "analysis/reductions/recoder.hpp"
#include "analysis/reductions/subsets.hpp"
#include "analysis/reductions/unmoves.hpp"
#include "analysis/reductions/windows.hpp"
#include "base/runtime/kernel_abi.hpp"
#include "base/text.hpp"
#include "ir/passes/normalise.hpp"
#include "ir/verifier.hpp"

namespace zermelo::analysis {
namespace {

constexpr std::size_t kLargestAnalysed = 4000;  // operations; the proofs take longer than linear time

/// What holds of the fields by their types, and of divisors in any game that is worth a flat array.
void add_plain_assumptions(const ir::Program& program, std::vector<Expr>& assumed) {
  std::set<Expr> found;
  for (std::size_t i = 0; i < program.fields.size(); ++i) {
    const std::vector<Expr>& bounds = program.fields[i].bounds;
    if (!bounds.empty()) found.insert({at_most(bounds[0], program.field(i)), at_most(program.field(i), bounds[1])});
  }
  for (const ir::Function& move : program.moves) {
    ir::walk_expressions(move.body, [&](const Expr& expr) {
      if ((expr.is(Op::Modulo) || expr.is(Op::Divide)) && is_state_free(expr[1]) && !expr[1].is_number())
        found.insert(at_least(expr[1], 1));
    });
  }
  assumed.insert(assumed.end(), found.begin(), found.end());
}

/// The data that says how far moves go. Whether it is positive, as it usually is, can be checked at run time.
std::set<Expr> step_sizes(const std::vector<Transition>& transitions) {
  std::set<Expr> sizes;
  for (const Transition& move : transitions) {
    const std::function<void(const Expr&)> add = [&](const Expr& value) {
      for (const auto& [atom, factor] : Linear::of(value).terms) {
        const std::optional<Expr> source = move.facts.source_of(atom);
        if (source && !atom.is_number())
          sizes.insert(is_state_free(atom) ? atom : Expr{Op::Least, ir::kInt, {*source}});
        for (const HeaderLoop& loop : move.loops) {
          if (loop.variable == atom && ir::is_range(loop.sequence)) add(loop.sequence[0]);
        }
        if (atom.is(Op::Min) || atom.is(Op::Max) || atom.is(Op::Clamp) || atom.is(Op::Multiply))
          std::ranges::for_each(atom.operands, add);
      }
    };
    std::ranges::for_each(move.fields, add);
  }
  return sizes;
}

std::string order_text(const ir::Program& program, const Order& order) {
  std::vector<std::string> steps;
  for (std::size_t i = 0; i < order.measured; ++i)
    steps.push_back(
        fmt::format("{} {}", order.axes[i].sign > 0 ? "lowers" : "raises", program.fields[order.axes[i].field].name));
  return steps.empty() ? "there are no moves"
                       : fmt::format("every move {}, so plain loops need no stack", join(steps, ", or else "));
}

bool suits_an_array(const ir::Program& program, Findings& findings) {
  const auto other =
      std::ranges::find_if(program.fields, [](const ir::Field& field) { return !field.type.is_number(); });
  if (other != program.fields.end())
    findings.obstacle(Topic::Box, fmt::format("'{}' is not a number, so positions are hashed", other->name), other->at);
  return other == program.fields.end() && program.fields.size() <= zr::kMostAxes;
}

std::optional<DensePlan> plan_dense(const ir::Program& reduced, std::vector<Expr> assumed, const Aims& aims,
                                    Constants& constants, Findings& findings) {
  if (!suits_an_array(reduced, findings)) return std::nullopt;
  DensePlan plan{reduced, {}};
  ir::Program& program = plan.program;
  add_plain_assumptions(program, assumed);
  std::optional<Invariants> invariants = find_invariants(program, assumed);
  if (!invariants) {
    findings.obstacle(Topic::Box, "the moves have too many paths to follow, so positions are hashed",
                      ir::rules_of(program).back()->at);
    return std::nullopt;
  }
  lang::Location no_order;
  plan.order = find_order(program, invariants->transitions, aims.nesting, no_order);
  if (const std::set<Expr> sizes = plan.order ? std::set<Expr>() : step_sizes(invariants->transitions);
      !sizes.empty()) {
    for (const Expr& size : sizes) assumed.push_back(at_least(size, 1));
    std::optional<Invariants> stronger = find_invariants(program, assumed);
    plan.order = stronger ? find_order(program, stronger->transitions, aims.nesting, no_order) : std::nullopt;
    if (plan.order) invariants = std::move(stronger);
  }
  std::optional<Reach> reach = find_reach(program, *invariants, constants, findings);
  if (!reach) return std::nullopt;
  plan.reach = std::move(*reach);
  plan.invariants = invariants->conditions;
  if (!plan.order) {
    findings.obstacle(Topic::Order, "no measure was found that this move always lowers, so the search needs a stack",
                      no_order);
    auto unmoves =
        program.scoring || program.splits ? std::nullopt : find_unmoves(program, invariants->transitions, findings);
    if (!unmoves) return std::nullopt;
    plan.unmoves = std::move(*unmoves);
  }
  findings.found(Topic::Box, "each field has a range, so positions go in a flat array");
  if (plan.order) findings.found(Topic::Order, order_text(program, *plan.order));
  remove_checks(program, invariants->conditions);
  if (plan.order && !program.splits) plan.lines = find_lines(program, invariants->transitions, findings);
  if (plan.order && !findings.has(Topic::Parts)) plan.sieve = find_sieve(program, *invariants);
  if (plan.sieve) findings.found(Topic::Sieve, "for outcomes, each loss marks the positions that can move to it");
  return plan;
}

/// Has the rules' consts worked out beforehand, so that their loops need not ask whether they are.
ir::Function hoist_consts(DensePlan& plan) {
  std::set<Expr> consts;
  const ir::Rewriter mark = [&](Expr expr) {
    if (!expr.is(Op::Const)) return expr;
    consts.insert(expr);
    return ir::unchecked(std::move(expr));
  };
  for (ir::Function* rule : ir::rules_of(plan.program)) ir::rewrite(rule->body, mark);
  for (ir::Function& unmove : plan.sieve ? plan.sieve->unmoves : plan.unmoves) ir::rewrite(unmove.body, mark);
  ir::Function function{"prepare"};
  for (const Expr& value : consts)
    function.body.push_back({Stmt::Kind::Evaluate, {named(Op::Const, value.id, value.type)}});
  return function;
}

bool is_too_large(const ir::Program& program) {
  std::size_t size = 0;
  for (const ir::Function* rule : ir::rules_of(program)) ir::walk_expressions(rule->body, [&](const Expr&) { ++size; });
  return size > kLargestAnalysed;
}

void split_short_lists(Reduction& reduction) {
  const std::vector<ir::Field> old = reduction.program.fields;
  for (const ir::SplitField& split : ir::split_fields(reduction.program, zr::kMostAxes)) {
    const bool is_tuple = old[split.field].type.is_tuple();
    for (std::size_t i = 0; i < split.items.size(); ++i)
      reduction.origins[split.items[i]] = {split.field, is_tuple ? i : 0};
    reduction.add_step([=](EntryWriter& /*code*/, Reduction::Fields fields, const Reduction::Next& next) {
      const Expr whole = fields[split.field];
      fields.resize(std::max(fields.size(), split.items.back() + 1));
      for (std::size_t i = 0; i < split.items.size(); ++i)
        fields[split.items[i]] =
            is_tuple ? ir::member(whole, i) : sure_item(whole, ir::number(static_cast<std::int64_t>(i)));
      next(std::move(fields));
    });
    reduction.findings.found(Topic::SplitField, fmt::format("'{}' is short, so it is held as {} numbers",
                                                            old[split.field].name, split.items.size()));
  }
}

/// Rewrites the rules into ones with fewer or smaller positions. Returns what is true of their fields.
std::vector<Expr> reduce(Analysis& result, const Aims& aims) {
  ir::Program& program = result.program;
  Reduction reduction(program, result.findings);
  const auto run = [&](void (*pass)(Reduction&), std::string_view name, bool is_wanted) {
    if (is_wanted) pass(reduction);
    ir::verify(program, name);
  };
  if (aims.has_grundy_values) result.parts = reduce_to_parts(reduction);
  const bool is_whole = !result.is_a_sum();
  ir::verify(program, "finding parts");
  if (is_whole && aims.has_grundy_values) result.probe = find_conflicts(program, result.findings);
  run(split_short_lists, "splitting fields", is_whole);
  run(reduce_to_windows, "finding windows", is_whole);
  run(reduce_histories, "folding histories", is_whole && aims.may_be_tentative);
  result.residues = reduce_to_residues(reduction);
  ir::verify(program, "finding residues");
  run(reduce_to_subsets, "finding subsets", is_whole && aims.may_be_tentative);
  run(reduce_to_flags, "finding flags", is_whole && aims.may_be_tentative);
  run(split_short_lists, "splitting the fields that are left", is_whole);
  result.entry = reduction.entry();
  result.origins = std::move(reduction.origins);
  return std::move(reduction.invariants);
}

/// For the search, which assumes nothing of a position.
void shorten_search(Analysis& result, const Aims& aims) {
  ir::Program& program = result.program;
  if (program.splits || !ir::has_only_numbers(program)) return;
  for (const bool by_index : {true, false}) {
    ir::Program trial = program;
    if (by_index) index_header_loops(trial);
    const std::optional<std::vector<Transition>> transitions = transitions_of(trial, {});
    if (!transitions) return;
    Findings found;
    if (!by_index && aims.may_be_tentative)
      result.outcome_moves = jump_forced_chains(trial, *transitions, result.findings);
    result.has_lines = !find_lines(trial, *transitions, found).empty();
    if (!result.has_lines) continue;
    for (const Finding& finding : found.all) {
      if (!finding.is_obstacle) result.findings.found(finding.topic, finding.text, finding.at);
    }
    program = std::move(trial);
    return;
  }
}

void index_all_lookups(ir::Program& program, Findings& findings) {
  for (std::size_t i = 0, count = program.helpers.size(); i < count; ++i)
    index_lookups(program, program.helpers[i], findings);
  for (ir::Function* rule : ir::rules_of(program)) index_lookups(program, *rule, findings);
  ir::verify(program, "indexing lookups");
}

void enumerate_all_divisors(ir::Program& program, Findings& findings) {
  for (ir::Function& helper : program.helpers) enumerate_divisors(helper, findings);
  for (ir::Function* rule : ir::rules_of(program)) enumerate_divisors(*rule, findings);
  ir::verify(program, "enumerating divisors");
}

}  // namespace

void speed_up_moves(ir::Program& program, Findings& findings) {
  ir::test_members_without_lists(program);
  enumerate_all_divisors(program, findings);
  index_all_lookups(program, findings);
}

Analysis analyse(ir::Program given, const Aims& aims) {
  Analysis result{std::move(given)};
  ir::Program& program = result.program;
  Findings& findings = result.findings;
  result.first_context = program.params.size();
  if (is_too_large(program)) return result;
  if (program.final_points && !program.scoring) {
    findings.obstacle(Topic::Parts, "the rules are not reduced, since they have 'stuck ... if'",
                      program.final_points->at);
    return result;
  }
  program.symmetries.clear();  // they are of the fields as they are written
  ir::normalise(program);
  std::vector<Expr> invariants = reduce(result, aims);
  result.dead_fields = find_dead_fields(program, findings);
  use_prefix_sums(program, findings);
  ir::verify(program, "using prefix sums");
  enumerate_all_divisors(program, findings);

  Constants constants;
  result.dense = plan_dense(program, std::move(invariants), aims, constants, findings);
  index_all_lookups(program, findings);
  shorten_search(result, aims);
  if (result.dense) {
    // One module holds both, so the dense rules' own helpers and consts come after those of the others.
    ir::Program& dense = result.dense->program;
    dense.helpers = program.helpers;
    dense.consts = program.consts;
    for (ir::Function* rule : ir::rules_of(dense)) index_lookups(dense, *rule, findings);
    for (ir::Function& unmove : result.dense->sieve ? result.dense->sieve->unmoves : result.dense->unmoves)
      index_lookups(dense, unmove, findings);
    result.dense->prepare = hoist_consts(*result.dense);
    ir::verify(dense, "planning a flat array");
  }
  result.constants = constants.define_in(result.dense ? result.dense->program : program);
  ir::verify(program, "analysing", {result.entry, result.probe});
  return result;
}

}  // namespace zermelo::analysis
