#include "engines/cgt/loopy/graph.hpp"

namespace zermelo::cgt {

void charge_for_graph(Block& charge, std::size_t positions) {
  constexpr std::size_t kBytesForAPosition = 512;
  constexpr std::size_t kMostPositions = 1 << 28;
  if (positions > kMostPositions) throw limit_reached("the size limit of 2^28 positions for a loopy value was reached");
  charge.grow(kBytesForAPosition * positions);
}

/// Tarjan's algorithm, with a stack of its own.
void for_each_component(std::size_t count, Budget& budget,
                        const std::function<std::optional<std::uint32_t>(std::uint32_t, std::size_t)>& next,
                        const std::function<void(const Places&)>& visit) {
  constexpr std::uint32_t kDone = UINT32_MAX;
  struct Frame {
    std::uint32_t place;
    std::uint32_t height;  // of `waiting`, with this place on top
    std::size_t tried;
  };
  Buffer<std::uint32_t> lowest(budget, count);  // the least height that it can reach; 0 if it has not been met
  Buffer<std::uint32_t> waiting(budget);
  Buffer<Frame> path(budget);
  const auto enter = [&](std::uint32_t place) {
    budget.poll();
    waiting.push_back(place);
    lowest[place] = static_cast<std::uint32_t>(waiting.size());
    path.push_back({place, lowest[place], 0});
  };
  for (std::uint32_t root = 0; root < count; ++root) {
    if (lowest[root] == 0) enter(root);
    while (!path.empty()) {
      const Frame frame = path.back();
      const std::optional<std::uint32_t> child = next(frame.place, frame.tried);
      if (child && lowest[*child] == 0) {
        enter(*child);
      } else if (child) {
        lowest[frame.place] = std::min(lowest[frame.place], lowest[*child]);
        ++path.back().tried;
      } else {
        path.pop_back();
        if (lowest[frame.place] < frame.height) continue;
        const Places members(waiting.begin() + frame.height - 1, waiting.end());
        waiting.resize(frame.height - 1);
        for (const std::uint32_t member : members) lowest[member] = kDone;
        visit(members);
      }
    }
  }
}

std::vector<Form> by_components(const Graph& graph, Budget& budget,
                                const std::function<std::vector<Form>(Graph, const Places&)>& solve) {
  std::vector<Form> games(graph.size());
  const auto next = [&](std::uint32_t place, std::size_t i) -> std::optional<std::uint32_t> {
    const auto& [left, right] = graph[place];
    if (i == left.size() + right.size()) return std::nullopt;
    const Form option = i < left.size() ? left[i] : right[i - left.size()];
    return is_open(option) ? static_cast<std::uint32_t>(place_of(option)) : place;
  };
  for_each_component(graph.size(), budget, next, [&](const Places& members) {
    for (std::size_t i = 0; i < members.size(); ++i) games[members[i]] = open_form(i);
    Graph component;
    for (const std::uint32_t member : members) {
      change_options(component.emplace_back(graph[member]),
                     [&](Form option) { return is_open(option) ? games[place_of(option)] : option; });
    }
    const std::vector<Form> solved = solve(std::move(component), members);
    for (std::size_t i = 0; i < members.size(); ++i) games[members[i]] = solved[i];
  });
  return games;
}

/// A turn at a position ends if every move leads to one that does.
std::vector<bool> has_endless_play(const Graph& graph) {
  std::vector<std::size_t> unended(2 * graph.size());  // by place and mover
  std::vector<std::vector<std::size_t>> before(unended.size());
  std::vector<std::size_t> ended;
  for (std::size_t turn = 0; turn < unended.size(); ++turn) {
    for (const Form option : graph[turn / 2][turn % 2]) {
      if (!is_open(option)) continue;
      ++unended[turn];
      before[2 * place_of(option) + 1 - turn % 2].push_back(turn);
    }
    if (unended[turn] == 0) ended.push_back(turn);
  }
  for (std::size_t i = 0; i < ended.size(); ++i) {
    for (const std::size_t turn : before[ended[i]]) {
      if (--unended[turn] == 0) ended.push_back(turn);
    }
  }
  std::vector<bool> is_endless(graph.size());
  for (std::size_t place = 0; place < graph.size(); ++place)
    is_endless[place] = unended[2 * place] + unended[2 * place + 1] > 0;
  return is_endless;
}

}  // namespace zermelo::cgt
