#include <algorithm>

#include "compile/function_writer.hpp"

// A function's frame: its signature and variables, a move's header, and the keys that a move or a symmetry writes.
namespace zermelo::compile {

using Role = lang::Function::Role;

FunctionWriter::FunctionWriter(ModuleContext& module, const lang::Function& function)
    : module_(module), program_(module.program), function_(function), keys_(module, code_) {
  for (std::size_t i = 0; i < function.locals.size(); ++i) locals_.push_back(fmt::format("v{}", i));
  for (std::size_t i = 0; i < program_.fields.size(); ++i) fields_.push_back(fmt::format("f{}", i));
}

std::string FunctionWriter::signature() {
  const std::string name = module_.require(function_);
  if (function_.role == Role::Move || function_.role == Role::Symmetry) {
    return fmt::format("i64 {}(Rules& g, Sink& out, {})", name, module_.state_parameters());
  }
  std::string parameters = "Rules& g";
  if (function_.role == Role::Ending) parameters += ", " + module_.state_parameters();
  if (function_.recursive) parameters += ", const u32 depth";
  if (function_.role == Role::Helper) {
    if (function_.effects.reads_turn) parameters += ", const i64 turn";
    for (const int field : function_.effects.fields) {
      parameters += fmt::format(", const {}& f{}", module_.field_type(static_cast<std::size_t>(field)), field);
    }
  }
  for (std::size_t i = 0; i < static_cast<std::size_t>(function_.arity); ++i) {
    // A helper takes any view of a sequence, unless it recurses and could be asked for views of views without end.
    const lang::Local& argument = function_.locals[i];
    const std::string type = argument.assigned || argument.type.is_scalar() ? cpp(argument.type)
                             : function_.recursive                          ? "const " + cpp(argument.type) + "&"
                                                                            : "const auto&";
    parameters += fmt::format(", {} v{}", type, i);
  }
  return fmt::format("inline {} {}({})", function_.role == Role::Ending ? "i64" : cpp(function_.result), name,
                     parameters);
}

std::string FunctionWriter::definition() {
  {
    const auto scope = code_.block(signature());
    bool calls_helpers = false;
    lang::walk_expressions(function_,
                           [&](const Expr& expr) { calls_helpers |= expr.binding.is(lang::Binding::Kind::Helper); });
    if (function_.role == Role::Helper && calls_helpers) {
      code_.line("enter(*g.setup, {}, {});", function_.recursive ? "depth" : "0", module_.site_at(function_.at));
    }
    if (function_.role == Role::Move) {
      code_.line("const bool tracing = out.tracing;");
      move_header(0);
    } else if (function_.role == Role::Symmetry) {
      state_changing_body();
    } else if (function_.role == Role::Ending) {
      const Operand result = value(function_.body[0].exprs[0]);
      code_.line("return {};", result.type.is_scalar() ? result.code : truth(result));
    } else {
      declare_locals();
      block(function_.body);
    }
    if (function_.role != Role::Ending) returned({Stmt::Kind::Return, function_.at});
  }
  return code_.text();
}

void FunctionWriter::declare_locals() {
  for (auto i = static_cast<std::size_t>(function_.arity); i < function_.locals.size(); ++i) {
    const lang::Local& local = function_.locals[i];
    if (is_alias(i)) continue;
    // Each try of a move gets its own copy of a header's variable that the body changes.
    const std::string name = fmt::format("v{}", i);
    const std::string start = locals_[i] == name ? "{}" : owned({locals_[i], local.type}, local.type);
    code_.line("{} {} = {};", cpp(local.type), name, start);
    locals_[i] = name;
    if (local.may_be_unset) code_.line("bool set{} = false;", i);
  }
}

void FunctionWriter::move_header(std::size_t first) {
  const std::vector<Expr>& header = function_.header;
  const auto rule = static_cast<int>(&function_ - program_.moves.data());
  if (first < header.size() && header[first].is(Expr::Kind::Clause)) {
    const Expr& clause = header[first];
    code_.line("if (ZR_RARELY(tracing) && !out.probing) report({});",
               module_.add_site({Site::Purpose::Header, {}, {}, rule}));
    const bool compact =
        std::ranges::any_of(module_.plan.storage, [](Storage storage) { return storage != Storage::Plain; });
    const Iteration how{.distinct = clause.over_bag, .unpack = clause[0].is(Expr::Kind::Tuple), .unroll = compact};
    return for_each(clause[1], how, [&](const Operand& item) {
      in_header_ = true;
      bind(clause[0], item, true);
      in_header_ = false;
      move_header(first + 1);
    });
  }
  Type types = Type::tuple_of({});
  std::string variables;
  for (const Expr* variable : lang::variables_of(function_)) {
    types.items.push_back(variable->type);
    variables += ", view(" + locals_[static_cast<std::size_t>(variable->binding.index)] + ")";
  }
  code_.line("if (ZR_RARELY(tracing)) {{ if (!out.probing) report({}{}); else if (out.at != out.begin) return 0; }}",
             module_.add_site({Site::Purpose::Attempt, {}, types, rule}), variables);
  clauses(header, first, [&] { state_changing_body(); });
}

void FunctionWriter::state_changing_body() {
  skip_label_ = code_.fresh("skip");
  {
    const auto scope = code_.block();
    declare_locals();
    code_.line("i64 points = 0, again = 0;");
    const auto field = [](std::size_t index) {
      return lang::Binding{lang::Binding::Kind::Field, static_cast<int>(index)};
    };
    const lang::Writes all = lang::writes_of(function_.body);
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (all.touches(field(i))) code_.line("{} w{}{{}};", module_.field_type(i), i);
    }
    for (const Stmt& stmt : function_.body) {
      // A field is copied only when it is first changed, and not at all if it is simply replaced.
      const lang::Writes writes = lang::writes_of(stmt);
      for (std::size_t i = 0; i < fields_.size(); ++i) {
        const bool replaced = stmt.is(Stmt::Kind::Assign) && !writes.changed.contains(field(i));
        if (!writes.touches(field(i)) || replaced || fields_[i][0] == 'w') continue;
        code_.line("w{0} = f{0};", i);
        fields_[i][0] = 'w';
      }
      statement(stmt);
    }
    if (!function_.body.back().is(Stmt::Kind::Split)) finish_state_change(function_.at);
  }
  code_.line("{}:;", std::exchange(skip_label_, ""));
}

std::string FunctionWriter::next_turn() const {
  return function_.role == Role::Symmetry ? "turn" : "(again ? turn : 1 - turn)";
}

void FunctionWriter::with_edge(const std::function<void()>& write_keys) {
  if (function_.role == Role::Symmetry || !(program_.scoring || program_.moves_again || program_.splits))
    return write_keys();
  const std::string start = code_.fresh("edge");
  code_.line("out.push(0);");
  code_.line("out.push(points);");
  code_.line("const i64 {} = out.at - out.begin;", start);
  write_keys();
  code_.line("out.begin[{0} - 2] = (out.at - out.begin - {0}) << 1 | again;", start);
}

void FunctionWriter::finish_state_change(const lang::Location& at) {
  std::vector<FieldCode> fields;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    fields.push_back({fields_[i], module_.plan.storage[i]});
    if (fields_[i][0] == 'w' && fields[i].storage == Storage::Plain) keys_.settle(i, fields_[i], at);
  }
  with_edge([&] { code_.line("{}.finish();", keys_.pack("out", next_turn(), fields)); });
}

void FunctionWriter::split(const Stmt& stmt) {
  with_edge([&] {
    for (const Expr& part : stmt.exprs) {
      const auto scope = code_.block();
      const auto write_part = [&](const Operand& given) {
        if (!given.type.is_never())
          code_.line("{}.finish();", pack_fields("out", next_turn(), fields_of_part(given), part.at));
      };
      part.is(Expr::Kind::Star) ? for_each(part[0], {.fuse = true}, write_part) : write_part(value(part));
    }
  });
  code_.line("goto {};", skip_label_);
}

std::vector<Operand> FunctionWriter::fields_of_part(const Operand& part) {
  if (program_.fields.size() == 1) return {part};
  std::vector<Operand> fields;
  for (const Type& member : part.type.items)
    fields.push_back({part.code + member_path(fields.size()), member, part.movable});
  return fields;
}

/// A variable of the field's plain type, filled with the value if that is a single one.
std::string FunctionWriter::fitted_field(std::size_t field, const Operand& value) {
  const lang::Global& global = program_.fields[field];
  const int depth = lang::fill_depth(value.type, *global.declared, global.type).value();
  return depth > 0 ? keys_.fill(field, value.code, depth) : temporary(global.type, owned(value, global.type)).code;
}

std::string FunctionWriter::pack_fields(const std::string& sink, const std::string& turn,
                                        const std::vector<Operand>& values, const lang::Location& at) {
  std::vector<FieldCode> fields;
  for (std::size_t i = 0; i < values.size(); ++i) {
    fields.push_back({fitted_field(i, values[i])});
    keys_.settle(i, fields[i].code, at);
  }
  return keys_.pack(sink, turn, fields);
}

}  // namespace zermelo::compile
