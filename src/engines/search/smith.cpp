#include "engines/search/smith.hpp"

namespace zermelo {

SmithEngine::Partial SmithEngine::partial_sum(const PositionGraph::Arc& arc) const {
  Partial sum;
  for (const Node part : graph_.parts(arc)) {
    sum.value ^= labels_[part].value;
    if (labels_[part].rank == 0) sum = {sum.value, sum.unknown_count + 1, part};
  }
  return sum;
}

bool SmithEngine::try_to_label(Node node) {
  const std::span moves = graph_.moves(node);
  reached_.assign(moves.size() + 1, false);
  for (const PositionGraph::Arc& arc : moves) {
    const Partial sum = partial_sum(arc);
    if (sum.unknown_count == 0 && sum.value < reached_.size()) reached_[sum.value] = true;
  }
  const auto mex = static_cast<std::uint32_t>(std::find(reached_.begin(), reached_.end(), false) - reached_.begin());
  for (const PositionGraph::Arc& arc : moves) {
    const Partial sum = partial_sum(arc);
    const auto reverts = [&](const PositionGraph::Arc& reply) {
      const Partial after = partial_sum(reply);
      return after.unknown_count == 0 && (after.value ^ sum.value) == mex;
    };
    if (sum.unknown_count > 1 || (sum.unknown_count == 1 && std::ranges::none_of(graph_.moves(sum.unknown), reverts)))
      return false;
  }
  labels_[node] = {mex, ++ranks_};
  return true;
}

/// A new value may settle a parent or a grandparent, so those are tried again.
void SmithEngine::label_from(Node first) {
  constexpr std::uint8_t kToTry = 1;
  constexpr std::uint8_t kToTell = 2;  // its parents, that it has a new option with a value
  const PositionGraph::Parents parents = graph_.parents_from(first);
  Buffer<Node> round = graph_.children_first(parents);
  Buffer<Node> next(budget_);
  Buffer<std::uint8_t> marks(budget_, round.size());
  std::ranges::fill(marks, kToTry);
  const auto mark_parents = [&](Node node, std::uint8_t mark) {
    for (const auto [parent, move] : parents.of(node)) {
      if (labels_[parent].rank != 0) continue;
      if (marks[parent - first] == 0) next.push_back(parent);
      marks[parent - first] |= mark;
    }
  };
  for (; !round.empty(); std::swap(round, next), next.clear()) {
    for (const Node node : round) {
      budget_.poll();
      const std::uint8_t mark = std::exchange(marks[node - first], 0);
      if (labels_[node].rank != 0) continue;
      if (try_to_label(node)) {
        mark_parents(node, kToTry | kToTell);
      } else if ((mark & kToTell) != 0) {
        mark_parents(node, kToTry);
      }
    }
  }
}

SmithEngine::Node SmithEngine::solved(KeyView key) {
  const Node node = graph_.explore(key);
  if (solved_ == graph_.size()) return node;
  labels_.resize(graph_.size());
  label_from(solved_);
  budget_.explain("Smith's rule, with stored moves", graph_.size() - solved_);
  solved_ = graph_.size();
  return node;
}

cgt::SmithValue SmithEngine::solve(KeyView key) {
  const Node node = solved(key);
  if (labels_[node].rank != 0) return {labels_[node].value};
  cgt::SmithValue infinite{std::nullopt};
  for (const PositionGraph::Arc& arc : graph_.moves(node)) {
    if (const Partial sum = partial_sum(arc); sum.unknown_count == 0) infinite.options.insert(sum.value);
  }
  return infinite;
}

}  // namespace zermelo
