// One cell for each level region that has no higher neighbour.
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int t, n, m;
  for (cin >> t; t-- && cin >> n >> m;) {
    int w = m + 1, count = 0;
    vector<int> h((n + 2) * w), seen(h.size()), todo;
    for (int r = 1; r <= n; r++)
      for (int c = 0; c < m; c++) cin >> h[r * w + c];
    for (size_t s = 0; s < h.size(); s++) {
      if (!h[s] || seen[s]) continue;
      bool top = true;
      for (seen[s] = 1, todo.push_back(s); !todo.empty();) {
        int v = todo.back();
        todo.pop_back();
        for (int u : {v - 1, v + 1, v - w, v + w})
          if (h[u] > h[v]) top = false;
          else if (h[u] == h[v] && !seen[u]) seen[u] = 1, todo.push_back(u);
      }
      count += top;
    }
    cout << count << '\n';
  }
}
