// The runner gets to the vertices that he reaches first. A red edge that spans three blue ones saves him for ever.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, x, y;
  cin >> n >> x >> y;
  vector<vector<int>> red(n + 1), blue(n + 1);
  for (auto* tree : {&red, &blue})
    for (int i = 1, a, b; i < n && cin >> a >> b; i++) (*tree)[a].push_back(b), (*tree)[b].push_back(a);
  vector<int> parent(n + 1), depth(n + 1), steps(n + 1, -1), order{y};
  for (int i = 0; i < n; i++)
    for (int v = order[i]; int u : blue[v])
      if (u != parent[v]) parent[u] = v, depth[u] = depth[v] + 1, order.push_back(u);
  auto above = [&](int a, int b) { return parent[b] == a || parent[parent[b]] == a; };
  int best = 0;
  order = {x}, steps[x] = 0;
  for (size_t i = 0; i < order.size(); i++) {
    int v = order[i];
    best = max(best, 2 * depth[v]);
    for (int u : red[v]) {
      if (!above(u, v) && !above(v, u) && parent[u] != parent[v]) return cout << "-1\n", 0;
      if (steps[u] < 0 && steps[v] + 1 < depth[u]) steps[u] = steps[v] + 1, order.push_back(u);
    }
  }
  cout << best << '\n';
}
