#include "engines/search/history_heuristic.hpp"

#include <bit>

namespace zermelo {
namespace {

constexpr std::uint64_t kWork = 1 << 20;  // words of moves
constexpr std::size_t kMostGames = 8000;
constexpr std::size_t kLongestGame = 500;
constexpr double kWeight = 30'000;  // of always winning, against lessons of a few points each
constexpr std::int32_t kLargestScore = 1 << 30;

}  // namespace

void HistoryHeuristic::prefer(Kind better, Kind worse, std::uint64_t work) {
  const auto lesson = static_cast<std::int32_t>(zr::bit_width(work) - 1);
  scores_[better] = std::min(scores_[better] + lesson, kLargestScore);
  scores_[worse] = std::max(scores_[worse] - lesson, -kLargestScore);
}

HistoryHeuristic::PlayoutStatistics HistoryHeuristic::learn_from_playouts(Game& game, KeyView start, Budget& budget) {
  std::vector<std::pair<double, double>> results(scores_.size());  // their sum and their number
  std::vector<std::pair<Kind, double>> played;
  std::vector<Edge> edges;
  Expansion moves(budget);
  Word changed = 0;
  std::size_t games = 0;
  std::size_t plies = 0;
  for (std::uint64_t work = 0; games < kMostGames && work < kWork; ++games, played.clear()) {
    double side = 1;
    double points = 0;
    for (Key key = start.copy(); played.size() < kLongestGame && work < 2 * kWork; ++plies) {
      budget.poll();
      moves.clear();
      game.expand(key.data(), 1, moves);
      work += (key.size() == 1 ? 1 : 16) * (moves.words.size() + 1);
      budget.spend(moves.words.size() + 1);
      edges.clear();
      for (const Edge edge : game.edges(moves, 0)) edges.push_back(edge);
      if (edges.empty()) {
        points += side * static_cast<double>(moves.nodes[0].result);
        break;
      }
      const std::size_t place = (mix(plies) >> 16) % edges.size();
      const KeyView child = edges[place].child();
      played.emplace_back(kind_of(key[0], child.head(), place), side);
      changed |= child.is_short() ? key[0] ^ child.head() : ~Word{0};
      points += side * static_cast<double>(edges[place].points);
      side = edges[place].again ? side : -side;
      key.assign(child.begin(), child.end());
    }
    for (const auto& [kind, mover] : played)
      results[kind] = {results[kind].first + mover * std::clamp(points, -1.0, 1.0), results[kind].second + 1};
  }
  for (std::size_t kind = 0; kind < scores_.size(); ++kind)
    scores_[kind] = static_cast<std::int32_t>(kWeight * results[kind].first / (results[kind].second + 10));
  return {static_cast<double>(plies) / static_cast<double>(games), static_cast<unsigned>(std::popcount(changed))};
}

}  // namespace zermelo
