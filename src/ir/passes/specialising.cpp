// Partial evaluation. Rules often look up what a piece does in a constant table, inside a loop over the pieces. Once
// that loop is unrolled, each call in it has a constant argument, and gets a version of its helper for just that. There
// the look-up is gone, so the loop over the piece's directions can be unrolled in turn. A short list that is built by
// an unrolled loop is written out, and needs no memory.
#include <algorithm>

#include "ir/passes/passes.hpp"

namespace zermelo::ir {
namespace {

constexpr std::size_t kMostGrowth = 3000;  // in terms, which is about a second of the C++ compiler's time
constexpr int kDeepestNest = 6;

/// Whether the variable is itself an index, or, if calls count, an argument.
bool selects(const Block& block, int variable, bool calls_count) {
  const auto is_it = [&](const Expr& expr) { return expr.is(Op::Local, variable); };
  bool does = false;
  walk_expressions(block, [&](const Expr& expr) {
    does |= expr.is(Op::Index) && is_it(expr[1]);
    does |= calls_count && expr.is(Op::Call) && std::ranges::any_of(expr.operands, is_it);
  });
  return does;
}

/// Copies of a search or of a scan of a grid only take long to compile.
bool is_heavy(const Block& block) {
  return reads_a_grid(block) ||
         std::ranges::any_of(block, [](const Stmt& stmt) { return contains(stmt, Stmt::Kind::Loop); });
}

bool can_be_copied(const Function& helper) {
  return !helper.is_recursive && !helper.acts && std::ranges::none_of(helper.variables, &Variable::is_kept);
}

class Specialiser {
 public:
  enum class Role : std::uint8_t { Rule, Helper, HelperWithConstants };

  explicit Specialiser(Program& program) : program_(program) {}

  void specialise(Function& function, Role role) {
    const auto is_worth_unrolling = [&](const Stmt& loop) {
      const Expr& items = loop.exprs[0];
      const bool was_looked_up = role == Role::HelperWithConstants &&
                                 (items.is(Op::Constant) || (items.is(Op::Through) && items[0] == items[1]));
      return growth_ < kMostGrowth && !contains(loop, Stmt::Kind::Try) && !is_heavy(loop.body) &&
             (was_looked_up || selects(loop.body, loop.id, role != Role::Rule));
    };
    bool has_changed = true;
    for (int round = 0; round < kDeepestNest && has_changed; ++round) {
      function.body = simplified(function.body, [](Expr expr) { return expr; });
      const std::size_t before = size_of(function.body);
      has_changed = unroll_loops(function, is_worth_unrolling);
      growth_ += std::max(size_of(function.body), before) - before;
    }
    join_declarations(function.body);
    split_locals(function);
    function.body = simplified(function.body, [&](Expr expr) {
      if (expr.is(Op::Call)) expr.id = version_for(expr);
      return expr;
    });
  }

 private:
  using Constants = std::map<int, Datum>;  // by parameter

  /// The helper itself stays as it is, for `main` and the symmetries.
  int version_for(const Expr& call) {
    const Function& helper = program_.helpers[static_cast<std::size_t>(call.id)];
    if (!can_be_copied(helper)) return call.id;
    Constants constants;
    std::vector<std::int64_t> name{call.id};
    for (std::size_t i = 0; i < helper.arity && !is_heavy(helper.body); ++i) {
      const int parameter = static_cast<int>(i);
      if (!call[i].is_number() || helper.variables[i].is_assigned || !selects(helper.body, parameter, false)) continue;
      constants[parameter] = call[i].value;
      name.insert(name.end(), {parameter, call[i].number()});
    }
    if (const auto known = versions_.find(name); known != versions_.end()) return known->second;
    if (growth_ >= kMostGrowth) return call.id;
    growth_ += constants.empty() ? 0 : size_of(helper.body);
    Function version = helper;
    rewrite(version.body, [&](Expr expr) {
      if (expr.is(Op::Local) && constants.contains(expr.id)) expr = constant(constants[expr.id], expr.type);
      return expr;
    });
    specialise(version, constants.empty() ? Role::Helper : Role::HelperWithConstants);
    program_.helpers.push_back(std::move(version));
    return versions_[name] = static_cast<int>(program_.helpers.size()) - 1;
  }

  Program& program_;
  std::map<std::vector<std::int64_t>, int> versions_;  // by the helper, and then each constant's place and value
  std::size_t growth_ = 0;
};

}  // namespace

void specialise_helpers(Program& program) {
  Specialiser specialiser(program);
  std::vector<Function*> rules = rules_of(program);
  std::ranges::reverse(rules);  // the moves run most often, so they have the first claim on growth
  for (Function* rule : rules) specialiser.specialise(*rule, Specialiser::Role::Rule);
}

}  // namespace zermelo::ir
