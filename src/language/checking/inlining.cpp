#include "language/checking/inlining.hpp"

#include <algorithm>

#include "language/arguments.hpp"
#include "language/checking/resolver.hpp"
#include "language/library.hpp"
#include "language/nodes.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

/// Whether it is as cheap to evaluate again as to keep.
bool is_repeatable(const Expr& expr) {
  if (expr.is_literal() || expr.is(Expr::Kind::Name) || expr.is(Expr::Kind::Lambda)) return true;
  if (expr.is_pattern()) return expr.operands.size() <= 8 && std::ranges::all_of(expr.operands, &Expr::is_literal);
  const bool is_sum =
      expr.is(Expr::Kind::Binary) && expr.type.is_number() && (expr.op == Op::Add || expr.op == Op::Subtract);
  const bool is_range = expr.is(Expr::Kind::Range) || (expr.calls(Builtin::Range) && expr.operands.size() < 3);
  return (is_sum || is_range || expr.calls(Builtin::Len)) && std::ranges::all_of(expr.operands, is_repeatable);
}

bool is_of_kind(const Expr& argument, const std::string& kind) {
  using Flavour = Type::Flavour;
  const Type& type = argument.type;
  if (kind.empty()) return true;
  if (kind == "int") return type.is_number();
  if (kind == "values") return element_of(type) == kValue;
  if (kind == "str") return type.is_text();
  if (kind == "list") return type.is(Flavour::List);
  if (kind == "tuple") return type.is_any_tuple();
  if (kind == "deque") return type.is(Flavour::Deque);
  if (kind == "iterator") return type.is(Flavour::Iterator);
  if (kind == "set") return type.is_set();
  if (kind == "dict") return type.is_dict();
  if (kind == "counter") return type.is(Flavour::Counter);
  if (kind == "collection") return type.is_mutable();
  if (kind == "indexed") return type.is_text() || (type.is_list() && !type.is_keyed());
  if (kind == "generator") return (argument.is(Expr::Kind::Block) ? argument[0] : argument).lazy;
  if (kind == "span")
    return (argument.is(Expr::Kind::Range) || argument.calls(Builtin::Range)) && is_repeatable(argument);
  if (kind == "starred_pairs") {
    const Type item = element_of(argument.is(Expr::Kind::Star) ? argument[0].type : type).value_or(kNever);
    return item.is_tuple() && item.items.size() == 2 && !element_of(item);
  }
  return kind == "starred" || (argument.is(Expr::Kind::Number) && kind == std::to_string(argument.number));
}

bool fits_overload(const Expr& call, const Function& overload, const Match& match) {
  for (std::size_t i = 0; i < match.operands.size(); ++i) {
    for (const std::size_t operand : match.operands[i]) {
      const Parameter& parameter = overload.parameters[i];
      const bool is_function = call[operand].is(Expr::Kind::Lambda);
      if (is_function != (parameter.function_arity >= 0) || !is_of_kind(call[operand], parameter.kind)) return false;
    }
  }
  return !match.error;
}

/// How often a definition reads a parameter, where a read that may be skipped or repeated counts as two.
int reads_of(const Expr& expr, const Binding& parameter, int weight) {
  int count = expr.binding == parameter ? weight : 0;
  const bool may_skip = expr.is(Expr::Kind::And) || expr.is(Expr::Kind::Or) || expr.is(Expr::Kind::Conditional);
  for (std::size_t i = 0; i < expr.operands.size(); ++i) {
    const bool is_once =
        expr.is(Expr::Kind::Comprehension) ? i == 1 : !expr.is(Expr::Kind::Lambda) && (i == 0 || !may_skip);
    count += reads_of(expr[i], parameter, is_once ? weight : 2);
  }
  return count;
}

bool is_read_once(const Function& definition, const Binding& parameter) {
  int count = 0;
  for (const Stmt& outer : definition.body) {
    const auto add = [&](const Stmt& stmt) {
      for (const Expr& expr : stmt.exprs)
        count += reads_of(expr, parameter, &stmt == &outer && !stmt.is(Stmt::Kind::While) ? 1 : 2);
    };
    add(outer);
    walk(outer.body, add);
    walk(outer.otherwise, add);
  }
  return count == 1;
}

/// `$after(span, x)` is the numbers of a span that are greater than x, which is one of them.
Expr span_after(Expr span, Expr number) {
  const Location at = span.at;
  if (span.operands.size() == 1) span.operands.insert(span.operands.begin(), Expr());
  span[0] = node(Expr::Kind::Binary, at, std::move(number), number_node(1, at));
  return span;
}

/// Writes out one call. An argument is put in the place of its parameter where that cannot change what happens, which
/// keeps ranges and generators unbuilt; otherwise a Let evaluates it first.
class Inliner {
 public:
  Inliner(const Program& program, Function& caller, Expr& call, Function definition)
      : program_(program),
        caller_(caller),
        call_(call),
        definition_(std::move(definition)),
        first_local_(static_cast<int>(caller.locals.size())),
        arguments_(definition_.parameters.size()) {}

  Expr run(const Match& match) && {
    resolve_library_function(definition_);
    Expr block{.kind = Expr::Kind::Block, .at = call_.at, .text = shown_name(call_), .keyword = call_.keyword};
    for (Local local : definition_.locals) {
      const bool is_parameter = std::ssize(caller_.locals) < first_local_ + definition_.arity;
      if (!is_parameter && !local.scoped) block.locals.push_back(static_cast<int>(caller_.locals.size()));
      local.at = call_.at;
      local.scoped |= is_parameter;
      local.is_in_block = true;
      caller_.locals.push_back(std::move(local));
    }
    const bool is_quiet = std::ranges::none_of(call_.operands, [&](const Expr& argument) { return acts(argument); });
    const bool takes_a_function = std::ranges::count(call_.operands, Expr::Kind::Lambda, &Expr::kind) > 0;
    take_arguments(match, is_quiet);

    Stmt& last = definition_.body.back();
    if (last.is(Stmt::Kind::Return) && last.exprs[0].is(Expr::Kind::Comprehension))
      last.exprs[0].is_pure = is_quiet && !takes_a_function;
    relocate(definition_.body);
    rewrite(definition_.body, [&](Expr& expr) { adopt(expr); });
    if (last.is(Stmt::Kind::Return)) {
      block.operands = std::move(last.exprs);
      definition_.body.pop_back();
    }
    std::ranges::move(definition_.body, std::back_inserter(lets_));
    block.body = std::move(lets_);
    if (!block.body.empty()) return block;
    block[0].keyword = block.keyword;
    return std::move(block[0]);
  }

 private:
  /// Whether it may read input, print or write a variable. A lambda is not typed yet, so its writes are not marked.
  bool acts(const Expr& argument) const {
    const bool is_typed = !argument.is(Expr::Kind::Lambda);
    return !writes_of(argument).is_empty() || any_within(argument, [&](const Expr& expr) {
      if (is_input_output(expr.builtin) || (!is_typed && changes_receiver(expr.builtin))) return true;
      if (expr.binding.is(Binding::Kind::Library)) return library_reads_or_prints(expr);
      if (!expr.binding.is(Binding::Kind::Helper)) return false;
      const Function& helper = program_.helper(expr.binding);
      return helper.effects.input_output.is_known() || (!is_typed && helper.arity > std::ssize(helper.parameters));
    });
  }

  Expr named(int local, Expr value) {
    const std::string& name = caller_.locals[static_cast<std::size_t>(local)].name;
    Expr variable{.kind = Expr::Kind::Name, .at = value.at, .text = name, .binding = {Binding::Kind::Local, local}};
    lets_.push_back({Stmt::Kind::Let, call_.at, listed(variable, std::move(value))});
    return variable;
  }

  /// Evaluates the indices of `self` once.
  void fix_indices(Expr& place) {
    if (place.operands.empty()) return;
    fix_indices(place[0]);
    for (std::size_t i = 1; i < place.operands.size(); ++i) {
      if (is_repeatable(place[i]) && !changed_.disturbs(place[i])) continue;
      caller_.locals.push_back({.name = "index", .at = call_.at, .scoped = true, .is_in_block = true});
      place[i] = named(static_cast<int>(caller_.locals.size()) - 1, std::move(place[i]));
    }
  }

  void take_arguments(const Match& match, bool is_quiet) {
    std::vector<std::size_t> given;
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      Parameter& parameter = definition_.parameters[i];
      std::vector<Expr> values;
      for (const std::size_t operand : match.operands[i])
        values.emplace_back(std::move(call_[operand])).keyword.clear();
      if (values.empty() && parameter.fallback) {
        rewrite(*parameter.fallback, [&](Expr& expr) { adopt(expr); });
        arguments_[i] = std::move(*parameter.fallback);
        continue;
      }
      arguments_[i] = parameter.gathers ? spread_list(std::move(values), call_.at) : std::move(values[0]);
      given.push_back(i);
    }
    std::ranges::sort(given, {}, [&](std::size_t i) { return match.operands[i]; });
    const auto costly = std::ranges::count_if(given, [&](std::size_t i) { return !is_repeatable(arguments_[i]); });
    for (const std::size_t i : given) take_argument(static_cast<int>(i), arguments_[i], is_quiet, costly == 1);
  }

  void take_argument(int parameter, Expr& value, bool is_quiet, bool is_alone) {
    if (value.is_literal() || value.is(Expr::Kind::Lambda)) return;
    if (definition_.locals[static_cast<std::size_t>(parameter)].name == "self") {
      const Expr* root = root_of(value);
      if (root != nullptr) changed_.changed.insert(root->binding);
      if (root != nullptr) return fix_indices(value);
    } else if (!changed_.disturbs(value)) {
      const bool is_once = is_read_once(definition_, {Binding::Kind::Local, parameter});
      if (is_repeatable(value) ? is_quiet : is_once && (is_quiet || is_alone)) return;
    }
    value = named(first_local_ + parameter, std::move(value));
  }

  void relocate(std::vector<Stmt>& body) const {
    for (Stmt& stmt : body) {
      stmt.at = call_.at;
      if (stmt.is(Stmt::Kind::Assert)) stmt.kind = Stmt::Kind::Check;
      relocate(stmt.body);
      relocate(stmt.otherwise);
    }
  }

  /// Makes one node of the definition the caller's own.
  void adopt(Expr& expr) {
    expr.at = call_.at;
    relocate(expr.body);
    if (expr.is(Expr::Kind::Call) && expr.text == "$after") expr = span_after(std::move(expr[0]), std::move(expr[1]));
    if (!expr.binding.is(Binding::Kind::Local)) return;
    if (expr.binding.index >= definition_.arity) {
      expr.binding.index += first_local_;
      return;
    }
    Expr argument = arguments_[static_cast<std::size_t>(expr.binding.index)];
    if (expr.is(Expr::Kind::Call)) {
      std::vector<Stmt> lets;
      for (std::size_t i = 0; i < expr.operands.size(); ++i)
        lets.push_back({Stmt::Kind::Let, call_.at, listed(std::move(argument[i + 1]), std::move(expr[i]))});
      argument = block_node(std::move(lets), std::move(argument[0]));
    }
    argument.keyword = std::move(expr.keyword);
    expr = std::move(argument);
  }

  const Program& program_;
  Function& caller_;
  Expr& call_;
  Function definition_;
  int first_local_;
  std::vector<Expr> arguments_;  // what stands for each parameter
  std::vector<Stmt> lets_;
  Writes changed_;  // the variable that `self` is a part of
};

}  // namespace

bool inline_library_call(const Program& program, Function& caller, Expr& call) {
  for (const Function& overload : library_overloads(call)) {
    const Match match = match_arguments(call, overload);
    if (!fits_overload(call, overload, match)) continue;
    const PythonResult python = python_result_of(call);
    for (Expr& argument : call.operands) argument.is_read_late |= python.reads_late;
    // A definition may end in a call of another, and then the outer one says what Python gives.
    const InPython kind = call.in_python == InPython::Same ? python.kind : call.in_python;
    const bool is_read_late = call.is_read_late;
    call = Inliner(program, caller, call, overload).run(match);
    call.is_inlined = true;
    call.is_read_late |= is_read_late;
    if (kind != InPython::Same) call.in_python = kind;
    return true;
  }
  return false;
}

}  // namespace zermelo::lang
