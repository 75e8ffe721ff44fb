#include "codegen/export/law_source.hpp"

#include "base/text.hpp"
#include "codegen/export/function_printer.hpp"
#include "codegen/export/helpers.hpp"
#include "codegen/export/needless_checks.hpp"

namespace zermelo::standalone {
namespace {

/// The helpers that a wide law takes from outside its namespace. It has the others again, for its own `Int`.
const std::vector<std::string> kSharedWithWide{"Int",   "Word",       "LOSE", "Fault",    "fail",     "kChecks",
                                               "check", "check_fits", "add",  "subtract", "multiply", "wide"};

bool may_pass_64_bits(ir::Function law) {
  using ir::Op;
  drop_needless_checks(law, {});
  bool found = false;
  ir::walk_expressions(law.body, [&](const ir::Expr& expr) {
    for (const Op op :
         {Op::Add, Op::Subtract, Op::Multiply, Op::Power, Op::Abs, Op::Sum, Op::Gcd, Op::Lcm, Op::ShiftLeft})
      found = found || (expr.is(op) && expr.checked);
    found = found || (expr.is(Op::Divide) && expr.checked && (!expr[1].is_number() || expr[1].is_number(-1)));
  });
  return found;
}

/// A value with every number in 128 bits.
struct Widened {
  std::string type;
  std::string code;
};

Widened widened(const std::string& code, const lang::Type& type) {
  if (type.is_scalar() || type.is_text()) return {type.is_text() ? "std::string" : "wide::Int", code};
  if (type.is_dict()) throw cannot_export("the law reads a dict");
  if (type.is_list()) {
    const Widened item = widened("x_", type.element());
    const std::string list = fmt::format("std::{}<{}>", type.is_set() ? "set" : "vector", item.type);
    if (item.code == "x_") return {list, fmt::format("{0}({1}.begin(), {1}.end())", list, code)};
    return {list, fmt::format("collect<{}>({}, [](const auto& x_) {{ return {}; }})", list, code, item.code)};
  }
  std::vector<std::string> types;
  std::vector<std::string> members;
  for (const lang::Type& member : type.items) {
    const Widened item = widened(fmt::format("std::get<{}>({})", members.size(), code), member);
    types.push_back(item.type);
    members.push_back(item.code);
  }
  const std::string tuple = "std::tuple<" + join(types, ", ") + ">";
  return {tuple, tuple + "(" + join(members, ", ") + ")"};
}

}  // namespace

LawFunction law_function(const lang::Program& source, const std::vector<lang::SweptName>& names,
                         const lang::Function& formula, const std::string& function) {
  using Variable = lang::Binding::Kind;
  const lower::Known known = lower::nothing_known(source);
  const ir::Program program = lower::lower(source, known, false, {&formula});
  const bool is_wide = may_pass_64_bits(program.claims[0]);
  Unit unit(source, program, known, is_wide ? Numbers::Wide : Numbers::Checked);
  const Members members{program.fields, unit.field_names};
  emit::Code code;
  FunctionPrinter printer(unit, members, program.claims[0], code, FunctionPrinter::Role::Claim);
  ExpressionPrinter& expressions = printer.expressions();
  expressions.fields = unit.field_names;
  expressions.turn = "turn";

  std::vector<std::string> parameters;
  std::vector<std::string> plain;
  std::vector<std::string> wide;
  for (const auto& [name, binding] : names) {
    const lang::Type type = binding.is(Variable::Turn) ? lang::kInt : source.global(binding).type;
    plain.push_back(binding.is(Variable::Field)   ? unit.field_names[static_cast<std::size_t>(binding.index)]
                    : binding.is(Variable::Param) ? unit.param(binding.index)
                                                  : "turn");
    parameters.push_back(
        fmt::format(fmt::runtime(type.is_scalar() ? "{} {}" : "const {}& {}"), unit.type_text(type), plain.back()));
    wide.push_back(widened(plain.back(), type).code);
  }
  expressions.recurrence = [&](const std::vector<std::string>& turn_and_fields) {
    std::vector<std::string> arguments = plain;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (names[i].binding.is(Variable::Field))
        arguments[i] = turn_and_fields[static_cast<std::size_t>(names[i].binding.index) + 1];
    }
    return fmt::format("{}({})", function, join(arguments, ", "));
  };
  {
    const auto body = code.block();
    printer.write_body();
  }
  for (std::size_t i = 0; i < plain.size(); ++i)
    parameters[i].insert(0, has_word(code.text(), plain[i]) ? "" : "[[maybe_unused]] ");
  const std::string head = fmt::format("Int {}({})", function, join(parameters, ", "));
  const std::string text = unit.constants + head + " " + code.text();
  const std::string call =
      fmt::format("{0} {{ return Int(of_{1}::{1}({2})); }}\n", head, function, join(is_wide ? wide : plain, ", "));
  if (!is_wide && unit.constants.empty()) return {text, text};
  const std::string inside = is_wide ? "using wide::Int, wide::add, wide::subtract, wide::multiply;\n\n" +
                                           helpers_for(text, kSharedWithWide) + text
                                     : text;
  return {fmt::format("namespace of_{0} {{\n\n{1}\n}}  // namespace of_{0}\n\n{2}", function, inside, call),
          is_wide ? call + "wide WIN check check_fits" : call + text};
}

std::string law_source(const lang::Program& source, const std::vector<lang::SweptName>& names,
                       const lang::Function& formula) {
  const LawFunction law = law_function(source, names, formula, "law");
  return helpers_for(law.needs) + law.code;
}

}  // namespace zermelo::standalone
