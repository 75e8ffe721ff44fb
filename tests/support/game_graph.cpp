#include "support/game_graph.hpp"

#include <map>

namespace zermelo::test {

Graph graph_of(compile::CompiledGame& game, const Position& root, Budget& budget) {
  // A vertex has its turn in its key, so both of its lists of moves are the same.
  Graph graph{game.traits(), false, false, {}};
  std::vector<Key> keys{root.parts[0]};
  std::map<Key, int> numbers{{keys[0], 0}};
  Expansion moves(budget);
  while (graph.vertices.size() < keys.size()) {
    moves.clear();
    game.expand(keys[graph.vertices.size()].data(), 1, moves);
    Graph::Vertex vertex{{}, moves.nodes[0].result};
    for (const Edge edge : game.edges(moves, 0)) {
      GraphMove& move = vertex.moves[0].emplace_back(GraphMove{{}, edge.points, edge.again});
      for (const KeyView part : edge.parts) {
        const auto [entry, is_new] = numbers.emplace(part.copy(), static_cast<int>(keys.size()));
        if (is_new) keys.push_back(part.copy());
        move.parts.push_back(entry->second);
      }
    }
    vertex.moves[1] = vertex.moves[0];
    graph.vertices.push_back(std::move(vertex));
  }
  return graph;
}

}  // namespace zermelo::test
