// Jerry runs to the room farthest from Tom among those on his own side of the middle of the path.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int t, n, q;
  for (cin >> t; t-- && cin >> n >> q;) {
    vector<vector<int>> near(n + 1);
    for (int i = 1, a, b; i < n && cin >> a >> b; i++) near[a].push_back(b), near[b].push_back(a);
    vector<int> parent(n + 1, 1), jump(n + 1, 1), depth(n + 1), down(n + 1), second(n + 1), up(n + 1, -1), order{1};
    for (int i = 0; i < n; i++)
      for (int v = order[i], j = jump[v]; int u : near[v])
        if (u != parent[v]) {
          parent[u] = v, depth[u] = depth[v] + 1, order.push_back(u);
          jump[u] = depth[v] - depth[j] == depth[j] - depth[jump[j]] ? jump[j] : v;
        }
    for (int i = n - 1; i; i--) {
      int p = parent[order[i]], h = down[order[i]] + 1;
      second[p] = max(second[p], min(down[p], h)), down[p] = max(down[p], h);
    }
    for (int i = 1; i < n; i++) {  // up[v]: the longest way from v's parent that avoids v
      int v = order[i], p = parent[v];
      up[v] = max(up[p] + 1, down[p] == down[v] + 1 ? second[p] : down[p]);
    }
    auto lift = [&](int v, int d) {
      while (depth[v] > d) v = depth[jump[v]] >= d ? jump[v] : parent[v];
      return v;
    };
    for (int x, y; q-- && cin >> x >> y;) {
      int a = lift(x, depth[y]), b = lift(y, depth[x]);
      while (a != b)
        if (jump[a] != jump[b]) a = jump[a], b = jump[b];
        else a = parent[a], b = parent[b];
      int d = depth[x] + depth[y] - 2 * depth[a], k = (d - 1) / 2;
      if (d == 0) cout << "0\n";
      else cout << d - k + (depth[y] - k > depth[a] ? down[lift(y, depth[y] - k)] : up[lift(x, depth[x] - (d - k - 1))]) << '\n';
    }
  }
}
