// Retrograde analysis over the turn and both squares.
#include <iostream>
#include <tuple>
#include <vector>
using namespace std;

// Indexed by the turn, the mover's square and the other's.
short length[2][400][400];
char known[2][400][400], refuted[2][400][400];

int main() {
  int n, r1, c1, r2, c2;
  cin >> n >> r1 >> c1 >> r2 >> c2;
  vector<int> next[2][400];
  vector<tuple<int, int, int>> queue;
  for (int turn : {0, 1})
    for (int v = 0; v < n * n; v++) {
      for (int k = 1; k <= turn + 1; k++)
        for (int d : {-k, k}) {
          if (v / n + d >= 0 && v / n + d < n) next[turn][v].push_back(v + d * n);
          if (v % n + d >= 0 && v % n + d < n) next[turn][v].push_back(v + d);
        }
      known[turn][v][v] = true, queue.push_back({turn, v, v});
    }
  for (size_t i = 0; i < queue.size(); i++) {
    auto [turn, own, other] = queue[i];
    int steps = length[turn][own][other];
    for (int from : next[!turn][other])
      if (!known[!turn][from][own] && (steps % 2 == 0 || ++refuted[!turn][from][own] == ssize(next[!turn][from])))
        known[!turn][from][own] = true, length[!turn][from][own] = steps + 1, queue.push_back({!turn, from, own});
  }
  int white = (r1 - 1) * n + c1 - 1, black = (r2 - 1) * n + c2 - 1, steps = length[0][white][black];
  if (known[0][white][black])
    cout << (steps % 2 ? "WHITE " : "BLACK ") << steps << '\n';
  else
    cout << "DRAW\n";
}
