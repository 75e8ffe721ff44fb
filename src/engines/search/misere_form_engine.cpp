#include "engines/search/misere_form_engine.hpp"

#include "base/text.hpp"

namespace zermelo {

cgt::MisereForms::Form MisereFormEngine::solve(KeyView part) {
  using Node = PositionGraph::Node;
  const Node root = graph_.explore(part);
  solved_.resize(graph_.size());
  if (solved_[root] != 0) return solved_[root] - 1;
  const auto first = static_cast<Node>(std::ranges::find(solved_, 0U) - solved_.begin());
  for (const Node node : graph_.children_first(graph_.parents_from(first))) {
    std::vector<cgt::MisereForms::Form> options;
    for (const PositionGraph::Arc& arc : graph_.moves(node)) {
      cgt::MisereForms::Form& sum = options.emplace_back(cgt::MisereForms::kEndgame);
      for (const Node child : graph_.parts(arc)) {
        if (solved_[child] == 0)
          throw bad_input("this game has no misère forms: play can go round a cycle")
              .note("position", abbreviate(game_.describe(graph_.key(child))));
        sum = forms_.sum(sum, solved_[child] - 1);
      }
    }
    solved_[node] = forms_.game(std::move(options)) + 1;
  }
  return solved_[root] - 1;
}

}  // namespace zermelo
