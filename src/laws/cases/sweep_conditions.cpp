// A sweep is nested loops, and a clause sees only the names that the clauses before it have set: any other has its
// default, worked out from the same partial point. A condition sees the whole point. So each name that a clause would
// read differently is replaced by its definition.
#include "laws/cases/sweep_conditions.hpp"

#include "laws/proof/formulas.hpp"

namespace zermelo::guess {
namespace {

using lang::Binding;
using lang::Expr;

bool is_among(const std::vector<lang::SweptName>& names, const Binding& variable) {
  return std::ranges::count(names, variable, &lang::SweptName::binding) > 0;
}

/// What one clause sees.
class PartialPoint {
 public:
  /// The first `count` swept names are set.
  PartialPoint(SweepRunner& runner, std::ptrdiff_t count)
      : runner_(runner),
        program_(runner.program()),
        set_(runner.sweep().names.begin(), runner.sweep().names.begin() + count) {}

  /// Rewrites `expr` so that it has at the whole point the value that it has here.
  void adapt(Expr& expr) {
    lang::rewrite(expr, [&](Expr& part) {
      if (part.binding.is(Binding::Kind::Helper) && reads_a_change(program_.helper(part.binding).effects))
        throw symbolic::Unsupported{"a helper that reads a name before it is swept", part.at};
      if (part.calls(lang::Builtin::Ask)) throw symbolic::Unsupported{"a query in the domain", part.at};
      if (!part.is(Expr::Kind::Name) || !will_change(part.binding)) return;
      Expr value = definition_of(part);
      value.keyword = part.keyword;
      part = std::move(value);
    });
  }

 private:
  bool is_set_by_flag(const Binding& variable) const {
    return variable.is(Binding::Kind::Param) && is_given(runner_.model(), program_.global(variable));
  }

  /// Whether the later clauses may change its value.
  bool will_change(const Binding& variable) const {
    if (is_among(runner_.sweep().names, variable)) return !is_among(set_, variable);
    const bool is_global =
        variable.is(Binding::Kind::Param) || variable.is(Binding::Kind::Const) || variable.is(Binding::Kind::Field);
    return is_global && !is_set_by_flag(variable) && reads_a_change(program_.global(variable).value->effects);
  }

  bool reads_a_change(const lang::Effects& effects) const {
    const auto changes = [&](Binding::Kind kind, const std::set<int>& indices) {
      return std::ranges::any_of(indices, [&](int index) { return will_change({kind, index}); });
    };
    return changes(Binding::Kind::Param, effects.params) || changes(Binding::Kind::Field, effects.fields) ||
           (effects.reads_turn && will_change({Binding::Kind::Turn}));
  }

  Expr definition_of(const Expr& name) {
    const auto number = [&](std::int64_t value) {
      const Expr::Kind kind = name.type == lang::kBool ? Expr::Kind::Truth : Expr::Kind::Number;
      return Expr{.kind = kind, .at = name.at, .number = value, .type = name.type};
    };
    if (name.binding.is(Binding::Kind::Turn)) return number(0);
    if (is_set_by_flag(name.binding) && name.type.is_number()) {
      vm::Evaluator given = runner_.model().evaluator();
      return number(given.value_of(name.binding).number());
    }
    const std::optional<lang::Function>& definition = program_.global(name.binding).value;
    if (is_set_by_flag(name.binding) || !definition || !definition->locals.empty() || definition->result != name.type)
      throw symbolic::Unsupported{"'" + name.text + "', which is read before the sweep has settled it", name.at};
    Expr value = definition->body[0].exprs[0];
    adapt(value);
    return value;
  }

  SweepRunner& runner_;
  const lang::Program& program_;
  std::vector<lang::SweptName> set_;
};

lang::Function has_default(const lang::Program& program, const Binding& variable) {
  std::optional<lang::Function> test = lang::default_of(program, variable);
  const lang::Global& global = program.global(variable);
  if (!test) throw symbolic::Unsupported{"the default of '" + global.name + "'", global.at};
  return std::move(*test);
}

}  // namespace

std::vector<lang::Function> conditions_of_other_params(SweepRunner& runner, const std::vector<lang::SweptName>& free) {
  lang::Program& program = runner.program();
  vm::Evaluator given = runner.model().evaluator();
  std::vector<lang::Function> conditions;
  for (std::size_t i = 0; i < program.params.size(); ++i) {
    const lang::Global& param = program.params[i];
    const Binding variable{Binding::Kind::Param, static_cast<int>(i)};
    if (is_among(free, variable) || runner.model().plan().known.params[i] || !param.type.is_number()) continue;
    conditions.push_back(is_given(runner.model(), param)
                             ? lang::read_claim(program, param.name + " == " + literal_text(given.param(i)))
                             : has_default(program, variable));
  }
  return conditions;
}

std::vector<lang::Function> conditions_of_sweep(SweepRunner& runner) {
  lang::Program& program = runner.program();
  const lang::Sweep& sweep = runner.sweep();
  std::vector<lang::Function> conditions = conditions_of_other_params(runner, sweep.names);
  std::ptrdiff_t count = 0;
  for (lang::SweepClause clause : sweep.clauses) {
    PartialPoint(runner, count).adapt(clause.sequence.body[0].exprs[0]);
    conditions.push_back(lang::membership_of(program, clause));
    lang::for_each_name(clause.target, [&](const Expr&) { ++count; });
  }
  if (sweep.filter) conditions.push_back(*sweep.filter);
  for (int i = 0; i < std::ssize(program.fields); ++i) {
    const Binding field{Binding::Kind::Field, i};
    if (!is_among(sweep.names, field)) conditions.push_back(has_default(program, field));
  }
  if (program.partizan && !is_among(sweep.names, {Binding::Kind::Turn}))
    conditions.push_back(lang::read_claim(program, "turn == 0"));
  return conditions;
}

}  // namespace zermelo::guess
