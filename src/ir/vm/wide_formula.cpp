#include "ir/vm/wide_formula.hpp"

#include <stdexcept>

#include "ir/vm/machine.hpp"

namespace zermelo::vm {

WideFormula::WideFormula(const lang::Program& source, const lang::Function& formula, Budget& budget)
    : FragmentRun(source, std::make_shared<const FragmentCode>(source, formula, lower::Fragment::Value, true), budget) {
  constexpr u64 kMostRecurrences = 500;  // enough for a few steps for each bit
  machine().most_calls = kMostRecurrences;
}

std::optional<std::int64_t> WideFormula::at(const Variables& variables) try {
  variables_ = &variables;
  machine().calls = machine().path = 0;
  return run({}, true).number();
} catch (const Error& error) {
  budget().poll();
  if (budget().is_out_of_memory(error)) throw;
  return std::nullopt;
}

std::uint64_t WideFormula::path() const { return machine().path; }

const std::vector<Field>& WideFormula::fields() { throw std::logic_error("a law checks no field against its type"); }

void WideFormula::exchange(const Site& site, const std::int64_t* /*wire*/, Wire& reply) {
  const bool is_known = site.purpose == Site::Purpose::Variable && !site.variable.is(lang::Binding::Kind::Const);
  if (!is_known) throw bad_input("a law reads only the params and the position");
  const Datum* given = (*variables_)(site.variable);
  flatten(given != nullptr ? *given : empty_value(site.type), reply);
}

}  // namespace zermelo::vm
