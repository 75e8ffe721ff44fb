// Some values only stand in for Python's, and agree with them in most uses. Each variable and each helper's result is
// marked with the stand-ins that may reach it or anything in it, whatever the order of the statements, until no mark is
// new. A use that could show the difference is an error.
#include "language/checking/stand_ins.hpp"

#include <algorithm>

#include "language/checking/logic.hpp"

namespace zermelo::lang {
namespace {

struct StandIns {
  bool truth = false;   // a bool, for an `and` or an `or` whose operands have no one type
  bool number = false;  // 0 or 1, for a bool that is held with ints
  bool bytes = false;   // UTF-8, for text beyond ASCII

  bool operator==(const StandIns& other) const = default;
  StandIns& operator|=(const StandIns& other) {
    return *this = {truth || other.truth, number || other.number, bytes || other.bytes};
  }
  StandIns within(const Type& type) const {
    return {truth && (mentions(type, Type::Kind::Bool) || mentions(type, Type::Kind::Int)),
            number && mentions(type, Type::Kind::Int), bytes && mentions(type, Type::Kind::Text)};
  }
};

bool makes_int_of_bool(const Type& given, const Type& held) {
  if (given.items.empty() || held.items.empty()) return given == kBool && held == kInt;
  for (std::size_t i = 0; i < std::max(given.items.size(), held.items.size()); ++i) {
    if (makes_int_of_bool(given.items[i % given.items.size()], held.items[i % held.items.size()])) return true;
  }
  return false;
}

/// Whether a built-in gives Python's result for this operand, if it is text beyond ASCII.
bool takes_text_whole(const Expr& call, std::size_t operand) {
  using enum Builtin;
  constexpr Builtin kWhole[] = {Print,  Str,    StartsWith, EndsWith, ReplaceText, Words,        Count, Append,
                                Insert, Remove, Replace,    Add,      Discard,     WithFallback, Int};
  if (call.calls(Join)) return operand == 0;
  if (call.calls(Index)) return !call[0].type.is_text();
  if (call.calls(Min) || call.calls(Max)) return operand > 0 || call.positional_count() > 1;
  return is_query(call.builtin) || group_of(call.builtin) == Group::Grid ||
         std::ranges::count(kWhole, call.builtin) > 0;
}

/// Whether a built-in only moves the items of its operands about.
bool only_moves_items(Builtin builtin) {
  using enum Builtin;
  constexpr Builtin kMovers[] = {Len,    List,   Reversed, Enumerate, Zip,     Items,  AsTuple,     AsDeque,
                                 AsDict, Append, Extend,   Pop,       Reverse, Insert, WithFallback};
  return std::ranges::count(kMovers, builtin) > 0;
}

class StandInChecker {
 public:
  explicit StandInChecker(Program& program) : program_(program) {}

  void run(std::vector<const Function*> functions) {
    functions_ = std::move(functions);
    for (grew_ = true; grew_;) {
      grew_ = false;
      // NOLINTNEXTLINE(modernize-loop-convert): the list grows as calls are met
      for (std::size_t i = 0; i < functions_.size(); ++i) {
        function_ = functions_[i];
        counters_.clear();
        walk(function_->body, [&](const Stmt& stmt) {
          if (stmt.is(Stmt::Kind::Update)) counters_.insert(stmt.exprs[0].binding);
        });
        clauses(function_->header, 0);
        block(function_->body);
      }
    }
  }

 private:
  /// A function's local, or its result. A global is the result of the function that gives its first value.
  using Variable = std::pair<const void*, int>;
  static constexpr int kResult = -1;

  Variable variable(const Expr& name) const {
    if (name.binding.is(Binding::Kind::Local)) return {function_, name.binding.index};
    if (name.binding.is(Binding::Kind::Turn) || name.binding.is(Binding::Kind::Discard)) return {nullptr, 0};
    const Global& global = program_.global(name.binding);
    if (global.value) return {&*global.value, kResult};
    return {&global, kResult};
  }

  void add(const Variable& variable, const StandIns& more) {
    if (more == StandIns() || variable.first == nullptr) return;
    StandIns& marks = marks_[variable];
    const StandIns before = marks;
    grew_ |= (marks |= more) != before;
  }

  StandIns marks_of(const Variable& variable) const {
    const auto found = marks_.find(variable);
    return found == marks_.end() ? StandIns() : found->second;
  }

  void refuse(const Expr& expr, const char* message, const char* hint) {
    program_.errors.add(error_at(expr.at, message).hint(hint));
  }

  void refuse_truth(const Expr& expr, const StandIns& marks) {
    if (!marks.truth) return;
    refuse(expr, "this comes from an 'and' or an 'or' whose operands have different types, so it can only be tested",
           "write bool(...) round that, or 'a if a else b' with one type for both");
  }

  void refuse_letters(const Expr& expr, const StandIns& marks) {
    if (!marks.bytes || !expr.type.is_text()) return;
    refuse(expr, "this text may go beyond ASCII, so it cannot be measured or taken apart",
           "it can be printed, compared and joined; keep its letters in a list");
  }

  void refuse_order_of_sets(const Expr& expr, const Type& type) {
    if (!mentions(type, Type::Flavour::Set)) return;
    refuse(expr, "this puts sets in order, which Python does by inclusion alone",
           "compare sorted(s) for each set s, as with key=sorted");
  }

  void block(const std::vector<Stmt>& body) {
    for (const Stmt& stmt : body) {
      statement(stmt);
      block(stmt.body);
      block(stmt.otherwise);
    }
  }

  void statement(const Stmt& stmt) {
    using Kind = Stmt::Kind;
    if (stmt.is(Kind::For)) return take_items(stmt.exprs[0], stmt.exprs[1]);
    if (stmt.has_targets()) {
      const StandIns marks = expression(stmt.exprs.back());
      for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) assign(stmt.exprs[i], marks, stmt.exprs.back().type);
    } else if (stmt.is(Kind::Update)) {
      const Expr& target = stmt.exprs[0];
      if (!target.type.is_sequence()) refuse_truth(stmt.exprs[1], expression(stmt.exprs[1]));
      if (target.type.is_sequence()) assign(target, expression(stmt.exprs[1]), stmt.exprs[1].type);
    } else if (stmt.is(Kind::Return) && !stmt.exprs.empty()) {
      add({function_, kResult}, held_as(stmt.exprs[0], function_->result));
    } else {
      for (const Expr& expr : stmt.exprs) {
        const StandIns marks = expression(expr);
        if (stmt.is(Kind::Score) || stmt.is(Kind::Split)) refuse_truth(expr, marks);
      }
    }
  }

  void take_items(const Expr& target, const Expr& sequence) {
    const StandIns marks = expression(sequence);
    refuse_letters(sequence, marks);
    assign(target, marks, element_of(sequence.type).value_or(kNever));
  }

  void assign(const Expr& target, StandIns marks, const Type& given) {
    if (target.is_pattern() || target.is(Expr::Kind::Star)) {
      refuse_letters({.at = target.at, .type = given}, marks);
      const bool is_by_member = given.is_tuple() && given.items.size() == target.operands.size();
      for (std::size_t i = 0; i < target.operands.size(); ++i) {
        const Type item = is_by_member ? given.items[i] : element_of(given).value_or(kNever);
        assign(target[i], marks.within(item), item);
      }
      return;
    }
    if (!target.is(Expr::Kind::Name)) expression(target);
    const Expr* root = root_of(target.is(Expr::Kind::Slice) ? target[0] : target);
    if (root == nullptr) return;
    marks.number |= makes_int_of_bool(given, target.type);
    if (target.is(Expr::Kind::Name) && target.type == kInt && counters_.contains(target.binding)) marks.number = false;
    if (!root->binding.is(Binding::Kind::Local)) {  // its declared type says what it holds
      if (mentions(target.type, Type::Kind::Int)) refuse_truth(target, marks);
      marks = {.bytes = marks.bytes};
    }
    add(variable(*root), marks);
  }

  void clauses(const std::vector<Expr>& list, std::size_t first) {
    for (std::size_t i = first; i < list.size(); ++i) {
      if (list[i].is(Expr::Kind::Clause)) {
        take_items(list[i][0], list[i][1]);
      } else {
        expression(list[i]);
      }
    }
  }

  StandIns held_as(const Expr& expr, const Type& type) {
    StandIns marks = expression(expr);
    marks.number |= makes_int_of_bool(expr.type, type);
    return marks;
  }

  StandIns expression(const Expr& expr) { return unmasked(expr).within(expr.type); }

  StandIns unmasked(const Expr& expr) {
    using Kind = Expr::Kind;
    StandIns marks;
    switch (expr.kind) {
      case Kind::Text:
        return {.bytes = std::ranges::any_of(expr.text, [](unsigned char letter) { return letter > 127; })};
      case Kind::Name: return marks_of(variable(expr));
      case Kind::Lambda: return {};
      case Kind::Not: expression(expr[0]); return {};
      case Kind::And:
      case Kind::Or: return logic(expr);
      case Kind::Conditional:
        expression(expr[0]);
        marks = held_as(expr[1], expr.type);
        return marks |= held_as(expr[2], expr.type);
      case Kind::Block: block(expr.body); return expr.operands.empty() ? marks : expression(expr[0]);
      case Kind::Comprehension: clauses(expr.operands, 1); return expression(expr[0]);
      case Kind::List:
      case Kind::Tuple:
        for (const Expr& item : expr.operands)
          marks |= held_as(item, expr.type.is_list() ? expr.type.element() : item.type);
        return marks;
      case Kind::Index:
      case Kind::Slice:
      case Kind::Star:
        marks = expression(expr[0]);
        refuse_letters(expr[0], marks);
        for (std::size_t i = 1; i < expr.operands.size(); ++i) refuse_truth(expr[i], expression(expr[i]));
        return marks;
      case Kind::Call: return expr.version >= 0 ? helper_call(expr) : builtin(expr);
      default: return operation(expr);
    }
  }

  StandIns logic(const Expr& expr) {
    StandIns marks = expression(expr[0]);
    const Expr& kept = kept_operand(expr);
    if (kept.is(Expr::Kind::Compare) || kept.is(Expr::Kind::Truth)) marks = {};
    marks |= expression(expr[1]);
    for (const Expr* operand : {&kept, &expr[1]}) marks.truth |= operand->type != kBool && !operand->type.is_never();
    return marks;
  }

  StandIns operation(const Expr& expr) {
    StandIns all;
    for (const Expr& operand : expr.operands) {
      const StandIns marks = held_as(operand, expr.type);
      if (!expr.type.is_list()) refuse_truth(operand, marks);
      all |= marks;
    }
    for (std::size_t i = 0; i < expr.comparisons.size(); ++i) {
      const Op op = expr.comparisons[i];
      if (op != Op::Equal && op != Op::NotEqual && !is_membership(op) && !expr[i].type.is_set())
        refuse_order_of_sets(expr, expr[i].type);
    }
    return expr.type.is_scalar() ? StandIns() : all;
  }

  StandIns helper_call(const Expr& call) {
    const Function& callee = program_.callee(call);
    if (called_.insert(&callee).second) functions_.push_back(&callee);
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      const Variable parameter{&callee, static_cast<int>(i)};
      add(parameter, held_as(call[i], callee.locals[i].type));
      if (call[i].is_written()) add(variable(call[i]), marks_of(parameter));
    }
    return marks_of({&callee, kResult});
  }

  StandIns builtin(const Expr& call) {
    using enum Builtin;
    const bool tests = call.calls(Bool) || call.calls(Any) || call.calls(All);
    const bool picks = call.calls(Min) || call.calls(Max);
    StandIns all;
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      const StandIns marks = held_as(call[i], picks && call.positional_count() > 1 ? call.type : call[i].type);
      if (!tests && !only_moves_items(call.builtin)) refuse_truth(call[i], marks);
      if (!tests && !takes_text_whole(call, i)) refuse_letters(call[i], marks);
      if (marks.number && (call.calls(Print) || call.calls(Str))) {
        refuse(call[i], "this holds both bools and ints, so True would be shown as 1",
               "write int(...) or bool(...) round it, or give it values of one type");
      }
      all |= marks;
    }
    if (call.type.is_never() || call.operands.empty()) return {};
    if (picks) refuse_order_of_sets(call, call.type);
    // The keys of a dict differ, so its values are never compared.
    if (call.calls(Sorted) || call.calls(Sort))
      refuse_order_of_sets(call, call[0].calls(Items) ? call[0][0].type.key() : *element_of(call[0].type));
    if (call.calls(Append) || call.calls(Insert) || call.calls(Add))
      assign(call[0], all, Type::list_of(call.operands.back().type));
    if (call.calls(Extend)) assign(call[0], all, call[1].type);
    if (is_query(call.builtin) || (call.type.is_scalar() && !picks && !call.calls(Pop))) return {};
    return all;
  }

  Program& program_;
  std::vector<const Function*> functions_;
  std::set<const Function*> called_;
  const Function* function_ = nullptr;
  std::set<Binding> counters_;  // its variables that `+=` and the like make ints, in Python too
  std::map<Variable, StandIns> marks_;
  bool grew_ = false;
};

}  // namespace

void check_stand_ins(Program& program, const std::vector<const Function*>& functions) {
  StandInChecker(program).run(functions);
}

}  // namespace zermelo::lang
