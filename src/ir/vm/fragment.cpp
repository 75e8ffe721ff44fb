#include "ir/vm/fragment.hpp"

#include "ir/vm/assembler.hpp"
#include "ir/vm/conversion.hpp"
#include "ir/vm/machine.hpp"

namespace zermelo::vm {
namespace {

struct FragmentModule : zr::Module {
  Bytecode bytecode;
};

}  // namespace

FragmentCode::FragmentCode(const lang::Program& source, const lang::Function& function, lower::Fragment kind,
                           bool is_law) {
  const ir::Program program = lower::lower_fragment(source, function, kind);
  const ir::Function& lowered = program.claims[0];
  const bool is_move = kind == lower::Fragment::Move;
  Assembler out(source, program, is_law ? Mode::Law : Mode::Fragment);
  routine = out.add_routine(lowered, is_law || is_move);
  if (is_law) routine = out.add_routine_that_asks_for_state(lowered.result);

  result = out.represented(lowered.result);
  for (std::size_t i = 0; i < lowered.arity; ++i) parameters.push_back(lowered.variables[i].type);
  if (is_move) parameters.push_back(lang::kInt);
  for (std::size_t i = 0; is_move && i < program.fields.size(); ++i) parameters.push_back(program.fields[i].type);
  ir::walk_expressions(lowered.body, [&](const ir::Expr& expr) { fills_fields |= is_move && expr.is(ir::Op::Fill); });

  const auto module = std::make_shared<FragmentModule>();
  module->create = [](const zr::Setup* setup, const i64* params) -> void* {
    return &Machine::create(static_cast<const FragmentModule&>(*setup->module).bytecode, *setup, params);
  };
  module->bytecode = std::move(out).finish();
  binary = std::make_shared<const Binary>(Binary{module, std::move(module->bytecode.sites)});
}

FragmentRun::FragmentRun(const lang::Program& source, std::shared_ptr<const FragmentCode> code, Budget& budget)
    : Instance(source, budget), code_(std::move(code)) {
  start(code_->binary, {});
}

Datum FragmentRun::run(const std::vector<Datum>& arguments, bool has_new_params) {
  const Active scope(*this);
  has_new_params ? machine().forget_params() : machine().forget_position();
  List given;
  for (std::size_t i = 0; i < arguments.size(); ++i) given.append(value_of(arguments[i], code_->parameters[i]));
  const Value result = machine().call(code_->routine, given.data());
  zr::check(!holds<ir::Wide>(result), 0, zr::Fault::Overflow);
  machine().report_work();
  zr::List<i64> wire;
  send(wire, result, code_->result);
  const i64* start = wire.data();
  return receive(program(), code_->result, start);
}

}  // namespace zermelo::vm
