#include "engines/search/position_graph.hpp"

#include <numeric>

namespace zermelo {

PositionGraph::PositionGraph(Game& game, Budget& budget)
    : game_(game),
      budget_(budget),
      numbers_(budget),
      keys_(budget),
      key_starts_(budget),
      results_(budget),
      first_arcs_(budget, 1),
      arcs_(budget),
      parts_(budget),
      moves_(budget) {}

PositionGraph::Node PositionGraph::number_of(KeyView key) {
  if (const std::uint64_t known = numbers_.find(key)) return static_cast<Node>(known - 1);
  if (key_starts_.size() == INT32_MAX)
    throw limit_reached("the size limit of 2^31 positions for a game with cycles was reached");
  keys_.append(key.words());
  key_starts_.push_back(keys_.size() - key.size());
  numbers_[key] = key_starts_.size();
  return static_cast<Node>(key_starts_.size() - 1);
}

PositionGraph::Node PositionGraph::explore(KeyView root) {
  const Node node = number_of(root);
  while (size() < key_starts_.size()) {
    budget_.poll();
    moves_.clear();
    game_.expand(key(size()).begin(), 1, moves_);
    arcs_.resize(first_arcs_[size()]);
    for (const Edge edge : game_.edges(moves_, 0)) {
      const std::size_t first = parts_.size();
      for (const KeyView part : edge.parts) parts_.push_back(number_of(part));
      arcs_.push_back({first, edge.points, static_cast<std::uint32_t>(parts_.size() - first), edge.again});
    }
    first_arcs_.resize(size() + 2);
    first_arcs_.back() = arcs_.size();
    results_.push_back(moves_.nodes[0].result);
    budget_.advance(1);
  }
  return node;
}

PositionGraph::Parents PositionGraph::parents_from(Node first) const {
  Parents parents{first, Buffer<std::size_t>(budget_, size() - first + 1), Buffer<Link>(budget_)};
  const auto for_each_link = [&](auto visit) {
    for (Node node = first; node < size(); ++node) {
      budget_.poll();
      for (std::size_t arc = first_arcs_[node]; arc < first_arcs_[node + 1]; ++arc) {
        for (const Node part : parts(arcs_[arc])) {
          if (part >= first) visit(node, arc, parents.starts[part - first]);
        }
      }
    }
  };
  for_each_link([](Node, std::size_t, std::size_t& count) { ++count; });
  std::partial_sum(parents.starts.begin(), parents.starts.end(), parents.starts.begin());
  parents.links.resize(parents.starts.back());
  for_each_link([&](Node node, std::size_t arc, std::size_t& end) {
    parents.links[--end] = {node, static_cast<std::uint32_t>(arc - first_arcs_[node])};
  });
  return parents;
}

Buffer<PositionGraph::Node> PositionGraph::children_first(const Parents& parents) const {
  const Node first = parents.first;
  Buffer<Node> order(budget_);
  Buffer<Node> path(budget_);
  Buffer<std::size_t> tried(budget_, size() - first);  // 1 more than the parents that have been followed
  for (Node root = first; root < size(); ++root) {
    if (tried[root - first] == 0) path.push_back(root);
    while (!path.empty()) {
      budget_.poll();
      const Node node = path.back();
      std::size_t& count = tried[node - first];
      count = std::max<std::size_t>(count, 1);
      if (count > parents.of(node).size()) {
        order.push_back(node);
        path.pop_back();
      } else if (const Node parent = parents.of(node)[count++ - 1].parent; tried[parent - first] == 0) {
        path.push_back(parent);
      }
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace zermelo
