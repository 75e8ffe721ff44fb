#include "engines/search/loopy_engine.hpp"

namespace zermelo {

LoopyEngine::LoopyEngine(Game& game, cgt::Calculator& calculator)
    : values_(calculator.values),
      budget_(calculator.store.budget()),
      graph_(game, budget_),
      twins_(budget_),
      forms_(budget_),
      components_(budget_) {}

cgt::Form LoopyEngine::solve(KeyView part) {
  const Node root = graph_.explore(part);
  while (twins_.size() < graph_.size()) {
    Key key = graph_.key(static_cast<Node>(twins_.size())).copy();
    set_turn(key.data(), 1 - turn_of(key));
    twins_.push_back(graph_.explore(key));
  }
  components_.resize(graph_.size());
  while (forms_.size() < graph_.size()) forms_.push_back(kUnknown);
  if (forms_[position_of(root)] != kUnknown) return forms_[position_of(root)];

  // The positions that are still to solve, and the parts that each can move to.
  Buffer<Node> waiting(budget_);
  Buffer<Node> places(budget_, graph_.size());  // plus 1
  Buffer<Node> successors(budget_);
  Buffer<std::size_t> starts(budget_, 1);
  const auto place_of = [&](Node position) {
    if (places[position] == 0) waiting.push_back(position);
    return (places[position] = places[position] == 0 ? static_cast<Node>(waiting.size()) : places[position]) - 1;
  };
  for (place_of(position_of(root)); starts.size() <= waiting.size(); starts.push_back(successors.size())) {
    budget_.poll();
    for (const cgt::Side side : cgt::kSides) {
      for (const PositionGraph::Arc& arc : moves(waiting[starts.size() - 1], side)) {
        for (const Node next : graph_.parts(arc)) {
          if (forms_[position_of(next)] == kUnknown) successors.push_back(place_of(position_of(next)));
        }
      }
    }
  }
  const auto next = [&](std::uint32_t place, std::size_t i) {
    return starts[place] + i < starts[place + 1] ? std::optional(successors[starts[place] + i]) : std::nullopt;
  };
  cgt::for_each_component(waiting.size(), budget_, next, [&](cgt::Places members) {
    for (std::uint32_t& member : members) member = waiting[member];
    solve_component(members);
  });
  return forms_[position_of(root)];
}

std::uint32_t LoopyEngine::component_of(KeyView part) {
  solve(part);
  return components_[position_of(graph_.explore(part))];
}

void LoopyEngine::solve_component(const cgt::Places& members) {
  for (const Node member : members) components_[member] = members[0];
  Block charge(budget_);
  cgt::charge_for_graph(charge, members.size());
  for (std::size_t i = 0; i < members.size(); ++i) forms_[members[i]] = cgt::open_form(i);
  try {
    cgt::Graph graph(members.size());
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const cgt::Side side : cgt::kSides) {
        for (const PositionGraph::Arc& arc : moves(members[i], side)) graph[i][side].push_back(option_for(arc));
      }
    }
    const std::vector<cgt::Form> forms = values_.of(graph);
    for (std::size_t i = 0; i < members.size(); ++i) forms_[members[i]] = forms[i];
  } catch (...) {
    for (const Node member : members) forms_[member] = kUnknown;
    throw;
  }
  budget_.explain("loopy values", members.size());
}

cgt::Form LoopyEngine::option_for(const PositionGraph::Arc& arc) {
  cgt::Form sum = cgt::kZero;
  std::vector<cgt::Form> open;
  for (const Node part : graph_.parts(arc)) {
    const cgt::Form form = forms_[position_of(part)];
    cgt::is_open(form) ? open.push_back(form) : void(sum = values_.sum(sum, form));
  }
  if (open.empty()) return sum;
  if (open.size() == 1 && sum == cgt::kZero) return open[0];
  throw bad_input("this position has no value: a move on a cycle splits off a part, so the parts can grow without end");
}

}  // namespace zermelo
