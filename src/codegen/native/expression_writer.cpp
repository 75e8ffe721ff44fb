#include "codegen/native/expression_writer.hpp"

#include <cctype>

#include "base/text.hpp"
#include "codegen/native/short_lists.hpp"

namespace zermelo::emit {

using ir::Expr;
using ir::Op;
using lang::Type;

std::string codes_of(std::span<const Operand> operands) {
  std::vector<std::string> codes;
  for (const Operand& operand : operands) codes.push_back(operand.code);
  return join(codes, ", ");
}

ExpressionWriter::ExpressionWriter(ModuleContext& module, Code& code, const ir::Function& function)
    : module_(module), code_(code), function_(function) {
  for (const ir::Variable& variable : function.variables)
    locals.push_back({variable.is_kept ? module.kept(variable) : fmt::format("v{}", locals.size()), variable.type});
  while (fields.size() < module.program.fields.size()) fields.push_back(fmt::format("f{}", fields.size()));
}

Operand ExpressionWriter::temporary(const Type& type, const std::string& initializer) {
  std::string name = code_.fresh("t");
  code_.line("{} {} = {};", module_.cpp_type(type), name, initializer);
  return {std::move(name), type, !type.is_scalar()};
}

Operand ExpressionWriter::viewed(const Type& type, const std::string& initializer) {
  if (type.is_scalar()) return temporary(type, initializer);
  std::string name = code_.fresh("t");
  code_.line("const auto& {} = {};", name, initializer);
  return {std::move(name), type};
}

std::string ExpressionWriter::owned(const Operand& operand, const Type& type) const {
  if (type.is_scalar()) return operand.code;
  if (operand.movable && module_.cpp_type(operand.type) == module_.cpp_type(type)) return "moved(" + operand.code + ")";
  return fmt::format("own<{}>({})", module_.cpp_type(type), operand.code);
}

Operand ExpressionWriter::held(const Operand& operand) {
  return operand.movable ? operand : temporary(operand.type, owned(operand));
}

std::vector<Operand> ExpressionWriter::values(std::span<const Expr> exprs) {
  std::vector<Operand> operands;
  for (const Expr& expr : exprs) operands.push_back(value(expr));
  return operands;
}

Operand ExpressionWriter::value(const Expr& expr) {
  const auto index = static_cast<std::size_t>(expr.id);
  switch (expr.op) {
    case Op::Constant: return {module_.constant(expr.value, expr.type), expr.type};
    case Op::Local: return {locals[index].code, expr.type, locals[index].movable && expr.last_use};
    case Op::Field: return {fields[index], expr.type};
    case Op::Param: return param(expr);
    case Op::Const: return lazy_const(expr);
    case Op::Call: return call(expr);
    case Op::And:
    case Op::Or: return short_circuit(expr);
    case Op::Select: return select(expr);
    case Op::List: return list(expr);
    case Op::Convert: {
      const Operand given = value(expr[0]);
      if (module_.cpp_type(given.type) == module_.cpp_type(expr.type)) return {given.code, expr.type, given.movable};
      return temporary(expr.type, owned(given, expr.type));
    }
    case Op::Tuple: {
      std::vector<std::string> members;
      for (const Operand& member : values(expr.operands))
        members.push_back(owned(member, expr.type.items[members.size()]));
      return temporary(expr.type, tuple_initializer(members));
    }
    case Op::Member: {
      const Operand whole = value(expr[0]);
      const std::string path = whole.code + member_path(index);
      return whole.movable && !expr.type.is_scalar() ? Operand{path, expr.type, true} : viewed(expr.type, path);
    }
    case Op::Fill:
      return {KeyWriter(module_, code_).fill(index, value(expr[0]).code, static_cast<int>(expr[1].number())), expr.type,
              true};
    case Op::Format:
    case Op::Read:
    case Op::Announce:
    case Op::Ask:
    case Op::AskAbout:
    case Op::Consult: return host_call(expr);
    default: return operation(expr);
  }
}

/// One that the table of operations spells out.
Operand ExpressionWriter::operation(const Expr& expr) {
  const ir::OpInfo& info = ir::info_of(expr.op);
  std::vector<Operand> parts = values(expr.operands);
  if (std::isupper(info.signature.argument(0)) != 0) parts[0].code = owned(parts[0]);
  const std::string all = codes_of(parts);
  parts.resize(6);
  const bool is_proved = !expr.checked && !info.unchecked_cpp.empty();
  const std::string call =
      fmt::format("{}({{all}}{})", info.function, info.effect == ir::Effect::None ? "" : ", {site}");
  const std::string_view checked = info.function.empty() ? info.cpp : call;
  std::string text =
      fmt::format(fmt::runtime(is_proved ? info.unchecked_cpp : checked), parts[0].code, parts[1].code, parts[2].code,
                  parts[3].code, parts[4].code, parts[5].code, fmt::arg("all", all),
                  fmt::arg("site", info.effect != ir::Effect::None && !is_proved ? module_.site_at(expr.at) : 0),
                  fmt::arg("type", module_.cpp_type(expr.type)));
  if (expr.is(Op::Index) && parts[0].type.is_text()) text = "Letter{" + text + "}";
  return info.is_view ? viewed(expr.type, text) : temporary(expr.type, text);
}

Operand ExpressionWriter::param(const Expr& expr) {
  if (const std::optional<int> follows = module_.program.params[static_cast<std::size_t>(expr.id)].follows) {
    const auto first_use = code_.block(fmt::format("if (ZR_RARELY(g.is_stale{}))", expr.id));
    code_.line("g.param{} = own<{}>({}(g));", expr.id, module_.cpp_type(expr.type), module_.require(*follows));
    code_.line("g.is_stale{} = false;", expr.id);
  }
  return {fmt::format("g.param{}", expr.id), expr.type};
}

Operand ExpressionWriter::lazy_const(const Expr& expr) {
  const int definition = module_.program.consts[static_cast<std::size_t>(expr.id)].function.value();
  if (expr.checked) {
    const auto first_use = code_.block(fmt::format("if (ZR_RARELY(!g.has_const{}))", expr.id));
    code_.line("g.const{} = own<{}>({}(g));", expr.id, module_.cpp_type(expr.type), module_.require(definition));
    code_.line("g.has_const{} = true;", expr.id);
  }
  return {fmt::format("g.const{}", expr.id), expr.type};
}

Operand ExpressionWriter::short_circuit(const Expr& expr) {
  Operand result = temporary(lang::kBool, value(expr[0]).code);
  const auto undecided = code_.block(fmt::format("if ({}{})", expr.is(Op::Or) ? "!" : "", result.code));
  code_.line("{} = {};", result.code, value(expr[1]).code);
  return result;
}

Operand ExpressionWriter::select(const Expr& expr) {
  const std::string test = value(expr[0]).code;
  Operand result = temporary(expr.type, "{}");
  for (const std::size_t branch : {1U, 2U}) {
    const auto scope = code_.block(branch == 1 ? "if " + ("(" + test + ")") : "else");
    code_.line("{} = {};", result.code, owned(value(expr[branch]), expr.type));
  }
  return result;
}

Operand ExpressionWriter::list(const Expr& expr) {
  const std::vector<Operand> items = values(expr.operands);
  const Type& element = expr.type.element();
  if (const std::optional<std::string> few = short_type_of_written(module_, expr)) {
    std::vector<std::string> codes;
    codes.reserve(items.size());
    for (const Operand& item : items) codes.push_back(owned(item, element));
    return viewed(expr.type, *few + "{{" + join(codes, ", ") + "}}");
  }
  Operand list = temporary(expr.type, "{}");
  for (const Operand& item : items) code_.line("{}.append({});", list.code, owned(item, element));
  return list;
}

Operand ExpressionWriter::call(const Expr& expr) {
  const ir::Function& callee = module_.program.helpers[static_cast<std::size_t>(expr.id)];
  std::string arguments = "g";
  if (callee.is_recursive) arguments += function_.is_recursive ? ", depth + 1" : ", 0";
  std::size_t index = 0;
  for (const Operand& given : values(expr.operands)) {
    const ir::Variable& parameter = callee.variables[index++];
    const bool needs_own_class = callee.is_recursive && !parameter.stands_for_field;
    arguments += ", " + (parameter.is_assigned ? owned(given, parameter.type)
                         : needs_own_class     ? fmt::format("as<{}>({})", module_.cpp_type(parameter.type), given.code)
                                               : given.code);
  }
  const std::string text = fmt::format("{}({})", module_.require(expr.id), arguments);
  return short_type_of_result(module_, callee) ? viewed(expr.type, text) : temporary(expr.type, text);
}

/// What the program does for the module: input, text for values, and queries.
Operand ExpressionWriter::host_call(const Expr& expr) {
  const std::string given = codes_of(values(expr.operands));
  if (expr.is(Op::Announce)) {
    code_.line("if (ZR_RARELY(!g.announced)) g.announce({});", module_.add_site({Site::Purpose::SetParams, expr.at}));
    return {"0", expr.type};
  }
  const std::size_t site = module_.add_site(vm::site_of_call(expr));
  const lang::Builtin builtin = module_.sites[site].builtin;
  if (expr.is(Op::Ask)) return temporary(expr.type, fmt::format("ask_about(g, {}, {}, {})", expr.id, site, given));
  if (builtin == lang::Builtin::ReadInt) return temporary(expr.type, fmt::format("read_int(*g.console, {})", site));
  if (builtin == lang::Builtin::ReadInts)
    return temporary(expr.type, fmt::format("read_ints(*g.console, {}, {})", given, site));
  if (builtin == lang::Builtin::ReadLineNumbers || builtin == lang::Builtin::ReadAnyNumbers)
    return temporary(expr.type, fmt::format("read_line_numbers({})", site));
  return temporary(expr.type, fmt::format("exchange<{}>({}{}{})", module_.cpp_type(expr.type), site,
                                          given.empty() ? "" : ", ", given));
}

}  // namespace zermelo::emit
