// A bridge adds 1 to the value above it. Any other edge is fused into a loop, and is xored in as 1.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

vector<vector<pair<int, int>>> exits;
vector<int> depth, low;

int value(int v, int entry) {
  int total = 0;
  low[v] = depth[v];
  for (auto [u, edge] : exits[v]) {
    if (edge == entry) continue;
    if (depth[u]) {
      low[v] = min(low[v], depth[u]);
      total ^= depth[u] <= depth[v];
    } else {
      depth[u] = depth[v] + 1;
      int above = value(u, edge);
      low[v] = min(low[v], low[u]);
      total ^= low[u] > depth[v] ? above + 1 : above ^ 1;
    }
  }
  return total;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  for (int n, m; tests-- && cin >> n >> m;) {
    exits.assign(n + 1, {});
    depth = low = vector<int>(n + 1);
    for (int edge = 0, a, b; edge < m && cin >> a >> b; edge++) {
      exits[a].push_back({b, edge});
      if (a != b) exits[b].push_back({a, edge});
    }
    depth[1] = 1;
    cout << (value(1, -1) ? "Alice\n" : "Bob\n");
  }
}
