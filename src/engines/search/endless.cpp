#include "engines/search/endless.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "engines/search/position_graph.hpp"

namespace zermelo {
namespace {

/// Both declarations are solved as Dijkstra's algorithm finds distances: offers of margins are taken in order. A player
/// who wants the game to end takes the first, and one who does not must take the last.
class EndlessEngine : public Engine {
 public:
  EndlessEngine(Game& game, Budget& budget)
      : game_(game), budget_(budget), graph_(game, budget), states_(budget), offers_(budget) {}

  std::optional<Value> solve(KeyView key) override { return value_of(solved(key)); }
  std::uint64_t rank(KeyView key) override { return states_[solved(key)].rank; }
  std::string cycle_text() const override { return ""; }
  bool has_met_cycle() const override { return true; }
  void assume(KeyView /*key*/, Code /*code*/) override {}

  Totals totals() override {
    Totals totals;
    for (Node node = 0; node < solved_; ++node) tally(totals, {value_of(node).outcome});
    return totals;
  }

 private:
  using Node = PositionGraph::Node;
  using Arc = PositionGraph::Arc;

  struct State {
    std::int64_t margin;
    std::uint32_t rank;  // 0 until the margin is known
    std::uint32_t offers_taken;
    std::uint32_t component;
  };

  struct Offer {
    std::int64_t priority;  // the greatest is taken first
    std::int64_t margin;
    Node node;

    bool operator<(const Offer& other) const { return priority < other.priority; }
  };

  bool favours_someone() const { return game_.traits().favoured.has_value(); }
  bool is_favoured(Node node) const { return turn_of(graph_.key(node)) == game_.traits().favoured; }
  Value value_of(Node node) const { return value_of_margin(states_[node].margin, favours_someone()); }

  Error bad_move(const std::string& message, Node node, const Arc& arc) const {
    const auto index = static_cast<std::size_t>(&arc - graph_.moves(node).data());
    return bad_input(message)
        .note("position", abbreviate(game_.describe(graph_.key(node))))
        .note("move",
              fmt::format("{}, which scores {}", abbreviate(game_.describe_move(graph_.key(node), index)), arc.points));
  }

  void offer(Node node, std::int64_t margin) {
    if (zr::magnitude(margin) >= kInfinity - kFirstSolved) throw MarginAlgebra::overflow();
    offers_.push_back({!favours_someone() ? std::abs(margin) : is_favoured(node) ? -margin : margin, margin, node});
    std::ranges::push_heap(offers_, std::less<>());
  }

  void offer_move(Node node, const Arc& arc) {
    const std::int64_t child = states_[graph_.child(arc)].margin;
    if (zr::magnitude(child) != kInfinity) offer(node, MarginAlgebra::worth(arc.points, arc.again, child));
  }

  /// Solves some positions whose other children are all solved.
  void settle(std::span<const Node> nodes, const PositionGraph::Parents& parents) {
    for (const Node node : nodes) {
      if (graph_.moves(node).empty()) offer(node, graph_.result(node));
      for (const Arc& arc : graph_.moves(node)) {
        if (states_[graph_.child(arc)].rank != 0) offer_move(node, arc);
      }
    }
    while (!offers_.empty()) {
      budget_.poll();
      std::ranges::pop_heap(offers_, std::less<>());
      const Offer taken = offers_.back();
      offers_.pop_back();
      State& state = states_[taken.node];
      const bool wants_an_end = favours_someone() ? !is_favoured(taken.node) : taken.margin > 0;
      if (state.rank != 0 || (!wants_an_end && ++state.offers_taken < graph_.moves(taken.node).size())) continue;
      state.margin = taken.margin;
      state.rank = ++ranks_;
      for (const auto [parent, move] : parents.of(taken.node)) {
        if (states_[parent].rank == 0 && states_[parent].component == state.component)
          offer_move(parent, graph_.moves(parent)[move]);
      }
    }
    for (const Node node : nodes) {
      if (states_[node].rank != 0) continue;
      states_[node].margin = !favours_someone() ? 0 : is_favoured(node) ? kInfinity : -kInfinity;
      states_[node].rank = ++ranks_;
    }
  }

  void check_moves(Node node) const {
    for (const Arc& arc : graph_.moves(node)) {
      if (favours_someone() && (is_favoured(node) ? arc.points < 0 : arc.points > 0)) {
        throw bad_move(fmt::format("under 'endless favours {0}', no move may move points away from player {0}",
                                   *game_.traits().favoured),
                       node, arc);
      }
      if (!favours_someone() && arc.points != 0 && states_[graph_.child(arc)].rank == 0)
        throw bad_move("under 'endless scores 0', no cycle may hold a move that scores", node, arc);
    }
  }

  Node solved(KeyView key) {
    const Node asked = graph_.explore(key);
    if (solved_ == graph_.size()) return asked;
    states_.resize(graph_.size());
    std::fill(states_.begin() + solved_, states_.end(), State{});
    offers_.clear();
    const PositionGraph::Parents parents = graph_.parents_from(solved_);
    Buffer<Node> component(budget_);
    for (const Node root : graph_.children_first(parents)) {
      component.clear();
      const auto reach = [&](Node node) {
        if (states_[node].component != 0) return;
        states_[node].component = root + 1;
        component.push_back(node);
      };
      reach(root);
      for (std::size_t i = 0; i < component.size(); ++i) {
        budget_.poll();
        check_moves(component[i]);
        for (const Arc& arc : graph_.moves(component[i])) reach(graph_.child(arc));
      }
      settle({component.data(), component.size()}, parents);
    }
    budget_.explain("margins of endless play, with stored moves", graph_.size() - solved_);
    solved_ = graph_.size();
    return asked;
  }

  Game& game_;
  Budget& budget_;
  PositionGraph graph_;
  Buffer<State> states_;
  Buffer<Offer> offers_;
  Node solved_ = 0;
  std::uint32_t ranks_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_endless_engine(Game& game, Budget& budget) {
  return std::make_unique<EndlessEngine>(game, budget);
}

}  // namespace zermelo
