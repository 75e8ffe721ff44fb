#include <algorithm>

#include "compile/function_writer.hpp"

// What only `main` and its helpers do: input, output, queries, and the values that queries give.
namespace zermelo::compile {

using lang::Builtin;

Operand FunctionWriter::input(const Expr& call) {
  if (call.calls(Builtin::Print)) {
    print(call);
    return {int_literal(0), lang::kNone};
  }
  const std::size_t where = module_.add_site({.purpose = Site::Purpose::Input, .at = call.at, .builtin = call.builtin});
  const std::string read_int = fmt::format("read_int(*g.console, {})", where);
  if (call.calls(Builtin::ReadInt)) return temporary(call.type, read_int);
  if (!call.calls(Builtin::ReadInts))
    return temporary(call.type, fmt::format("exchange<{}>({})", cpp(call.type), where));
  const Operand count = temporary(lang::kInt, fmt::format("natural({}, {})", value(call[0]).code, where));
  Operand list = temporary(call.type, "{}");
  code_.line("while ({0}.size() < {1}) {0}.append({2});", list.code, count.code, read_int);
  return list;
}

void FunctionWriter::print(const Expr& call) {
  const std::vector<Operand> arguments = operands(call);
  const auto option = [&](const char* name, const char* usual) {
    const std::optional<std::size_t> given = call.argument(name);
    return given ? arguments[*given].code : fmt::format("Letter{{'{}'}}", usual);
  };
  const Operand line = temporary(lang::kText, "{}");
  const Operand started = temporary(lang::kBool, "0");
  const auto add = [&](const Operand& item) {
    code_.line("if ({}++ != 0) {}.extend({});", started.code, line.code, option("sep", " "));
    append_printed(line.code, item, call.at);
  };
  for (std::size_t i = 0; i < call.positional_count(); ++i) {
    call[i].is(Expr::Kind::Star) ? for_each_element(arguments[i], call[i], {}, add) : add(arguments[i]);
  }
  code_.line("{}.extend({});", line.code, option("end", "\\n"));
  code_.line("host->write({0}.data(), {0}.size());", line.code);
}

void FunctionWriter::append_printed(const std::string& text, const Operand& value, const lang::Location& at) {
  if (value.type.is_text()) return code_.line("{}.extend({});", text, value.code);
  if (value.type == lang::kInt) return code_.line("append_number({}, {});", text, value.code);
  code_.line("{}.extend(exchange<Text>({}, {}));", text, module_.add_site({Site::Purpose::Format, at, value.type}),
             value.code);
}

Operand FunctionWriter::query(const Expr& call) {
  std::vector<Operand> fields = operands(call);
  const std::string turn = call.argument("turn") ? fields.back().code : int_literal(0);
  fields.resize(call.positional_count());
  const std::size_t where = module_.add_site({.purpose = Site::Purpose::Query, .at = call.at, .builtin = call.builtin});
  code_.line("if (ZR_RARELY(!g.announced)) g.announce({});", module_.add_site({Site::Purpose::SetParams, call.at}));
  code_.line("check({0} == 0 || {0} == 1, {1}, Fault::BadTurn, {0});", turn, where);
  const auto consult = [&](const std::string& position) {
    return temporary(call.type, fmt::format("exchange<{}>({}, {})", cpp(call.type), where, position));
  };
  const bool is_sum = call.calls(Builtin::Parts);
  if (!is_sum && fields.size() == 1 && fields[0].type == lang::kPosition) return consult(fields[0].code);

  for (std::size_t i = fields.size(); !is_sum && i < program_.fields.size(); ++i) {
    const lang::Function& start = *program_.fields[i].value;
    fields.push_back(temporary(start.result, module_.require(start) + "(g)"));
  }
  if (lang::is_value_query(call.builtin)) {
    code_.line("g.console->key->at = g.console->key->begin;");
    const std::string key = pack_fields("*g.console->key", turn, fields, call.at);
    const int kind = static_cast<int>(call.builtin) - static_cast<int>(Builtin::Outcome);
    return temporary(call.type, fmt::format("ask(*g.console, {}, {}, {})", kind, key, where));
  }
  const Operand parts = temporary(lang::representation_of(program_, lang::kPosition).items[0], "{}");
  const auto add_part = [&](const std::vector<Operand>& values) {
    std::vector<std::string> members;
    members.reserve(values.size());
    for (const Operand& field : values) members.push_back("moved(" + fitted_field(members.size(), field) + ")");
    code_.line("{}.append({});", parts.code, tuple_initializer(members));
  };
  if (!is_sum) add_part(fields);
  if (is_sum && !lang::element_of(fields[0].type)->is_never()) {
    for_each_element(as_sequence(fields[0]), call[0], {}, [&](const Operand& part) { add_part(fields_of_part(part)); });
  }
  return consult(parts.code + ", " + turn);
}

Operand FunctionWriter::attribute(const Expr& expr) {
  const Operand object = value(expr[0]);
  const auto member = static_cast<std::size_t>(expr.number);
  if (object.type == lang::kPosition) {
    if (member == program_.fields.size()) return viewed(expr.type, object.code + member_path(1));
    code_.line("check({0}.head.size() == 1, {1}, Fault::NotOnePart, {0}.head.size());", object.code, site(expr));
    return viewed(expr.type, object.code + ".head[0]" + member_path(member));
  }
  if (member > program_.move_variables.size()) return viewed(expr.type, object.code + member_path(member));
  Operand result = temporary(expr.type, "{}");
  for (std::size_t i = 0; i < program_.move_variables.size(); ++i) {
    const lang::MoveVariable& variable = program_.move_variables[i];
    if (variable.name != expr.text) continue;
    for (const std::size_t rule : variable.moves) {
      code_.line("if ({}.head == {}) {} = {}; else", object.code, rule, result.code,
                 owned({object.code + member_path(i + 1), variable.type}, expr.type));
    }
  }
  code_.line("fail({}, Fault::NoSuchVariable);", site(expr));
  return result;
}

}  // namespace zermelo::compile
