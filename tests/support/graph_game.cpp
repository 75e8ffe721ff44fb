#include "support/graph_game.hpp"

namespace zermelo::test {

Graph random_graph(const GraphKind& kind, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int bound) { return static_cast<int>(random() % static_cast<unsigned>(bound)); };
  const bool has_grundy =
      !kind.scoring && !kind.again && !kind.partizan && !kind.mixed_endings && kind.stuck == Outcome::Lose;
  Graph graph{{kind.partizan, kind.scoring, kind.again, kind.splits, kind.stuck, kind.mixed_endings ? "'win if'" : "",
               has_grundy ? "" : "not that kind"},
              seed % 2 == 0,
              seed % 3 == 0,
              {}};
  for (int vertex = 0; vertex < kind.size; ++vertex) {
    Graph::Vertex fresh;
    fresh.result = kind.mixed_endings ? below(3) - 1 : kind.scoring ? 0 : static_cast<int>(kind.stuck);
    const bool is_tiered = kind.tier > 0 && below(100) != 0;
    const int reach = !kind.cycles ? vertex / 2 * 2
                      : is_tiered  ? std::min(kind.size, (vertex / kind.tier + 1) * kind.tier)
                                   : kind.size;
    for (int turn = 0; turn < 2; ++turn) {
      for (int moves = reach == 0 ? 0 : below(5); moves > 0; --moves) {
        GraphMove move{{}, kind.scoring ? below(9) - 3 : 0, kind.again && below(4) == 0};
        for (int parts = kind.splits ? below(3) : 1; parts > 0; --parts) move.parts.push_back(below(reach));
        fresh.moves[static_cast<std::size_t>(turn)].push_back(move);
      }
    }
    if (!kind.partizan) fresh.moves[1] = fresh.moves[0];
    if (graph.mirrored && vertex % 2 == 1) {
      fresh = graph.vertices.back();
      for (auto& moves : fresh.moves) {
        for (GraphMove& move : moves) std::ranges::for_each(move.parts, [](int& part) { part ^= 1; });
      }
    }
    graph.vertices.push_back(fresh);
  }
  return graph;
}

Key GraphGame::key_of(int vertex, int turn) const {
  const auto word = 2 * static_cast<Word>(vertex) + static_cast<Word>(turn);
  return graph_.long_keys && vertex % 3 != 0 ? Key{zr::kLongKey + 2, word, ~Word{0}} : Key{word};
}

Position GraphGame::position_of(const std::vector<int>& vertices, int turn) const {
  Position position{{}, turn};
  for (const int vertex : vertices) position.parts.push_back(key_of(vertex, turn));
  return position;
}

void GraphGame::expand(const Word* keys, std::size_t count, Expansion& out) {
  for (; count > 0; --count, keys += zr::key_length(*keys)) {
    const int turn = turn_of(KeyView(keys));
    const Graph::Vertex& vertex = graph_.vertices[static_cast<std::size_t>(vertex_of(KeyView(keys)))];
    for (const GraphMove& move : vertex.moves[static_cast<std::size_t>(turn)]) {
      const std::size_t opened = traits().annotated() ? out.open_edge(move.points) : 0;
      for (const int part : move.parts) out.words.append(key_of(part, graph_.turn_after(turn, move)));
      if (traits().annotated()) out.close_edge(opened, move.again);
    }
    out.close_node(vertex.result);
  }
}

std::vector<MoveLabel> GraphGame::labels(KeyView key, std::size_t first, std::size_t count) {
  const auto& moves =
      graph_.vertices[static_cast<std::size_t>(vertex_of(key))].moves[static_cast<std::size_t>(turn_of(key))];
  std::vector<MoveLabel> labels;
  for (std::size_t i = first; i < moves.size() && labels.size() < count; ++i)
    labels.push_back({0, "go", {static_cast<std::int64_t>(i)}});
  return labels;
}

void GraphGame::measure(const Word* keys, std::size_t count, zr::Measures* measures) {
  for (; count > 0; --count, keys += zr::key_length(*keys)) {
    const auto vertex = static_cast<zr::u32>(vertex_of(KeyView(keys)));
    *measures++ = {vertex / 64, vertex / 16, vertex % 7};
  }
}

void GraphGame::transform(std::size_t /*symmetry*/, KeyView key, Buffer<Word>& out) {
  out.append(key_of(vertex_of(key) ^ 1, turn_of(key)));
}

}  // namespace zermelo::test
