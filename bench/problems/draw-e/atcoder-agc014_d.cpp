// The second player wins if there is a perfect matching: match from the leaves up.
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n;
  cin >> n;
  vector<vector<int>> near(n + 1);
  for (int i = 1, a, b; i < n && cin >> a >> b; i++) near[a].push_back(b), near[b].push_back(a);
  vector<int> parent(n + 1), matched(n + 1), order{1};
  for (int i = 0; i < n; i++)
    for (int v = order[i]; int u : near[v])
      if (u != parent[v]) parent[u] = v, order.push_back(u);
  matched[0] = 1;
  for (int i = n - 1; i >= 0; i--)
    if (!matched[order[i]] && matched[parent[order[i]]]++) return cout << "First\n", 0;
  cout << "Second\n";
}
