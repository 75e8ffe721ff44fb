#include "lang/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/machine.hpp"
#include "base/text.hpp"
#include "lang/limits.hpp"
#include "lang/operations.hpp"

namespace zermelo::lang {
namespace {

std::int64_t cell_count(const Shape& shape) {
  std::int64_t cells = shape.items.empty() ? 1 : 0;
  for (const Shape& item : shape.items) cells += cell_count(item);
  for (const std::int64_t factor : {shape.size, shape.columns}) {
    cells = std::min(cells, kLargestSizedType + 1) * std::clamp<std::int64_t>(factor, 1, kLargestSizedType + 1);
  }
  return std::min(cells, kLargestSizedType + 1);
}

Datum conform_at(const Datum& value, const Shape& shape, const std::string& owner, const Location& at) {
  try {
    return conform(value, shape, owner);
  } catch (Error& error) {
    error.place_at(mark_of(at));
    throw;
  }
}

bool has_any_length(const Type& type) {
  return type.is(Type::Flavour::Tuple) || std::ranges::any_of(type.items, has_any_length);
}

/// A tuple that was written out may stand where one of any length is expected.
Datum with_kinds_of(Datum value, const Type& type) {
  return has_any_length(type) ? retagged(value, type) : std::move(value);
}

void keep_order(Shape& shape) {
  shape.keeps_order = true;
  std::ranges::for_each(shape.items, keep_order);
}

}  // namespace

Evaluator::Evaluator(const Program& program, const Budget& budget)
    : program_(program),
      budget_(budget),
      given_params_(program.params.size()),
      params_(program.params.size()),
      consts_(program.consts.size()),
      given_fields_(program.fields.size()),
      fields_(program.fields.size()),
      field_shapes_(program.fields.size()),
      steps_left_(kConstantSteps) {}

std::optional<Datum> Evaluator::give(const Binding& variable, std::optional<Datum> value) {
  const auto index = static_cast<std::size_t>(variable.index);
  if (variable.is(Binding::Kind::Turn)) {
    const std::int64_t turn = value ? value->number() : 0;
    if (turn != 0 && turn != 1) throw fault_at({}, zr::Fault::BadTurn, turn);
    return std::exchange(turn_, turn);
  }
  if (variable.is(Binding::Kind::Field)) {
    fields_[index].reset();
    return std::exchange(given_fields_[index], std::move(value));
  }
  ++params_version_;
  caches_.clear();
  for (auto* derived : {&params_, &consts_, &fields_}) std::ranges::fill(*derived, std::nullopt);
  std::ranges::fill(field_shapes_, std::nullopt);
  return std::exchange(given_params_[index], std::move(value));
}

const Datum& Evaluator::field(std::size_t index) {
  if (fields_[index]) return *fields_[index];
  const std::optional<Datum>& given = given_fields_[index];
  if (!given) return fields_[index].emplace(start_of(index));
  const Global& global = program_.fields[index];
  if (!field_shapes_[index]) field_shapes_[index] = shape_of(global);
  if (field_shapes_[index]->kind == Shape::Kind::Int && given->kind() == Datum::Kind::Int) return *given;
  return fields_[index].emplace(conform(*given, *field_shapes_[index], "the field '" + global.name + "'"));
}

Datum Evaluator::start_of(std::size_t field) {
  const Global& global = program_.fields[field];
  if (!global.value)
    throw bad_input(fmt::format("the field '{}' has no value here: it has no start value", global.name));
  return conform_at(run(*global.value), shape_of(global), "the field '" + global.name + "'", global.value->at);
}

const Datum& Evaluator::param(std::size_t index) {
  if (params_[index]) return *params_[index];
  const Global& global = program_.params[index];
  const std::string owner = fmt::format("the param '{}'", global.name);
  Shape shape = shape_of(global);
  keep_order(shape);
  return params_[index].emplace(given_params_[index] ? conform(*given_params_[index], shape, owner)
                                                     : conform_at(run(*global.value), shape, owner, global.value->at));
}

const Datum& Evaluator::constant(std::size_t index) {
  if (consts_[index]) return *consts_[index];
  const Global& global = program_.consts[index];
  return consts_[index].emplace(retagged(run(*global.value), global.type));
}

void Evaluator::check_assertions() {
  for (const Function& assertion : program_.assertions) run(assertion);
}

Datum Evaluator::run(const Function& function) {
  std::vector<Datum> none;
  return with_kinds_of(call(function, none, function.at), function.result);
}

Datum Evaluator::run_label(const Function& label, const std::vector<Datum>& variables) {
  Frame frame{std::vector<std::optional<Datum>>(label.locals.size()), {}, &label};
  const Entered entered{frame_, std::exchange(frame_, &frame)};
  auto given = variables.begin();
  for (const Expr* name : variables_of(label)) local(*name) = with_kinds_of(*given++, name->type);
  // The guard may name a value, with `:=`.
  if (!label.header.empty() && !label.header.back().is(Expr::Kind::Clause)) evaluate(label.header.back());
  block(label.body);
  return frame.result.value();
}

void Evaluator::try_move(const Function& move) {
  Frame frame{std::vector<std::optional<Datum>>(move.locals.size()), {}, &move};
  const Entered entered{frame_, std::exchange(frame_, &frame)};
  for (std::size_t i = 0; i < fields_.size(); ++i) fields_[i] = Datum(field(i));
  const std::vector<std::optional<Datum>> position = fields_;
  try {
    for_each_binding(move.header, 0, [&] {
      std::vector<std::optional<Datum>> variables = frame.locals;
      block(move.body);
      frame.locals = std::move(variables);
      fields_ = position;
      return true;
    });
  } catch (const Error&) {
    fields_ = position;
    throw;
  }
}

bool Evaluator::run_over(const Function& function, const Visitor& visit) {
  Frame frame{std::vector<std::optional<Datum>>(function.locals.size()), {}, &function};
  const Entered entered{frame_, std::exchange(frame_, &frame)};
  return for_each(function.body[0].exprs[0], visit);
}

Shape Evaluator::shape_of(const Global& global) {
  if (!global.declared) return lang::shape_of(global.type);
  Shape shape = resolve(*global.declared);
  if (cell_count(shape) > kLargestSizedType) {
    throw error_at(
        global.at,
        fmt::format("'{}' is over the size limit of {} elements", global.name, with_commas(kLargestSizedType)),
        ErrorKind::Limit);
  }
  return shape;
}

Shape Evaluator::resolve(const DeclaredType& type) {
  Shape shape;
  shape.kind = type.kind;
  std::vector<std::int64_t> bounds;
  for (const Function& bound : type.bounds) {
    bounds.push_back(run(bound).number());
    if (type.kind != Shape::Kind::Range && bounds.back() < 0) {
      throw error_at(bound.at, fmt::format("a size cannot be negative, and this is {}", bounds.back()));
    }
  }
  if (type.kind == Shape::Kind::Range) {
    shape.low = bounds[0];
    shape.high = bounds[1];
  } else if (!bounds.empty()) {
    shape.size = bounds[0];
    if (bounds.size() == 2) shape.columns = bounds[1];
  }
  for (const DeclaredType& item : type.items) shape.items.push_back(resolve(item));
  return shape;
}

std::vector<Field> Evaluator::fields() {
  std::vector<Field> fields;
  for (const Global& global : program_.fields) {
    Field& field = fields.emplace_back(Field{global.name, shape_of(global)});
    if (!global.value) continue;
    try {
      field.start = start_of(fields.size() - 1);
    } catch (const Error& error) {
      budget_.poll();
      field.start_fault = error;
    }
  }
  return fields;
}

Datum Evaluator::call(const Function& function, std::vector<Datum>& arguments, const Location& at) {
  if (stack_is_low()) throw fault_at(at, zr::Fault::TooDeep);
  Frame frame{std::vector<std::optional<Datum>>(function.locals.size()), {}, &function};
  std::ranges::move(arguments, frame.locals.begin());
  const Entered entered{frame_, std::exchange(frame_, &frame)};
  block(function.body);
  if (!frame.result && function.result != kNone) throw fault_at(function.at, zr::Fault::NoReturn);
  for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = std::move(frame.locals[i]).value_or(Datum());
  return frame.result ? std::move(*frame.result) : Datum();
}

Datum Evaluator::helper_call(const Expr& expr) {
  std::vector<Datum> arguments = operands_of(expr);
  for (const Expr& argument : expr.operands) {
    if (argument.is_written()) local(argument).reset();  // so that the helper holds the only copy
  }
  Datum result = call(program_.callee(expr), arguments, expr.at);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (expr[i].is_written()) local(expr[i]) = std::move(arguments[i]);
  }
  return result;
}

std::optional<Datum>& Evaluator::local(const Expr& name) {
  if (name.binding.is(Binding::Kind::Field)) return fields_[static_cast<std::size_t>(name.binding.index)];
  if (!frame_->function->local(name).is_kept) return frame_->locals[static_cast<std::size_t>(name.binding.index)];
  return caches_.try_emplace(frame_->function, dict_of({})).first->second;
}

void Evaluator::spend(std::uint64_t steps, const Location& at) {
  budget_.poll();
  if (steps > steps_left_) {
    throw error_at(at, "working this out is over the limit for constant evaluation", ErrorKind::Limit)
        .hint("check that its loops end; heavy work belongs in a const that only rules or main use");
  }
  steps_left_ -= steps;
}

void Evaluator::spend_on_list(std::size_t length, const Location& at) {
  if (length > kLongestEvaluatedList) {
    throw error_at(at,
                   fmt::format("this list is over the size limit of {} elements", with_commas(kLongestEvaluatedList)),
                   ErrorKind::Limit);
  }
  constexpr std::size_t kWorthMeasuring = 1 << 16;
  if (kMemoryIsMeasurable && length >= kWorthMeasuring &&
      resident_memory() + length * sizeof(Datum) > budget_.memory_limit())
    throw budget_.out_of_memory();
  spend(length, at);
}

}  // namespace zermelo::lang
