#pragma once

#include <random>

#include "engines/game/ruleset.hpp"

namespace zermelo::test {

struct GraphMove {
  std::vector<int> parts;
  std::int64_t points = 0;
  bool again = false;
};

/// A game given as a table. With `mirrored`, vertices v and v ^ 1 are images of each other under a true symmetry.
struct Graph {
  struct Vertex {
    std::array<std::vector<GraphMove>, 2> moves;  // by turn
    std::int64_t result = 0;                      // with no move
  };

  Traits traits;
  bool mirrored = false;
  bool long_keys = false;
  std::vector<Vertex> vertices;

  int turn_after(int turn, const GraphMove& move) const { return traits.partizan && !move.again ? 1 - turn : turn; }
};

struct GraphKind {
  bool cycles = false;
  bool scoring = false;
  bool again = false;
  bool splits = false;
  bool partizan = false;
  bool mixed_endings = false;
  Outcome stuck = Outcome::Lose;
  int size = 40;
  int tier = 0;  // if not 0, all but a few cycles stay among this many vertices
};

Graph random_graph(const GraphKind& kind, unsigned seed);

class GraphGame : public Ruleset {
 public:
  explicit GraphGame(const Graph& graph) : graph_(graph) {}

  Key key_of(int vertex, int turn) const;
  Position position_of(const std::vector<int>& vertices, int turn) const;

  const Traits& traits() const override { return graph_.traits; }
  void expand(const Word* keys, std::size_t count, Expansion& out) override;
  std::vector<MoveLabel> labels(KeyView key, std::size_t first, std::size_t count) override;
  std::unique_ptr<Ruleset> clone() const override { return std::make_unique<GraphGame>(graph_); }
  bool is_key(KeyView key) const override {
    return vertex_of(key) < std::ssize(graph_.vertices) && KeyView(key_of(vertex_of(key), turn_of(key))) == key;
  }
  /// Measures that are monotone in an acyclic graph, and only mostly so in one with cycles.
  void measure(const Word* keys, std::size_t count, zr::Measures* measures) override;
  std::size_t field_count() const override { return 1; }
  std::string describe_part(KeyView key) const override { return std::to_string(vertex_of(key)); }
  std::size_t symmetry_count() const override { return graph_.mirrored ? 1 : 0; }
  void transform(std::size_t symmetry, KeyView key, Buffer<Word>& out) override;

 private:
  static int vertex_of(KeyView key) { return static_cast<int>(key.begin()[key.is_short() ? 0 : 1] >> 1); }

  const Graph& graph_;
};

}  // namespace zermelo::test
