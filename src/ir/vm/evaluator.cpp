#include "ir/vm/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/platform/machine.hpp"
#include "base/text.hpp"
#include "ir/vm/fragment.hpp"
#include "ir/vm/machine.hpp"
#include "language/fault_text.hpp"
#include "language/limits.hpp"

namespace zermelo::vm {
namespace {

using lang::Binding;
using lang::kLargestSizedType;

std::int64_t cell_count(const Shape& shape) {
  std::int64_t cells = shape.items.empty() ? 1 : 0;
  for (const Shape& item : shape.items) cells += cell_count(item);
  for (const std::int64_t factor : {shape.size, shape.columns}) {
    cells = std::min(cells, kLargestSizedType + 1) * std::clamp<std::int64_t>(factor, 1, kLargestSizedType + 1);
  }
  return std::min(cells, kLargestSizedType + 1);
}

Datum conform_at(const Datum& value, const Shape& shape, const std::string& owner, const lang::Location& at) {
  try {
    return conform(value, shape, owner);
  } catch (Error& error) {
    error.place_at(mark_of(at));
    throw;
  }
}

void keep_order(Shape& shape) {
  shape.keeps_order = true;
  std::ranges::for_each(shape.items, keep_order);
}

}  // namespace

struct Evaluator::Library {
  std::mutex mutex;
  std::map<FunctionKey, std::shared_ptr<const FragmentCode>> fragments;
};

/// A fragment that reads from an evaluator. What it has read stays as it is until its next call, so a visitor may give
/// the evaluator other values.
class Evaluator::Run : public FragmentRun {
 public:
  Run(Evaluator& owner, std::shared_ptr<const FragmentCode> code)
      : FragmentRun(owner.program_, std::move(code), owner.budget_), owner_(owner), key_(budget()) {
    machine().console = &console_;
  }

  Datum call(const std::vector<Datum>& arguments, const Visitor& visit) {
    visit_ = &visit;
    if (code().fills_fields) setup().extents = owner_.packing().extents().data();
    return run(arguments, std::exchange(params_version_, owner_.params_version_) != owner_.params_version_);
  }

 private:
  const std::vector<Field>& fields() override { return owner_.packing().fields(); }
  lang::GameValues* values() override { return owner_.answerer_.values; }

  std::int64_t ask(const Site& site, Word head) override {
    return owner_.answerer_.ask(site.query, KeyView(head < zr::kLongKey ? &head : key_sink_.begin));
  }

  void exchange(const Site& site, const std::int64_t* wire, Wire& reply) override {
    if (site.purpose == Site::Purpose::SetParams) {
      setup().extents = owner_.packing().extents().data();
    } else if (site.purpose == Site::Purpose::Variable) {
      flatten(owner_.value_of(site.variable), reply);
    } else if (site.purpose == Site::Purpose::Yield) {
      reply.push_back((*visit_)(receive(program(), site.type, wire)) ? 1 : 0);
    } else {
      flatten(owner_.answerer_.answer(site, receive(program(), lang::kPosition, wire)), reply);
    }
  }

  void worked(const Site& site, std::uint64_t steps) override {
    if (steps > owner_.steps_left_) {
      owner_.steps_left_ = 0;
      throw error_at(site.at, "working this out is over the limit for constant evaluation", ErrorKind::Limit)
          .hint("check that its loops end; heavy work belongs in a const that only rules or main use");
    }
    owner_.steps_left_ -= steps;
  }

  Evaluator& owner_;
  const Visitor* visit_ = nullptr;
  std::uint64_t params_version_ = 0;
  Buffer<Word> key_;
  BufferSink key_sink_{key_};
  zr::Console console_{{}, {}, &key_sink_};
};

Evaluator::Evaluator(const lang::Program& program, Budget& budget)
    : program_(program),
      budget_(budget),
      library_(std::make_shared<Library>()),
      given_params_(program.params.size()),
      params_(program.params.size()),
      consts_(program.consts.size()),
      given_fields_(program.fields.size()),
      fields_(program.fields.size()),
      field_shapes_(program.fields.size()),
      steps_left_(lang::kConstantSteps) {}

std::optional<Datum> Evaluator::give(const Binding& variable, std::optional<Datum> value) {
  const auto index = static_cast<std::size_t>(variable.index);
  if (variable.is(Binding::Kind::Turn)) {
    const std::int64_t turn = value ? value->number() : 0;
    if (turn != 0 && turn != 1) throw lang::fault_at({}, zr::Fault::BadTurn, turn);
    return std::exchange(turn_, turn);
  }
  if (variable.is(Binding::Kind::Field)) {
    fields_[index].reset();
    return std::exchange(given_fields_[index], std::move(value));
  }
  ++params_version_;
  packing_.reset();
  for (auto* derived : {&params_, &consts_, &fields_}) std::ranges::fill(*derived, std::nullopt);
  std::ranges::fill(field_shapes_, std::nullopt);
  return std::exchange(given_params_[index], std::move(value));
}

const Datum& Evaluator::field(std::size_t index) {
  if (fields_[index]) return *fields_[index];
  const std::optional<Datum>& given = given_fields_[index];
  if (!given) return fields_[index].emplace(start_of(index));
  const lang::Global& global = program_.fields[index];
  if (!field_shapes_[index]) field_shapes_[index] = shape_of(global);
  if (field_shapes_[index]->kind == Shape::Kind::Int && given->kind() == Datum::Kind::Int) return *given;
  return fields_[index].emplace(conform(*given, *field_shapes_[index], "the field '" + global.name + "'"));
}

Datum Evaluator::start_of(std::size_t field) {
  const lang::Global& global = program_.fields[field];
  if (!global.value)
    throw bad_input(fmt::format("the field '{}' has no value here: it has no start value", global.name));
  return conform_at(run(*global.value), shape_of(global), "the field '" + global.name + "'", global.value->at);
}

const Datum& Evaluator::param(std::size_t index) {
  if (params_[index]) return *params_[index];
  const lang::Global& global = program_.params[index];
  const std::string owner = fmt::format("the param '{}'", global.name);
  Shape shape = shape_of(global);
  keep_order(shape);
  return params_[index].emplace(given_params_[index] ? conform(*given_params_[index], shape, owner)
                                                     : conform_at(run(*global.value), shape, owner, global.value->at));
}

const Datum& Evaluator::constant(std::size_t index) {
  if (consts_[index]) return *consts_[index];
  return consts_[index].emplace(run(*program_.consts[index].value));
}

const Datum& Evaluator::value_of(const Binding& variable) {
  const auto index = static_cast<std::size_t>(variable.index);
  if (variable.is(Binding::Kind::Field)) return field(index);
  if (variable.is(Binding::Kind::Param)) return param(index);
  return variable.is(Binding::Kind::Const) ? constant(index) : turn_;
}

void Evaluator::check_assertions() {
  for (const lang::Function& assertion : program_.assertions) run(assertion);
}

Datum Evaluator::run(const lang::Function& function, lower::Fragment kind, const std::vector<Datum>& arguments,
                     const Visitor& visit) {
  const FunctionKey key(function.identity.number(), kind);
  std::shared_ptr<Run>& run = runs_[key];
  if (!run) {
    const std::scoped_lock lock(library_->mutex);
    std::shared_ptr<const FragmentCode>& code = library_->fragments[key];
    if (!code) code = std::make_shared<const FragmentCode>(program_, function, kind);
    run = std::make_shared<Run>(*this, code);
  }
  if (stack_is_low()) throw lang::fault_at(function.at, zr::Fault::TooDeep);  // in a long chain of consts
  return run->call(arguments, visit);
}

void Evaluator::try_move(const lang::Function& move) {
  std::vector<Datum> state{turn_};
  for (std::size_t i = 0; i < fields_.size(); ++i) state.push_back(field(i));
  run(move, lower::Fragment::Move, state, watcher_);
}

Shape Evaluator::shape_of(const lang::Global& global) {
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

Shape Evaluator::resolve(const lang::DeclaredType& type) {
  Shape shape;
  shape.kind = type.kind;
  std::vector<std::int64_t> bounds;
  for (const lang::Function& bound : type.bounds) {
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
  for (const lang::DeclaredType& item : type.items) shape.items.push_back(resolve(item));
  return shape;
}

std::vector<Field> Evaluator::fields() {
  std::vector<Field> fields;
  for (const lang::Global& global : program_.fields) {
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

const Packing& Evaluator::packing() {
  if (!packing_) {
    std::vector<Field> shapes;
    for (const lang::Global& global : program_.fields) shapes.push_back({global.name, shape_of(global)});
    packing_ = std::make_shared<const Packing>(std::move(shapes), program_.partizan);
  }
  return *packing_;
}

}  // namespace zermelo::vm
