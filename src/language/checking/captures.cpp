#include "language/checking/captures.hpp"

#include <algorithm>
#include <numeric>

namespace zermelo::lang {

int Captures::local_for(Function& user, const OuterVariable& variable) {
  if (variable.owner == &user) return variable.local;
  std::vector<Capture>& captures = captures_[&user];
  const auto found = std::ranges::find(captures, variable, &Capture::variable);
  if (found != captures.end()) return found->local;
  const Local& original = variable.owner->locals[static_cast<std::size_t>(variable.local)];
  captures.push_back({variable, static_cast<int>(user.locals.size())});
  user.locals.push_back({.name = original.name, .at = original.at, .is_captured = true});
  return captures.back().local;
}

std::vector<Captures::Capture> Captures::captures_of(const Program& program, const Expr& call) {
  return call.binding.is(Binding::Kind::Helper) ? captures_[&program.helper(call.binding)] : std::vector<Capture>();
}

void Captures::pass_as_arguments(const Program& program) {
  if (functions_.size() == 1) return;
  for (bool grew = true; grew;) {  // a helper also needs what the helpers that it calls need
    grew = false;
    for (Function* caller : functions_) {
      const std::size_t before = caller->locals.size();
      walk_expressions(*caller, [&](const Expr& call) {
        for (const Capture& capture : captures_of(program, call)) local_for(*caller, capture.variable);
      });
      grew |= caller->locals.size() != before;
    }
  }
  for (Function* caller : functions_) {
    rewrite(*caller, [&](Expr& call) {
      for (const Capture& capture : captures_of(program, call)) {
        Expr& name = call.operands.emplace_back(Expr{Expr::Kind::Name, call.at});
        name.binding = {Binding::Kind::Local, local_for(*caller, capture.variable)};
        name.text = caller->local(name).name;
      }
    });
  }
  for (Function* helper : functions_) make_parameters(*helper);
}

void Captures::make_parameters(Function& helper) {
  std::vector<std::size_t> order(helper.locals.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin() + helper.arity, order.end(),
                        [&](std::size_t old) { return helper.locals[old].is_captured; });
  std::vector<Local> locals;
  std::vector<int> renumbered(order.size());
  for (const std::size_t old : order) {
    renumbered[old] = static_cast<int>(locals.size());
    locals.push_back(std::move(helper.locals[old]));
  }
  helper.locals = std::move(locals);
  helper.arity += static_cast<int>(captures_[&helper].size());
  rewrite(helper, [&](Expr& name) {
    if (name.binding.is(Binding::Kind::Local))
      name.binding.index = renumbered[static_cast<std::size_t>(name.binding.index)];
  });
}

}  // namespace zermelo::lang
