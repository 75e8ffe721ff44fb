// An `if` or a `return` in a move's body does not rule the move out, as it would in a function that lists the moves.
#include "language/checking/idle_moves.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/nodes.hpp"
#include "language/writes.hpp"

namespace zermelo::lang {
namespace {

constexpr const char* kIdleAdvice = "to rule such moves out, write 'require COND'; for a real pass, write 'pass'";

bool writes_a_field(const Writes& writes) {
  const auto is_field = [](const Binding& binding) { return binding.is(Binding::Kind::Field); };
  return std::ranges::any_of(writes.rebound, is_field) || std::ranges::any_of(writes.changed, is_field);
}

/// Whether a statement, apart from those inside it, does something that a move is for.
bool acts_itself(const Stmt& stmt) {
  using Kind = Stmt::Kind;
  if (stmt.is(Kind::Score) || stmt.is(Kind::Again) || stmt.is(Kind::Split)) return true;
  if (stmt.body.empty()) return writes_a_field(writes_of(stmt));
  return writes_a_field(writes_of(stmt.exprs.back()));
}

bool has_within(const Stmt& stmt, const std::function<bool(const Stmt&)>& test) {
  const auto has = [&](const Stmt& inner) { return has_within(inner, test); };
  return test(stmt) || std::ranges::any_of(stmt.body, has) || std::ranges::any_of(stmt.otherwise, has);
}

bool may_act(const Stmt& stmt) { return has_within(stmt, acts_itself); }

/// An `if` that leaves before anything is done, or that holds all that is done and has no other way.
const Stmt* plainly_idle_branch(const std::vector<Stmt>& body) {
  const auto only_returns = [](const std::vector<Stmt>& block) {
    return block.size() == 1 && block[0].is(Stmt::Kind::Return);
  };
  const auto acts_or_requires = [](const Stmt& stmt) {
    return may_act(stmt) || has_within(stmt, [](const Stmt& inner) { return inner.is(Stmt::Kind::Require); });
  };
  const auto first = std::ranges::find_if(body, may_act);
  for (auto stmt = body.begin(); stmt != first; ++stmt) {
    if (stmt->is(Stmt::Kind::If) && only_returns(stmt->body)) return &*stmt;
  }
  if (!first->is(Stmt::Kind::If) || acts_itself(*first)) return nullptr;
  const bool is_all = first->otherwise.empty() && std::none_of(first + 1, body.end(), acts_or_requires) &&
                      std::none_of(body.begin(), first, acts_or_requires);
  return is_all || only_returns(first->otherwise) ? &*first : nullptr;
}

/// Follows the ways through a body on which nothing has been done yet.
class IdleWays {
 public:
  /// With a `flag`, it makes the body set that when it acts, and test it where it may leave without having acted.
  explicit IdleWays(const Expr* flag = nullptr) : flag_(flag) {}

  /// Whether the move may end with nothing done.
  bool follow(Function& move) {
    if (block(move.body)) leave(move.body, move.body.size(), move.at);
    return leaves_idle_;
  }

 private:
  /// Whether such a way comes out at its end.
  bool block(std::vector<Stmt>& body) {
    using Kind = Stmt::Kind;
    for (std::size_t i = 0; i < body.size(); ++i) {
      Stmt& stmt = body[i];
      if (acts_itself(stmt)) {
        if (flag_ != nullptr && !stmt.is(Kind::Split)) {
          const Expr truth{.kind = Expr::Kind::Truth, .at = stmt.at, .number = 1, .type = kBool};
          body.insert(body.begin() + i, {Kind::Assign, stmt.at, listed(*flag_, truth)});
        }
        return false;
      }
      if (stmt.is(Kind::Return)) {
        leave(body, i, Location(stmt.at));
        return false;
      }
      const bool is_test = stmt.is(Kind::Require) || stmt.is(Kind::Assert);
      if (is_test && stmt.exprs[0].is_literal() && stmt.exprs[0].number == 0) return false;
      if (stmt.body.empty()) continue;
      const bool through_body = block(stmt.body);
      const bool is_endless = stmt.is(Kind::While) && stmt.exprs[0].is(Expr::Kind::Truth) && stmt.exprs[0].number == 1;
      if (is_endless && !has_within(stmt, leaves_loop)) return false;
      const bool through_otherwise = block(stmt.otherwise);
      // A way that breaks out of a loop comes out of its body too.
      if (!through_body && !through_otherwise && !has_within(stmt, leaves_loop)) return false;
    }
    return true;
  }

  static bool leaves_loop(const Stmt& stmt) { return stmt.is(Stmt::Kind::Break) || stmt.is(Stmt::Kind::Continue); }

  void leave(std::vector<Stmt>& body, std::size_t place, const Location& at) {
    leaves_idle_ = true;
    if (flag_ == nullptr) return;
    Expr message = text_node(fmt::format("this move has changed nothing; {}", kIdleAdvice), at);
    message.type = kText;
    body.insert(body.begin() + place, {Stmt::Kind::Check, at, listed(*flag_, std::move(message))});
  }

  const Expr* flag_;
  bool leaves_idle_ = false;
};

void add_idle_test(Function& move) {
  Expr flag = name_node("acted", move.at);
  flag.type = kBool;
  flag.binding = {Binding::Kind::Local, static_cast<int>(move.locals.size())};
  move.locals.push_back({.name = flag.text, .at = move.at, .type = kBool, .assigned = true, .read = true});
  IdleWays(&flag).follow(move);
  const Expr falsity{.kind = Expr::Kind::Truth, .at = move.at, .type = kBool};
  move.body.insert(move.body.begin(), {Stmt::Kind::Assign, move.at, listed(flag, falsity)});
}

}  // namespace

void check_not_idle(Function& move) {
  const auto says_pass = [](const Stmt& outer) {
    return has_within(outer, [](const Stmt& stmt) { return stmt.is(Stmt::Kind::Pass); });
  };
  if (std::ranges::any_of(move.body, says_pass) || !IdleWays().follow(move)) return;
  if (std::ranges::none_of(move.body, may_act)) {
    throw error_at(move.at, fmt::format("the move '{}' changes nothing, and so is a pass", move.name))
        .hint("change the state itself, and not a copy of it; for a real pass, write 'pass'");
  }
  if (const Stmt* branch = plainly_idle_branch(move.body))
    throw error_at(branch->at, "one way through this 'if' changes nothing, and so is a pass").hint(kIdleAdvice);
  add_idle_test(move);
}

}  // namespace zermelo::lang
