//: Vec i64 u64
using i64 = Int;
using u64 = Word;
template <class T>
struct Vec : std::vector<T> {
  using Base = std::vector<T>;
  i64 size() const { return i64(Base::size()); }
  T& operator[](i64 index) { return Base::operator[](std::size_t(index)); }
  const T& operator[](i64 index) const { return Base::operator[](std::size_t(index)); }
  void append(T item) { Base::push_back(std::move(item)); }
  void truncate(i64 count) { Base::resize(std::size_t(count)); }
  void pad_with_zeros(i64 count) { truncate(std::max(count, size())); }
};

//+ tables.hpp
//+ game_graph.hpp
//: Linker
// Adds moves to a node of the graph.
template <class Solver>
struct Linker {
  Solver& solver;
  GameGraph::Group& group;

  template <class State>
  bool operator()(const State& next, bool again = false) const {
    solver.graph.add_move(group, solver.node_of(next), again ? GameGraph::kMovesAgain : GameGraph::kPasses);
    return false;
  }
};

//: Retrograde
template <class State, class Table, class Groups = int>
struct Retrograde {
  Int solve(const State& root) {
    const Int asked = node_of(root);
    for (std::size_t next = 0; next < waiting.size(); ++next) {
      GameGraph::Group own{waiting[next].first};
      const State from = std::move(waiting[next].second);
      const std::optional<Int> result = ending(from);
      if (!result) for_each_move(from, Linker<Retrograde>{*this, own});
      if (!graph.has_moves(own.node)) graph.end(own.node, result ? *result : if_stuck(from));
    }
    waiting.clear();
    graph.solve([] {});
    return graph.value(asked);
  }

  Int node_of(const State& state) {
    const Int known = nodes.get(key_of(state));
    return known == kUnknown ? add_node(state) : known;
  }

  [[gnu::noinline]] Int add_node(const State& state) {
    waiting.emplace_back(graph.add_node(), state);
    nodes.set(key_of(state), waiting.back().first);
    return waiting.back().first;
  }

  Table nodes;
  std::vector<std::pair<Int, State>> waiting;
  GameGraph graph;
  Groups groups{};
};

//: margin_text
inline std::string margin_text(Int margin) {
  return margin == LLONG_MAX ? "inf" : margin == -LLONG_MAX ? "-inf" : std::to_string(margin);
}

//: with_points
inline Int with_points(Int points, Int margin) { return absolute(margin) == LLONG_MAX ? margin : add(points, margin); }

//: Endless
// Margins where play may never end. That is worth most to the player kFavoured, or with -1, no more points. Each strongly
// connected component is solved as Dijkstra's algorithm finds distances: offers of margins are taken in order. A player
// who wants the game to end takes the first, and one who does not must take the last.
template <class State, class Table, int kFavoured, Int (*kPointsAtTheEnd)(const State&)>
class Endless {
 public:
  Int solve(const State& root) {
    const std::size_t first = nodes_.size(), asked = node_of(root);
    for (std::size_t node = first; node < nodes_.size(); ++node) add_moves(node, first);
    const std::vector<std::size_t> order = parents_first(first);
    for (auto start = order.rbegin(); start != order.rend(); ++start) {
      if (nodes_[*start].component == 0) settle(component_from(*start));
    }
    return nodes_[asked].margin;
  }

 private:
  struct Arc {
    std::size_t from, to;
    Int points;
    bool again;
  };
  struct Node {
    State state;
    std::vector<Arc> moves = {}, parents = {};
    Int margin = 0;
    std::size_t offers_taken = 0, component = 0;
    bool is_solved = false;
  };

  std::size_t node_of(const State& state) {
    if (const Int known = numbers_.get(key_of(state)); known != kUnknown) return std::size_t(known);
    numbers_.set(key_of(state), len(nodes_));
    nodes_.push_back({state});
    return nodes_.size() - 1;
  }

  bool is_favoured([[maybe_unused]] std::size_t node) const {
    if constexpr (kFavoured >= 0) return nodes_[node].state.turn == kFavoured;
    return false;
  }

  void add_moves(std::size_t node, std::size_t first) {
    const State from = nodes_[node].state;
    const auto add = [&](const State& next, Int points, bool again = false) {
      if (kFavoured >= 0 && (is_favoured(node) ? points < 0 : points > 0))
        fail("under 'endless favours {0}', no move may move points away from player {1}", kFavoured, kFavoured);
      const Arc arc{node, node_of(next), points, again};
      nodes_[node].moves.push_back(arc);
      if (arc.to >= first) nodes_[arc.to].parents.push_back(arc);
      return false;
    };
    if (!ending(from)) for_each_move(from, add);
  }

  // The order in which a search along the moves backwards leaves the nodes (Kosaraju).
  std::vector<std::size_t> parents_first(std::size_t first) const {
    std::vector<std::size_t> order, followed(nodes_.size() - first), path;
    for (std::size_t start = first; start < nodes_.size(); ++start) {
      if (followed[start - first]++ == 0) path.push_back(start);
      while (!path.empty()) {
        const std::size_t node = path.back(), next = followed[node - first]++ - 1;
        if (next >= nodes_[node].parents.size()) {
          order.push_back(node);
          path.pop_back();
        } else if (const std::size_t parent = nodes_[node].parents[next].from; followed[parent - first] == 0) {
          followed[parent - first] = 1;
          path.push_back(parent);
        }
      }
    }
    return order;
  }

  std::vector<std::size_t> component_from(std::size_t start) {
    std::vector<std::size_t> members{start};
    nodes_[start].component = start + 1;
    for (std::size_t i = 0; i < members.size(); ++i) {
      for (const Arc& arc : nodes_[members[i]].moves) {
        if (kFavoured < 0 && arc.points != 0 && !nodes_[arc.to].is_solved)
          fail("under 'endless scores 0', no cycle may hold a move that scores");
        if (nodes_[arc.to].component != 0) continue;
        nodes_[arc.to].component = start + 1;
        members.push_back(arc.to);
      }
    }
    return members;
  }

  void settle(const std::vector<std::size_t>& members) {
    std::priority_queue<std::tuple<Int, Int, std::size_t>> offers;
    const auto offer = [&](std::size_t node, Int margin) {
      check_fits(absolute(margin) != LLONG_MAX);
      offers.emplace(kFavoured < 0 ? absolute(margin) : is_favoured(node) ? -margin : margin, margin, node);
    };
    const auto offer_move = [&](const Arc& arc) {
      const Int child = nodes_[arc.to].margin;
      if (absolute(child) != LLONG_MAX) offer(arc.from, add(arc.points, arc.again ? child : -child));
    };
    for (const std::size_t node : members) {
      if (nodes_[node].moves.empty()) offer(node, kPointsAtTheEnd(nodes_[node].state));
      for (const Arc& arc : nodes_[node].moves) {
        if (nodes_[arc.to].is_solved) offer_move(arc);
      }
    }
    while (!offers.empty()) {
      const auto [priority, margin, number] = offers.top();
      offers.pop();
      Node& node = nodes_[number];
      const bool wants_an_end = kFavoured < 0 ? margin > 0 : !is_favoured(number);
      if (node.is_solved || (!wants_an_end && ++node.offers_taken < node.moves.size())) continue;
      node.margin = margin, node.is_solved = true;
      for (const Arc& arc : node.parents) {
        if (!nodes_[arc.from].is_solved && nodes_[arc.from].component == node.component) offer_move(arc);
      }
    }
    for (const std::size_t node : members) {
      if (!std::exchange(nodes_[node].is_solved, true) && kFavoured >= 0)
        nodes_[node].margin = is_favoured(node) ? LLONG_MAX : -LLONG_MAX;
    }
  }

  Table numbers_;
  std::vector<Node> nodes_;
};
