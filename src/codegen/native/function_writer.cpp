#include "codegen/native/function_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "codegen/native/place_writer.hpp"
#include "codegen/native/short_lists.hpp"

namespace zermelo::emit {
namespace {

using ir::Expr;
using ir::Op;
using ir::Stmt;
using Kind = Stmt::Kind;

constexpr std::int64_t kMostUnpolled = 4096;
constexpr std::int64_t kMostUnrolled = 64;
/// Each copy of a call may be inlined, and dozens of those take seconds to compile.
constexpr std::int64_t kMostUnrolledCalls = 12;

bool calls_a_helper(const ir::Block& block) {
  bool calls = false;
  ir::walk_expressions(block, [&](const Expr& expr) { calls = calls || expr.is(Op::Call); });
  return calls;
}

/// Whether a pass through the block takes a few instructions.
bool is_brief(const ir::Block& block) {
  bool brief = true;
  ir::walk(block, [&](const Stmt& stmt) {
    brief = brief && !stmt.is(Kind::For) && !stmt.is(Kind::Loop) && !stmt.is(Kind::Edit);
  });
  ir::walk_expressions(block, [&](const Expr& expr) {
    const auto is_scalar = [](const Expr& operand) { return operand.type.is_scalar(); };
    const bool is_lookup = (ir::info_of(expr.op).is_view && !expr.type.is_keyed()) || expr.is(Op::Length);
    brief = brief && !expr.is(Op::Call) &&
            (is_lookup || (is_scalar(expr) && std::ranges::all_of(expr.operands, is_scalar)));
  });
  return brief;
}

bool builds_lists(const ir::Block& block) {
  bool builds = false;
  ir::walk(block, [&](const Stmt& stmt) {
    builds |= stmt.is(Kind::Edit) && stmt.edit == ir::Edit::Append && stmt.exprs[0].is(Op::Local);
  });
  return builds;
}

/// Marks `place = variable` as a move where the variable is the block's own, has no view, and is not used again.
ir::Block with_last_uses(ir::Block block) {
  for (auto step = block.begin(); step != block.end(); ++step) {
    if (!step->is(Kind::Assign) || !step->exprs[1].is(Op::Local)) continue;
    const int variable = step->exprs[1].id;
    const auto reads = [&](const Stmt& stmt) {
      return std::ranges::any_of(stmt.exprs, [&](const Expr& expr) { return ir::mentions(expr, Op::Local, variable); });
    };
    step->exprs[1].last_use |=
        !ir::mentions(step->exprs[0], Op::Local, variable) &&
        std::any_of(block.begin(), step, [&](const Stmt& s) { return s.is(Kind::Declare) && s.id == variable; }) &&
        std::none_of(block.begin(), step, [&](const Stmt& s) { return s.is(Kind::Let) && reads(s); }) &&
        std::none_of(step + 1, block.end(), [&](const Stmt& s) { return ir::any_within(s, reads); });
  }
  return block;
}

class FunctionWriter {
 public:
  FunctionWriter(ModuleContext& module, const ir::Function& function, const WriterOptions& options)
      : module_(module),
        function_(function),
        options_(options),
        expressions_(module, code_, function),
        places_(module, code_, expressions_) {}

  std::string write(const std::string& signature) {
    {
      const auto scope = code_.block(signature);
      const bool is_helper = std::ranges::any_of(module_.program.helpers,
                                                 [&](const ir::Function& helper) { return &helper == &function_; });
      if (is_helper && calls_a_helper(function_.body))
        code_.line("enter(*g.setup, {}, {});", function_.is_recursive ? "depth" : "0", module_.site_at(function_.at));
      trace_header(function_.body);
      block(function_.body);
      code_.line("return {{}};");
    }
    return code_.text();
  }

 private:
  Operand value(const Expr& expr) { return expressions_.value(expr); }
  Operand& local(const Stmt& stmt) { return expressions_.locals[static_cast<std::size_t>(stmt.id)]; }
  const lang::Type& type_of(const Stmt& stmt) const {
    return function_.variables[static_cast<std::size_t>(stmt.id)].type;
  }

  void block(const ir::Block& body) {
    for (const Stmt& stmt : body) statement(stmt);
  }

  void scoped(const std::string& head, const ir::Block& body) {
    const auto scope = code_.block(head);
    block(body);
  }

  void statement(const Stmt& stmt) {
    if (stmt.binds() && !stmt.iterates()) return binding(stmt);
    const auto scope = code_.block();
    switch (stmt.kind) {
      case Kind::Assign: return places_.assign(stmt.exprs[0], value(stmt.exprs[1]));
      case Kind::Edit: return places_.edit(stmt);
      case Kind::Check: return check(stmt);
      case Kind::Refuse:
        return code_.line("refuse({}, view({}));", module_.add_site({Site::Purpose::Assertion, stmt.at, lang::kText}),
                          value(stmt.exprs[0]).code);
      case Kind::If:
        scoped("if (" + value(stmt.exprs[0]).code + ")", stmt.body);
        if (!stmt.otherwise.empty()) scoped("else", stmt.otherwise);
        return;
      case Kind::For: return for_loop(stmt);
      case Kind::Line: return line(stmt);
      case Kind::Loop: return endless_loop(stmt);
      case Kind::Label: return labelled(stmt, [&] { block(stmt.body); });
      case Kind::Exit: return code_.line("goto {};", labels_.at(stmt.id));
      case Kind::Return: return give_back(stmt.exprs[0]);
      case Kind::Try: return labelled(stmt, [&] { attempt(stmt); });
      case Kind::Settle: return settle(stmt);
      case Kind::Emit:
      case Kind::Split: return emit(stmt);
      case Kind::Part: return part(stmt);
      default: value(stmt.exprs[0]); return;
    }
  }

  void give_back(Expr result) {
    result.last_use |= result.is(Op::Local);
    const Operand given = value(result);
    const bool is_short = short_type_of_result(module_, function_).has_value();
    code_.line("return {};", is_short ? given.code : expressions_.owned(given, function_.result));
  }

  void binding(const Stmt& stmt) {
    const lang::Type& type = type_of(stmt);
    if (const std::optional<std::string> at_most = short_type_of_variable(module_, function_, stmt.id)) {
      local(stmt) = {code_.fresh("t"), type};
      return code_.line("{} {};", *at_most, local(stmt).code);
    }
    if (stmt.exprs.empty()) {
      local(stmt) = expressions_.temporary(type, "{}");
      return;
    }
    const Operand given = value(stmt.exprs[0]);
    if (type.is_scalar() || stmt.is(Kind::Declare)) {
      local(stmt) = expressions_.temporary(type, expressions_.owned(given, type));
    } else if (stmt.is(Kind::Copy) && module_.storage_of(stmt.exprs[0]) != Storage::Plain) {
      local(stmt) = expressions_.viewed(type, "view(" + given.code + ")");
    } else {
      local(stmt) = stmt.is(Kind::Copy) ? expressions_.held(given) : given;
    }
  }

  void check(const Stmt& stmt) {
    const std::vector<Operand> given = expressions_.values(stmt.exprs);
    const std::string numbers = codes_of(std::span(given).subspan(1));
    code_.line("check({}, {}, Fault({}){}{});", given[0].code, module_.add_site({.at = stmt.at, .name = stmt.name}),
               static_cast<int>(stmt.fault), numbers.empty() ? "" : ", ", numbers);
  }

  void labelled(const Stmt& stmt, const std::function<void()>& body) {
    const std::string label = labels_[stmt.id] = code_.fresh("done");
    {
      const auto scope = code_.block();
      body();
    }
    code_.line("{}:;", label);
  }

  void counted_loop(const Stmt& stmt, const std::string& count, std::optional<std::int64_t> known, bool unrolls,
                    const std::function<void(const std::string&)>& start) {
    const std::int64_t passes = std::clamp<std::int64_t>(known.value_or(INT32_MAX), 1, INT32_MAX);
    const std::int64_t outer_unpolled = std::exchange(unpolled_, unpolled_ * passes);
    const std::int64_t outer_unrolled = unrolled_;
    const std::string i = code_.fresh("i");
    const auto pass = [&](const std::string& head) {
      const auto loop = code_.block(head);
      if (unpolled_ > kMostUnpolled) code_.line("poll(g.stop);");
      if (unpolled_ > kMostUnpolled) unpolled_ = 1;
      start(i);
      trace_header(stmt.body);
      block(stmt.body);
    };
    code_.line("const u64 {}_count = {};", i, count);
    if (unrolls && unrolled_ * passes <= (calls_a_helper(stmt.body) ? kMostUnrolledCalls : kMostUnrolled)) {
      unrolled_ *= passes;
      code_.line("#pragma GCC unroll {}", passes);
    }
    if (options_.vectorises && !known && is_brief(stmt.body)) {
      unpolled_ = 1;
      const auto batches = code_.block(fmt::format("for (u64 {0} = 0; {0} < {0}_count; poll(g.stop))", i));
      pass(fmt::format("for (const u64 {0}_end = batch_end({0}, {0}_count); {0} < {0}_end; ++{0})", i));
    } else {
      pass(fmt::format("for (u64 {0} = 0; {0} < {0}_count; ++{0})", i));
    }
    unpolled_ = outer_unpolled;
    unrolled_ = outer_unrolled;
  }

  void for_loop(const Stmt& stmt) {
    const Expr& sequence = stmt.exprs[0];
    if (sequence.is(Op::Choices)) return choice_loop(stmt);
    const std::string items = value(sequence).code;
    if (stmt.repeats != ir::Repeats::Visit && module_.storage_of(sequence) == Storage::Counts) {
      const Shape& range = module_.layout.packing->fields()[static_cast<std::size_t>(sequence.id)].shape.element();
      const std::int64_t values = range.high - range.low + 1;
      return counted_loop(stmt, std::to_string(values), values, true, [&](const std::string& i) {
        local(stmt) = expressions_.temporary(lang::kInt, fmt::format("{} + i64({})", int_literal(range.low), i));
        code_.line("if ({}.copies({}) == 0) continue;", items, local(stmt).code);
      });
    }
    if (module_.storage_of(sequence) == Storage::Bitmap) {
      const Shape& range = module_.layout.packing->fields()[static_cast<std::size_t>(sequence.id)].shape.element();
      const std::string rest = code_.fresh("rest");
      code_.line("u64 {} = {}.word;", rest, items);
      return counted_loop(stmt, items + ".size()", 64, false, [&](const std::string&) {
        local(stmt) =
            expressions_.temporary(lang::kInt, fmt::format("{} + __builtin_ctzll({})", int_literal(range.low), rest));
        code_.line("{0} &= {0} - 1;", rest);
      });
    }
    // With one-word fields, a header that is unrolled turns into masks and shifts. Copies of code that builds lists
    // only take long to compile.
    const bool unrolls = ir::contains(stmt, Kind::Try) && module_.has_one_word_field() && !builds_lists(stmt.body);
    const std::string count = items + (ir::is_range(sequence) ? ".count" : ".size()");
    counted_loop(stmt, count, module_.known_length(sequence), unrolls, [&](const std::string& i) {
      if (stmt.repeats == ir::Repeats::Skip)
        code_.line("if ({0} > 0 && equal({1}[{0} - 1], {1}[{0}])) continue;", i, items);
      const std::string item = fmt::format("{}[{}]", items, i);
      local(stmt) = expressions_.viewed(type_of(stmt), sequence.type.is_text() ? "Letter{" + item + "}" : item);
    });
  }

  void line(const Stmt& stmt) {
    const std::vector<Operand> given = expressions_.values(stmt.exprs);
    const std::span<const Operand> name = std::span(given).subspan(5);
    const std::string arguments = fmt::format("{}, LineOfMoves<{}>{{{}, {{{}}}}}", given[0].code, name.size(),
                                              codes_of(std::span(given).subspan(1, 4)), codes_of(name));
    local(stmt) = {code_.fresh("k"), lang::kInt};
    const auto body = code_.block(
        fmt::format("if (visit.line({}, [&](auto& visit, const i64 {}) ZR_INLINED", arguments, local(stmt).code),
        ")) return true;");
    block(stmt.body);
    code_.line("return false;");
  }

  void choice_loop(const Stmt& stmt) {
    const Expr& choices = stmt.exprs[0];
    const std::vector<Operand> given = expressions_.values(choices.operands);
    const std::string name = code_.fresh("choices");
    code_.line("Choices<{}> {}(Choice({}), {}, {});", module_.cpp_type(type_of(stmt).element()), name, choices.id,
               expressions_.owned(given[0]), expressions_.owned(given[1], lang::Type::list_of(lang::kInt)));
    const auto loop = code_.block("while (" + name + ".next())");
    code_.line("poll(g.stop);");
    local(stmt) = {name + ".current()", type_of(stmt)};
    trace_header(stmt.body);
    block(stmt.body);
  }

  /// A loop that turns out to be short, and is unrolled, loses its look at the stop flag.
  void endless_loop(const Stmt& stmt) {
    constexpr std::int64_t kFreePasses = 16;
    const std::string passes = code_.fresh("passes");
    const auto forever = code_.block(fmt::format("for (u64 {0} = 0;; ++{0})", passes));
    const std::int64_t outer = std::exchange(unpolled_, unpolled_ <= 256 ? unpolled_ * kFreePasses : 1);
    code_.line("if ({} >= {}) poll(g.stop);", passes, unpolled_ > 1 ? kFreePasses : 0);
    block(stmt.body);
    unpolled_ = outer;
  }

  /// Where a header's next sequence starts, a fault belongs to the move but to none of its tries.
  void trace_header(const ir::Block& body) {
    if (options_.traced_move && ir::has_header_loop(body))
      code_.line("visit.trace({});", module_.add_site({Site::Purpose::Header, {}, {}, *options_.traced_move}));
  }

  /// A field is copied only when it is first changed, and not at all if it is simply replaced.
  void attempt(const Stmt& stmt) {
    if (options_.traced_move) {
      lang::Type types = lang::Type::tuple_of({});
      for (const Expr& variable : stmt.exprs) types.items.push_back(variable.type);
      const std::string variables = codes_of(expressions_.values(stmt.exprs));
      code_.line("if (visit.trace({}{}{})) return true;",
                 module_.add_site({Site::Purpose::Attempt, {}, types, *options_.traced_move}),
                 variables.empty() ? "" : ", ", variables);
    }
    code_.line("visit.attempt();");
    const std::vector<std::string> position = expressions_.fields;
    for (const Expr& variable : ir::written_by(stmt)) {
      if (variable.is(Op::Field))
        code_.line("{} w{}{{}};", module_.field_type(static_cast<std::size_t>(variable.id)), variable.id);
    }
    std::set<int> copied;  // the fields that are now read from their working copies
    for (const Stmt& step : with_last_uses(stmt.body)) {
      const bool is_replaced = step.is(Kind::Assign) && step.exprs[0].is(Op::Field);
      if (is_replaced) copied.insert(step.exprs[0].id);
      for (const Expr& variable : is_replaced ? std::set<Expr>() : ir::written_by(step)) {
        if (!variable.is(Op::Field) || !copied.insert(variable.id).second) continue;
        code_.line("w{0} = f{0};", variable.id);
        expressions_.fields[static_cast<std::size_t>(variable.id)] = fmt::format("w{}", variable.id);
      }
      statement(step);
    }
    expressions_.fields = position;
  }

  void settle(const Stmt& stmt) {
    if (stmt.exprs[0].checked && module_.storage_of(stmt.exprs[0]) == Storage::Plain)
      KeyWriter(module_, code_).settle(static_cast<std::size_t>(stmt.id), value(stmt.exprs[0]).code, stmt.at);
  }

  void emit(const Stmt& stmt) {
    const std::vector<Operand> given = expressions_.values(stmt.exprs);
    const std::string edge = codes_of(std::span(given).subspan(1, 2));
    if (given.size() > 3) code_.line("visit.prefer({});", given[3].code);
    if (stmt.is(Kind::Emit))
      return code_.line("if (visit.move({}, {}, {})) return true;", edge, given[0].code,
                        join(expressions_.fields, ", "));
    code_.line("visit.open({});", given[1].code);
    block(stmt.body);
    code_.line("if (visit.close({})) return true;", edge);
  }

  void part(const Stmt& stmt) {
    std::vector<Operand> given = expressions_.values(stmt.exprs);
    for (std::size_t i = 0; i < module_.layout.storage.size(); ++i) {
      if (module_.layout.storage[i] == Storage::Plain) continue;
      const std::string word = code_.fresh("part");
      code_.line("{0} {1}{{}}; {1}.store({2});", module_.field_type(i), word, given[i + 1].code);
      given[i + 1].code = word;
    }
    code_.line("if (visit.part({})) return true;", codes_of(given));
  }

  ModuleContext& module_;
  const ir::Function& function_;
  WriterOptions options_;
  Code code_;
  ExpressionWriter expressions_;
  PlaceWriter places_;
  std::map<int, std::string> labels_;
  std::int64_t unpolled_ = 1;  // the most passes through this point between two looks at the stop flag
  std::int64_t unrolled_ = 1;
};

}  // namespace

std::string function_text(ModuleContext& module, const ir::Function& function, const std::string& signature,
                          const WriterOptions& options) {
  return FunctionWriter(module, function, options).write(signature);
}

std::string helper_signature(ModuleContext& module, int helper) {
  const ir::Function& function = module.program.helpers[static_cast<std::size_t>(helper)];
  std::string parameters = function.is_recursive ? "Instance& g, const u32 depth" : "Instance& g";
  for (std::size_t i = 0; i < function.arity; ++i) {
    // A helper takes any view of a sequence, unless it recurses and could be asked for views of views without end.
    const ir::Variable& parameter = function.variables[i];
    const std::string own = module.cpp_type(parameter.type);
    const std::string type = parameter.is_assigned || parameter.type.is_scalar()    ? own
                             : function.is_recursive && !parameter.stands_for_field ? "const " + own + "&"
                                                                                    : "const auto&";
    parameters += fmt::format(", {} v{}", type, i);
  }
  const std::string result = short_type_of_result(module, function).value_or(module.cpp_type(function.result));
  return fmt::format("inline {} {}({})", result, module.require(helper), parameters);
}

}  // namespace zermelo::emit
