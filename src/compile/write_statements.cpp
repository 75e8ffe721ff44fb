#include <algorithm>

#include "compile/function_writer.hpp"

namespace zermelo::compile {

void FunctionWriter::block(const std::vector<Stmt>& body) {
  for (const Stmt& stmt : body) statement(stmt);
}

void FunctionWriter::statement(const Stmt& stmt) {
  const auto scope = code_.block();
  switch (stmt.kind) {
    case lang::Stmt::Kind::Assign: return assignment(stmt);
    case lang::Stmt::Kind::Update: return update(stmt);
    case lang::Stmt::Kind::Evaluate: return static_cast<void>(value(stmt.exprs[0]));
    case lang::Stmt::Kind::If: {
      {
        const auto taken = code_.block("if (" + condition(stmt.exprs[0]) + ")");
        block(stmt.body);
      }
      if (stmt.otherwise.empty()) return;
      const auto other = code_.block("else");
      return block(stmt.otherwise);
    }
    case lang::Stmt::Kind::While:
    case lang::Stmt::Kind::For: return loop(stmt);
    case lang::Stmt::Kind::Break: return code_.line("goto {};", loops_.back().done);
    case lang::Stmt::Kind::Continue: return code_.line("goto {};", loops_.back().next);
    case lang::Stmt::Kind::Pass: return;
    case lang::Stmt::Kind::Return: return returned(stmt);
    case lang::Stmt::Kind::Assert: return assertion(stmt);
    case lang::Stmt::Kind::Require: return code_.line("if (!{}) goto {};", condition(stmt.exprs[0]), skip_label_);
    case lang::Stmt::Kind::Score:
      return code_.line("points = add(points, {}, {});", value(stmt.exprs[0]).code, module_.site_at(stmt.at));
    case lang::Stmt::Kind::Again: return code_.line("again = 1;");
    case lang::Stmt::Kind::Split: return split(stmt);
  }
}

void FunctionWriter::loop(const Stmt& stmt) {
  const LoopLabels labels{code_.fresh("next"), code_.fresh("done")};
  const auto body = [&] {
    loops_.push_back(labels);
    block(stmt.body);
    loops_.pop_back();
    code_.line("{}:;", labels.next);
  };
  if (stmt.is(lang::Stmt::Kind::For)) {
    const auto scope = code_.block();
    for_loop(stmt, body);
  } else {
    // A loop that turns out to be short, and is unrolled, loses its look at the stop flag.
    const std::string passes = code_.fresh("passes");
    const auto forever = code_.block(fmt::format("for (u64 {0} = 0;; ++{0})", passes));
    constexpr std::int64_t kFreePasses = 16;
    const std::int64_t outer = std::exchange(unpolled_, unpolled_ <= 256 ? unpolled_ * kFreePasses : 1);
    code_.line("if ({} >= {}) poll(g.stop);", passes, unpolled_ > 1 ? kFreePasses : 0);
    code_.line("if (!{}) break;", condition(stmt.exprs[0]));
    body();
    unpolled_ = outer;
  }
  block(stmt.otherwise);
  code_.line("{}:;", labels.done);
}

void FunctionWriter::for_loop(const Stmt& stmt, const std::function<void()>& body) {
  const Expr& sequence = stmt.exprs[1];
  const auto visit = [&](const Operand& item) {
    bind(stmt.exprs[0], item, true);
    body();
  };
  if (lang::iterates_live(stmt)) {
    const Place place = place_of(sequence);
    const std::string index = code_.fresh("i");
    const auto live = code_.block(fmt::format("for (i64 {0} = 0;; ++{0})", index));
    code_.line("poll(g.stop);");
    const Operand list = read(place);
    code_.line("if ({} >= {}.size()) break;", index, list.code);
    return visit(held(element(list, index)));
  }
  const lang::Writes writes = lang::writes_of(stmt);
  const bool copy = lang::any_within(sequence, [&](const Expr& expr) {
    const bool may_be_recomputed =
        expr.binding.is(lang::Binding::Kind::Const) && function_.role == lang::Function::Role::Main;
    return expr.is(Expr::Kind::Comprehension) || may_be_recomputed ||
           (expr.is(Expr::Kind::Name) && writes.touches(expr.binding));
  });
  for_each(sequence, {.copy = copy, .unpack = stmt.exprs[0].is(Expr::Kind::Tuple)}, visit);
}

void FunctionWriter::assignment(const Stmt& stmt) {
  const Expr& source = stmt.exprs.back();
  const Expr& target = stmt.exprs[0];
  const bool single = stmt.exprs.size() == 2;
  if (single && target.is(Expr::Kind::Name)) return assign_variable(target, value(source));
  if (single && target.is(Expr::Kind::Tuple) && source.is(Expr::Kind::Tuple) && !source.type.is_never()) {
    Operand members{"", source.type};
    for (const Expr& member : source.operands) {
      const bool compact = module_.storage_of(member) != Storage::Plain;
      members.members.push_back(compact ? viewed(member.type, "view(" + value(member).code + ")")
                                        : held(value(member)));
    }
    if (!members.members.empty()) bind(target, members, false);
    return;
  }
  Operand whole = held(value(source));
  whole.movable = whole.movable && single;
  for (std::size_t i = 0; i + 1 < stmt.exprs.size(); ++i) bind(stmt.exprs[i], whole, false);
}

void FunctionWriter::update(const Stmt& stmt) {
  const Expr& target = stmt.exprs[0];
  const Expr& source = stmt.exprs[1];
  if (target.type.is_never() || source.type.is_never()) {
    value(target);
    return static_cast<void>(value(source));
  }
  const Place place = place_of(target);
  if (stmt.op == lang::Op::Add && target.type.is_sequence()) {
    Operand more = value(source);
    if (target.type.is_list()) more = as_list(more, target.type.element());
    if (lang::any_within(source, [&](const Expr& expr) { return expr.binding == place.root->binding; }))
      more = held(more);
    return change(place, [&](const std::string& list) { code_.line("{}.extend({});", list, more.code); });
  }
  const Operand old = held(read(place));
  write(place, binary(stmt.op, old, value(source), target.type, stmt.at));
}

void FunctionWriter::assertion(const Stmt& stmt) {
  const auto failed = code_.block("if (ZR_RARELY(!" + condition(stmt.exprs[0]) + "))");
  const Operand message = stmt.exprs.size() > 1 ? value(stmt.exprs[1]) : Operand{"Span<char8_t>{}", lang::kText};
  code_.line("refuse({}, view({}));", module_.add_site({Site::Purpose::Assertion, stmt.at, message.type}),
             message.code);
}

void FunctionWriter::returned(const Stmt& stmt) {
  if (!stmt.exprs.empty()) return code_.line("return {};", owned(value(stmt.exprs[0]), function_.result));
  if (!skip_label_.empty()) {
    finish_state_change(stmt.at);
    return code_.line("goto {};", skip_label_);
  }
  if (function_.result == lang::kNone) return code_.line("return 0;");
  code_.line("fail({}, Fault::NoReturn);", module_.site_at(stmt.at));
}

}  // namespace zermelo::compile
