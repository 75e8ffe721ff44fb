#include "laws/cases/probe.hpp"

#include "engines/model/form_words.hpp"
#include "ir/vm/game_module.hpp"
#include "language/writes.hpp"

namespace zermelo::guess {
namespace {

Reading reading_at(const vm::Site& site, Reading::Kind kind) { return {{site.at.line, site.at.column}, kind}; }

}  // namespace

Probe::Probe(compile::Model& model, lower::Probe what)
    : Instance(model.program(), model.budget()),
      model_(model),
      what_(what),
      written_(lang::params_that_main_writes(model.program())) {
  lower::Known known = model.plan().known;
  known.probe = what;
  code_ = std::make_shared<const vm::Binary>(vm::game_binary(program(), lower::lower(program(), known, true)));
  vm::Evaluator given = model.evaluator();
  first_params_ = model.run_time_params(given);
}

std::optional<Error> Probe::run(ProbeListener& listener, std::uint64_t steps) try {
  listener_ = &listener;
  steps_left_ = steps;
  console_ = {};
  params_.clear();
  start(code_, first_params_);
  const Active scope(*this);
  module().run_main(data(), console_);
  return std::nullopt;
} catch (const Enough&) {
  return std::nullopt;
} catch (const Error& error) {
  if (!is_fault(error) && !budget().is_out_of_memory(error)) throw;
  return error;
}

void Probe::worked(const vm::Site& /*site*/, std::uint64_t steps) {
  if (steps > steps_left_) throw Enough{};
  steps_left_ -= steps;
}

std::int64_t Probe::read_int(const vm::Site& site) {
  const bool is_list = site.builtin == lang::Builtin::ReadInts;
  numbers_ = listener_->numbers(is_list ? next_list_ : reading_at(site, Reading::Kind::Numbers));
  console_.numbers = {numbers_.data() + 1, numbers_.data() + numbers_.size()};
  return numbers_[0];
}

zr::Numbers Probe::read_line_numbers(const vm::Site& site) {
  numbers_ = listener_->numbers(reading_at(site, Reading::Kind::LineOfNumbers));
  return {numbers_.data(), numbers_.data() + numbers_.size()};
}

void Probe::exchange(const vm::Site& site, const std::int64_t* wire, vm::Wire& reply) {
  using lang::Builtin;
  if (site.purpose == vm::Site::Purpose::SetParams) {
    for (int i = 0; const lang::Global& param : program().params) {
      if (!model_.plan().known.params[static_cast<std::size_t>(i)]) {
        Datum value = vm::receive(program(), param.type, wire);
        if (written_.contains(i)) params_[i] = std::move(value);
      }
      ++i;
    }
  } else if (site.purpose == vm::Site::Purpose::Yield) {
    const auto what = static_cast<lower::Probed>(site.index);
    if (what == lower::Probed::Part) {
      listener_->asked(
          what_ == lower::Probe::Queries ? vm::receive(program(), site.type, wire).items() : std::vector<Datum>(),
          params_);
    } else {
      next_list_ = {{site.at.line, site.at.column}, Reading::Kind::Numbers, *wire, what == lower::Probed::FixedCount};
    }
    reply.push_back(1);
  } else if (site.builtin == Builtin::AtEnd) {
    reply.push_back(listener_->is_at_end() ? 1 : 0);
  } else if (site.builtin == Builtin::ReadWord || site.builtin == Builtin::ReadLine) {
    const auto kind = site.builtin == Builtin::ReadWord ? Reading::Kind::Word : Reading::Kind::Line;
    vm::flatten(Datum::of(listener_->text(reading_at(site, kind))), reply);
  } else {
    throw Enough{};
  }
}

}  // namespace zermelo::guess
