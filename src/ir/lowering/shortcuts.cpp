// A query that a law answers is written out as that law, and asks the solver only outside the law's domain. Then a
// field that the law does not read is never built. If the law reads a list only through folds, such as its sum, and the
// query is about a prefix of some list, each fold is kept from one query to the next and takes in only the new items.
#include <algorithm>

#include "ir/lowering/scope.hpp"

namespace zermelo::lower {
namespace {

using lang::Binding;
using lang::Builtin;

bool is_field(const Node& node, int field) {
  return node.is(Node::Kind::Name) && node.binding == Binding{Binding::Kind::Field, field};
}

/// How the fold of two lists, one after the other, follows from the fold of each. Nothing if `node` is no fold of the
/// field, or its value may change with anything but that field and the params.
std::optional<Op> fold_of(const Node& node, int field) {
  static const std::map<Builtin, Op> kFolds{
      {Builtin::Len, Op::Add}, {Builtin::Sum, Op::Add}, {Builtin::Xor, Op::BitXor}, {Builtin::Min, Op::Min},
      {Builtin::Max, Op::Max}, {Builtin::All, Op::And}, {Builtin::Any, Op::Or}};
  if (!node.is(Node::Kind::Call) || node.operands.size() != 1 || !kFolds.contains(node.builtin)) return std::nullopt;
  const auto reads_state = [](const Node& part) {
    return lang::any_within(part, [](const Node& inner) {
      return inner.binding.is(Binding::Kind::Field) || inner.binding.is(Binding::Kind::Turn) ||
             inner.binding.is(Binding::Kind::Helper);
    });
  };
  const Node* list = node.operands.data();
  for (; list->is(Node::Kind::Comprehension); list = &(*list)[1][1]) {
    const auto is_plain = [&](const Node& part) { return !part.is(Node::Kind::Clause) && !reads_state(part); };
    if (reads_state((*list)[0]) || !std::all_of(list->operands.begin() + 2, list->operands.end(), is_plain))
      return std::nullopt;
  }
  // An extreme of what a filter leaves may be that of nothing.
  const bool is_extreme = node.calls(Builtin::Min) || node.calls(Builtin::Max);
  return is_field(*list, field) && (!is_extreme || list == node.operands.data())
             ? std::optional(kFolds.at(node.builtin))
             : std::nullopt;
}

/// Whether an expression reads the field only through folds that stand in no loop.
bool reads_only_folds(const Node& node, int field) {
  const bool reads = lang::any_within(node, [&](const Node& part) { return is_field(part, field); });
  if (!reads || fold_of(node, field)) return true;
  return !is_field(node, field) && node.body.empty() && !node.is(Node::Kind::Comprehension) &&
         std::ranges::all_of(node.operands, [&](const Node& operand) { return reads_only_folds(operand, field); });
}

class ShortcutWriter {
 public:
  ShortcutWriter(Scope& scope, const Node& call, const Shortcut& law) : scope_(scope), call_(call), law_(law) {
    for (const lang::Function* test : law.domain) {
      // A field that is left out has its start value, whatever that is.
      const auto start = std::ranges::find(law.starts, test, &std::pair<int, const lang::Function*>::second);
      if (start == law.starts.end() || std::cmp_less(start->first, call.positional_count()))
        functions_.push_back(*test);
    }
    functions_.push_back(*law.formula);
    has_prefix_ = is_about_a_prefix();
  }

  /// Whether the query saves more by it than a call.
  bool saves_building() const {
    const std::vector<lang::Global>& fields = scope_.context.source.fields;
    for (std::size_t i = call_.positional_count(); i < fields.size(); ++i) {
      if (!fields[i].type.is_scalar() && !is_read(i)) return true;
    }
    return has_prefix_;
  }

  Expr write() {
    const lang::Program& source = scope_.context.source;
    std::vector<Expr> given;
    Expr is_within = ir::truth(true);
    if (has_prefix_) {
      is_within = keep_folds();
    } else {
      given = operands(scope_, call_);
      for (Expr& argument : given) argument = scope_.let(std::move(argument));
      turn_ = call_.argument("turn") ? given.back() : ir::number(0);
      given.resize(call_.positional_count());
    }
    const auto is_turn = [&](std::int64_t player) { return ir::compared(Op::Equal, turn_, ir::number(player)); };
    scope_.check(ir::make(Op::Or, kBool, {is_turn(0), is_turn(1)}), zr::Fault::BadTurn, call_.at, {turn_});
    for (std::size_t i = 0; i < source.fields.size(); ++i) {
      const bool is_needed = i < given.size() || (is_read(i) && !(i == 0 && has_prefix_));
      // A type's bounds come with the params.
      const Shape::Kind kind = source.fields[i].declared->kind;
      if (is_needed && kind != Shape::Kind::Int && kind != Shape::Kind::Text) announce(scope_, call_.at);
      fields_.push_back(is_needed ? settled(scope_, i, i < given.size() ? given[i] : start_of(scope_, i), call_.at)
                                  : nothing());
    }
    const Expr result = scope_.declare(call_.type);
    scope_.labelled([&](int done) {
      answer_from(0, is_within, [&](Expr answer) {
        scope_.assign(result, std::move(answer));
        scope_.exit(done);
      });
      if (has_prefix_) given = {scope_.let(value(scope_, call_[0]))};
      if (law_.takes_long_numbers) refuse_stand_ins(scope_, given, call_.at);
      scope_.assign(result, ask_the_solver(scope_, call_, given, turn_));
    });
    return ir::taken(result);
  }

 private:
  bool is_read(std::size_t field) const {
    return std::ranges::any_of(
        functions_, [&](const lang::Function& each) { return each.effects.fields.contains(static_cast<int>(field)); });
  }

  static bool is_simple(const Node& node) {
    return node.is(Node::Kind::Number) || (node.is(Node::Kind::Name) && node.binding.is(Binding::Kind::Local)) ||
           (node.is(Node::Kind::Binary) && is_simple(node[0]) && is_simple(node[1]));
  }

  /// Whether the query is `xs` or `xs[:k]`, for a plain list of numbers that the law only folds.
  bool is_about_a_prefix() const {
    if (call_.operands.size() != 1 || call_.positional_count() != 1) return false;
    // A helper may write a param out of sight of the loop that calls it.
    if (std::ranges::any_of(scope_.context.source.versions, [](const lang::HelperVersion& helper) {
          const lang::Writes writes = lang::writes_of(helper.function.body);
          const auto is_param = [](const Binding& name) { return name.is(Binding::Kind::Param); };
          return std::ranges::any_of(writes.rebound, is_param) || std::ranges::any_of(writes.changed, is_param);
        }))
      return false;
    const lang::DeclaredType& type = *scope_.context.source.fields[0].declared;
    const bool is_plain = (type.kind == Shape::Kind::List || type.kind == Shape::Kind::Bag) && type.bounds.empty() &&
                          type.items[0].kind == Shape::Kind::Int;
    const Node& argument = call_[0];
    const bool is_slice = argument.is(Node::Kind::Slice) && argument[1].is(Node::Kind::Omitted) &&
                          is_simple(argument[2]) && argument[3].is(Node::Kind::Omitted);
    const Node& list = is_slice ? argument[0] : argument;
    return is_plain && list.is(Node::Kind::Name) && list.binding.is(Binding::Kind::Local) &&
           list.type == scope_.context.source.fields[0].type &&
           std::ranges::all_of(functions_, [](const lang::Function& each) {
             return reads_only_folds(each.body[0].exprs[0], 0) &&
                    !lang::any_within(each.body[0].exprs[0],
                                      [](const Node& part) { return part.binding.is(Binding::Kind::Helper); });
           });
  }

  /// Adds the statements that work out part of one of the law's functions, and passes its value on.
  void lower_in(std::size_t function, const Node& node, const std::vector<Expr>& fields, const Visit& use) {
    Scope inner(scope_.context, functions_[function], scope_.function());
    inner.fields = fields;
    inner.turn = turn_;
    inner.at = call_.at;
    const Expr result = scope_.declare(node.type);
    scope_.add(inner.nested([&] {
      inner.labelled([&](int) {
        declare_locals(inner);
        for (const auto& [local, fold] : kept_[function]) inner.locals[static_cast<std::size_t>(local)] = fold;
        inner.assign(result, value(inner, node));
      });
    }));
    use(result);
  }

  void answer_from(std::size_t function, const Expr& holds, const Visit& answer) {
    scope_.when(holds, [&] {
      lower_in(function, functions_[function].body[0].exprs[0], fields_, [&](const Expr& found) {
        if (function + 1 < functions_.size()) return answer_from(function + 1, found, answer);
        if (law_.gives == call_.query()) return answer(found);
        const auto outcome = [&](Outcome which) { return ir::constant(Datum::of(which), call_.type); };
        const auto choice = [&](Op test, Expr then, Expr otherwise) {
          return ir::make(Op::Select, call_.type,
                          {ir::compared(test, found, ir::number(0)), std::move(then), std::move(otherwise)});
        };
        answer(choice(Op::Greater, outcome(Outcome::Win),
                      law_.gives == Query::Grundy ? outcome(Outcome::Lose)
                                                  : choice(Op::Less, outcome(Outcome::Lose), outcome(Outcome::Draw))));
      });
    });
  }

  /// Brings each fold up to the end of the prefix, and puts its name in its place. Returns whether there is any item.
  Expr keep_folds() {
    const bool is_slice = call_[0].is(Node::Kind::Slice);
    const Expr list = value(scope_, is_slice ? call_[0][0] : call_[0]);
    const Expr size = scope_.copy(ir::length(list));
    const Expr end = scope_.declare(kInt, size);
    if (is_slice) {
      const Expr stop = scope_.copy(value(scope_, call_[0][2]));
      scope_.when(
          ir::compared(Op::Less, stop, ir::number(0)),
          [&] { scope_.assign(end, ir::arithmetic(Op::Max, ir::safe_arithmetic(Op::Add, size, stop), ir::number(0))); },
          [&] { scope_.assign(end, ir::arithmetic(Op::Min, size, stop)); });
    }
    const Expr done = scope_.declare(kInt);
    RunningFolds running{list, {done.id}};
    scope_.when(ir::compared(Op::Less, end, done), [&] { scope_.assign(done, ir::number(0)); });
    std::vector<Expr> fields(scope_.fields.size(), nothing());
    fields[0] = scope_.declare(list.type);
    scope_.each(ir::steps(done, end), [&](const Expr& index) { scope_.append(fields[0], ir::item(list, index)); });
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      const std::function<void(Node&)> replace_folds = [&](Node& node) {
        const std::optional<Op> op = fold_of(node, 0);
        if (!op) return static_cast<void>(std::ranges::for_each(node.operands, replace_folds));
        const Expr fold = scope_.declare(node.type);
        running.variables.push_back(fold.id);
        scope_.when(ir::compared(Op::Less, done, end), [&] {
          lower_in(i, node, fields, [&](const Expr& more) {
            scope_.when(
                ir::compared(Op::Equal, done, ir::number(0)), [&] { scope_.assign(fold, more); },
                [&] {
                  scope_.assign(fold, ir::make(*op, fold.type, {fold, more}, call_.at));
                });
          });
        });
        const int local = static_cast<int>(functions_[i].locals.size());
        functions_[i].locals.push_back({.name = "fold", .type = node.type, .is_in_block = true});
        kept_[i].emplace_back(local, fold);
        node = {.kind = Node::Kind::Name,
                .at = node.at,
                .keyword = node.keyword,
                .binding = {Binding::Kind::Local, local},
                .type = node.type};
      };
      replace_folds(functions_[i].body[0].exprs[0]);
    }
    scope_.assign(done, end);
    scope_.running_folds.push_back(std::move(running));
    return ir::compared(Op::Greater, end, ir::number(0));
  }

  Scope& scope_;
  const Node& call_;
  const Shortcut& law_;
  std::vector<lang::Function> functions_;                          // the conditions, and last the formula
  std::map<std::size_t, std::vector<std::pair<int, Expr>>> kept_;  // by function: a local, and the fold that it names
  std::vector<Expr> fields_;
  Expr turn_ = ir::number(0);
  bool has_prefix_ = false;
};

/// Whether a loop leaves the items of a list as they are, though it may add more, and changes no param.
bool only_adds_to(const ir::Stmt& loop, const Expr& list) {
  return !ir::any_within(loop, [&](const ir::Stmt& stmt) {
    bool acts_on_it = false;
    for (const Expr& expr : stmt.exprs) {
      acts_on_it = acts_on_it || ir::any_within(expr, [&](const Expr& part) {
                     return part.is(Op::Take) ? ir::root_of(part[0]) == list : part == list && part.last_use;
                   });
    }
    if (acts_on_it || (stmt.binds() && stmt.id == list.id)) return true;
    if (!stmt.writes()) return false;
    const bool adds = stmt.is(ir::Stmt::Kind::Edit) && (stmt.edit == ir::Edit::Append || stmt.edit == ir::Edit::Extend);
    const Expr& place = ir::root_of(stmt.exprs[0]);
    return place.is(Op::Param) || (place == list && !adds);
  });
}

/// Moves out the declarations of these variables that stand in no inner loop.
void take_declarations(ir::Block& block, const std::vector<int>& variables, ir::Block& taken) {
  for (ir::Stmt& stmt : std::exchange(block, {})) {
    if (!stmt.is(ir::Stmt::Kind::For) && !stmt.is(ir::Stmt::Kind::Loop)) {
      take_declarations(stmt.body, variables, taken);
      take_declarations(stmt.otherwise, variables, taken);
    }
    const bool is_wanted = stmt.is(ir::Stmt::Kind::Declare) && std::ranges::count(variables, stmt.id) > 0;
    (is_wanted ? taken : block).push_back(std::move(stmt));
  }
}

}  // namespace

std::optional<Expr> shortcut_for(Scope& scope, const Node& call) {
  const Known& known = scope.context.known;
  const auto law = call.calls(Builtin::Ask) ? known.shortcuts.find(call.query()) : known.shortcuts.end();
  const bool is_of_a_value = call.positional_count() == 1 && call[0].type == lang::kPosition;
  if (law == known.shortcuts.end() || is_of_a_value) return std::nullopt;
  ShortcutWriter writer(scope, call, law->second);
  return law->second.is_always_used || writer.saves_building() ? std::optional(writer.write()) : std::nullopt;
}

// A fold is declared where it is used, which is right but keeps nothing. It outlasts a pass of the loop around it only
// if its declaration moves before that loop.
void hoist(ir::Block& block, const RunningFolds& folds) {
  for (ir::Stmt& stmt : std::exchange(block, {})) {
    hoist(stmt.body, folds);
    hoist(stmt.otherwise, folds);
    const bool is_loop = stmt.is(ir::Stmt::Kind::For) || stmt.is(ir::Stmt::Kind::Loop);
    if (is_loop && folds.list.is(Op::Local) && only_adds_to(stmt, folds.list))
      take_declarations(stmt.body, folds.variables, block);
    block.push_back(std::move(stmt));
  }
}

}  // namespace zermelo::lower
