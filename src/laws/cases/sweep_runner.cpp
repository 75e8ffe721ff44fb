#include "laws/cases/sweep_runner.hpp"

#include <fmt/format.h>

#include "base/runtime/indices.hpp"
#include "base/text.hpp"
#include "language/fault_text.hpp"
#include "language/nodes.hpp"
#include "language/writes.hpp"

namespace zermelo {
namespace {

using lang::Binding;

compile::ModelOptions varying_in(const lang::Sweep& sweep, compile::ModelOptions options) {
  for (const lang::SweptName& swept : sweep.names) {
    if (swept.binding.is(Binding::Kind::Param)) options.varying.insert(swept.binding.index);
  }
  return options;
}

/// A default that fills a list follows the list's size.
void add_params_of_sizes(const lang::DeclaredType& type, std::set<int>& params) {
  for (const lang::Function& size : type.bounds) params.insert(size.effects.params.begin(), size.effects.params.end());
  for (const lang::DeclaredType& item : type.items) add_params_of_sizes(item, params);
}

std::vector<lang::SweptName> variables_of(const lang::Sweep& sweep, const compile::Model& model) {
  const lang::Program& program = model.program();
  std::vector<lang::SweptName> variables = sweep.names;
  const auto add = [&](const std::string& name, Binding binding) {
    if (std::ranges::count(variables, name, &lang::SweptName::name) == 0) variables.push_back({name, binding});
  };
  for (const int param : params_that_queries_set(model)) {
    const Binding binding{Binding::Kind::Param, param};
    add(program.global(binding).name, binding);
  }
  for (int field = 0; const lang::Global& global : program.fields) add(global.name, {Binding::Kind::Field, field++});
  if (program.partizan) add("turn", {Binding::Kind::Turn});
  return variables;
}

}  // namespace

bool is_given(const compile::Model& model, const lang::Global& param) {
  return std::ranges::count(model.options().params, param.name, &compile::ParamSetting::name) > 0;
}

std::set<int> params_that_queries_set(const compile::Model& model) {
  const lang::Program& program = model.program();
  const std::set<int> written = lang::params_that_main_writes(program);
  std::set<int> followed;
  std::set<int> found;
  for (int i = static_cast<int>(program.params.size()) - 1; i >= 0; --i) {  // a default reads only earlier params
    const lang::Global& param = program.global({Binding::Kind::Param, i});
    if (!model.is_read_by_rules(i) && !followed.contains(i)) continue;
    if (written.contains(i)) {
      found.insert(i);
    } else if (!is_given(model, param)) {
      followed.insert(param.value->effects.params.begin(), param.value->effects.params.end());
      if (param.declared) add_params_of_sizes(*param.declared, followed);
    }
  }
  return found;
}

SweepRunner::SweepRunner(const std::shared_ptr<lang::Program>& program, const std::string& sweep,
                         compile::ModelOptions options, const SolverOptions& solving, Budget& budget)
    : SweepRunner(lang::read_sweep(*program, sweep), program, std::move(options), solving, budget) {}

SweepRunner::SweepRunner(std::shared_ptr<lang::Program> program, const std::vector<lang::SweptName>& names,
                         compile::ModelOptions options, const SolverOptions& solving, Budget& budget)
    : SweepRunner(lang::Sweep{names, {}, {}, {}}, std::move(program), std::move(options), solving, budget) {}

SweepRunner::SweepRunner(lang::Sweep sweep, std::shared_ptr<lang::Program> program, compile::ModelOptions options,
                         const SolverOptions& solving, Budget& budget)
    : program_(std::move(program)),
      sweep_(std::move(sweep)),
      model_(program_, varying_in(sweep_, std::move(options)), budget),
      variables_(variables_of(sweep_, model_)),
      evaluator_(model_.evaluator()),
      oracles_(model_, solving) {
  evaluator_.allow_steps(UINT64_MAX);  // only --time-limit bounds a sweep
  const auto ask = [this](Query query, KeyView key) {
    const std::int64_t answer = oracle().solver.ask(query, key);
    return query == Query::Value ? model_.values().word_of(static_cast<cgt::Form>(answer)) : answer;
  };
  const auto answer = [this](const vm::Site& site, const Datum& position) {
    return site.builtin == lang::Builtin::Ask ? oracle().value(site.query, position)
                                              : oracle().answer(site.builtin, position);
  };
  evaluator_.on_query({ask, answer, &model_.values()});
}

std::vector<std::string> SweepRunner::names() const {
  std::vector<std::string> names;
  for (const lang::SweptName& swept : sweep_.names) names.push_back(swept.name);
  return names;
}

void SweepRunner::bind(const lang::Expr& target, const Datum& value, Point& point) {
  if (target.is(lang::Expr::Kind::Name)) {
    if (target.text == "_") return;
    unswept_.push_back(evaluator_.give(target.binding, value));
    return point.push_back(value);
  }
  const std::vector<Datum> items = elements_of(value);
  if (items.size() != target.operands.size()) {
    throw lang::fault_at(target.at, zr::Fault::Unpack, std::ssize(items), std::ssize(target.operands));
  }
  for (std::size_t i = 0; i < items.size(); ++i) bind(target[i], items[i], point);
}

void SweepRunner::unbind(std::size_t kept) {
  gone_to_.clear();
  for (; unswept_.size() > kept; unswept_.pop_back()) {
    evaluator_.give(variables_[unswept_.size() - 1].binding, std::move(unswept_.back()));
  }
}

bool SweepRunner::run_from(const lang::Sweep& sweep, std::size_t clause, Point& point,
                           const std::function<bool(const Point&)>& visit) {
  if (clause == sweep.clauses.size()) {
    return (skips_invalid_points_ && !is_valid()) || (sweep.filter && !is_true(evaluate(*sweep.filter))) ||
           visit(point);
  }
  const std::size_t outer = point.size();
  return evaluator_.run_over(sweep.clauses[clause].sequence, [&](const Datum& value) {
    bind(sweep.clauses[clause].target, value, point);
    if (!run_from(sweep, clause + 1, point, visit)) return false;
    unbind(outer);
    point.resize(outer);
    return true;
  });
}

void SweepRunner::for_each_point(const lang::Sweep& sweep, const std::function<bool(const Point&)>& visit) {
  Point point;
  unbind(0);
  try {
    if (!sweep.clauses.empty()) run_from(sweep, 0, point, visit);
    for (std::size_t i = 0; sweep.clauses.empty() && i < listed_.size(); ++i) {
      go_to(point = listed_[i]);
      if (!visit(point)) break;
    }
  } catch (Error& error) {
    if (error.kind() != ErrorKind::Interrupted) error.note("point", abbreviate(text_of(point)));
    throw;
  }
}

void SweepRunner::for_each_point(const std::function<bool(const Point&)>& visit) {
  bool is_empty = true;
  for_each_point(sweep_, [&](const Point& point) {
    is_empty = false;
    return visit(point);
  });
  if (is_empty) throw empty_sweep();
}

bool SweepRunner::is_valid() {
  return unless_refused([&] {
    // One number may make a long list, which no step of evaluation counts.
    for (const Datum& value : seen_whole()) budget().spend(value.weight() / 4);
    evaluator_.check_assertions();
  });
}

FirstPoints SweepRunner::first_points(const lang::Sweep& sweep, std::size_t most, std::uint64_t steps) {
  FirstPoints first;
  evaluator_.allow_steps(steps);
  try {
    bool has_more = false;
    const bool has_ended = budget().attempt({.work = steps}, [&] {
      for_each_point(sweep, [&](const Point& point) {
        has_more = first.points.size() == most;
        if (!has_more) first.points.push_back(point);
        return !has_more;
      });
    });
    first.are_all = has_ended && !has_more;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::BadInput) throw;
    first.fault = error;
  }
  evaluator_.allow_steps(UINT64_MAX);
  return first;
}

/// From a range's ends alone. Nothing if the clause is no range, or has a step of 0.
std::optional<bool> SweepRunner::is_in_range(const lang::SweepClause& clause, std::int64_t number) {
  const lang::Expr& sequence = clause.sequence.body[0].exprs[0];
  const bool has_last = sequence.is(lang::Expr::Kind::Range);
  if (!has_last && !sequence.calls(lang::Builtin::Range)) return std::nullopt;
  std::vector<lang::Function>& operands = range_operands_[&clause];
  for (std::size_t i = operands.size(); i < sequence.operands.size(); ++i) {
    lang::Function& operand = operands.emplace_back(clause.sequence);
    operand.body[0].exprs[0] = sequence[i];
    operand.result = sequence[i].type;
  }
  std::vector<std::int64_t> given;
  given.reserve(operands.size());
  for (const lang::Function& operand : operands) given.push_back(evaluate(operand).number());
  if (has_last) return given[0] <= number && number <= given[1];
  const std::int64_t step = given.size() == 3 ? given[2] : 1;
  if (step == 0) return std::nullopt;
  return zr::exclusive_range(given.size() == 1 ? 0 : given[0], given[given.size() == 1 ? 0 : 1], step).contains(number);
}

bool SweepRunner::bind_if_among(const lang::SweepClause& clause, const Point& wanted, Point& point) {
  const std::size_t outer = point.size();
  const bool is_one_number =
      clause.target.is(lang::Expr::Kind::Name) && clause.target.text != "_" && wanted[outer].is_scalar();
  if (const std::optional<bool> is_in = is_one_number ? is_in_range(clause, wanted[outer].number()) : std::nullopt) {
    if (*is_in) bind(clause.target, wanted[outer], point);
    return *is_in;
  }
  return !evaluator_.run_over(clause.sequence, [&](const Datum& value) {
    bind(clause.target, value, point);
    if (std::equal(point.begin(), point.end(), wanted.begin())) return false;
    unbind(outer);
    point.resize(outer);
    return true;
  });
}

bool SweepRunner::go_to_if_swept(const Point& point) {
  unbind(0);
  Point bound;
  for (const lang::SweepClause& clause : sweep_.clauses) {
    if (!bind_if_among(clause, point, bound)) return false;
  }
  return !sweep_.filter || is_true(evaluate(*sweep_.filter));
}

void SweepRunner::go_to(const Point& point) {
  // A param that is given again would have all that follows from it worked out again.
  const Point before = std::exchange(gone_to_, {});
  if (before.size() != point.size()) unbind(0);
  for (std::size_t i = 0; i < point.size(); ++i) {
    if (i == unswept_.size()) {
      unswept_.push_back(evaluator_.give(variables_[i].binding, point[i]));
    } else if (point[i] != before[i]) {
      evaluator_.give(variables_[i].binding, point[i]);
    }
  }
  gone_to_ = point;
}

Oracle& SweepRunner::oracle() {
  if (oracle_ == nullptr || oracle_version_ != evaluator_.params_version()) {
    oracle_ = nullptr;
    oracle_ = &oracles_.under(evaluator_);
    oracle_version_ = evaluator_.params_version();
  }
  return *oracle_;
}

Position SweepRunner::position() {
  const Packing& packing = oracle().game->packing();
  const int turn = packing.partizan() ? static_cast<int>(evaluator_.turn().number()) : 0;
  std::vector<Datum> values;
  while (values.size() < program_->fields.size()) values.push_back(evaluator_.field(values.size()));
  evaluator_.check_assertions();
  return {{packing.encode(values, turn)}, turn};
}

std::int64_t SweepRunner::ask(Query query) { return oracle().solver.ask(query, KeyView(position().parts[0])); }

Point SweepRunner::values_of(const std::vector<lang::SweptName>& names) {
  Point point;
  point.reserve(names.size());
  for (const lang::SweptName& each : names) point.push_back(evaluator_.value_of(each.binding));
  return point;
}

Point SweepRunner::with_position(Point point, KeyView part) {
  const std::vector<Datum> fields = oracle().game->packing().decode(part);
  for (std::size_t i = 0; i < point.size(); ++i) {
    const Binding& variable = variables_[i].binding;
    if (variable.is(Binding::Kind::Field)) point[i] = fields[static_cast<std::size_t>(variable.index)];
    if (variable.is(Binding::Kind::Turn)) point[i] = turn_of(part);
  }
  return point;
}

std::string SweepRunner::text_of(const Point& point) const {
  std::vector<std::string> settings;
  for (const Datum& value : point) settings.push_back(variables_[settings.size()].name + " = " + literal_text(value));
  return join(settings, ", ");
}

}  // namespace zermelo
