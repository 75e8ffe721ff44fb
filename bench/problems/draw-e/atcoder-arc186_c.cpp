// Of the boxes bought, the M - 1 largest get one ball each, and the others are filled.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  size_t t, n, m;
  for (cin >> t; t-- && cin >> n >> m;) {
    vector<pair<int, int>> boxes(n);
    long long rest = 0, cost = 0;
    for (auto& [v, p] : boxes) cin >> v >> p, rest += max(0, v - p);
    sort(boxes.rbegin(), boxes.rend());
    long long best = m == 1 ? rest : 0;
    priority_queue<int> wasted;
    for (auto [v, p] : boxes) {
      rest -= max(0, v - p), cost += p - 1, wasted.push(p - 1);
      if (wasted.size() == m) cost -= wasted.top(), wasted.pop();
      if (wasted.size() == m - 1) best = max(best, rest - cost);
    }
    cout << best << '\n';
  }
}
