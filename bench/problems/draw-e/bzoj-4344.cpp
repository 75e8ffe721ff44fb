// To the player who enters it, a block wins, passes the turn, or is of no use. A vertex is a stop, where the mover
// wins, if it has a block that wins or an odd number that pass. A walk round a cycle ends at its first stop.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

enum Worth { useless, winning, passing };
vector<int> wins, passes;

bool stops(int v) { return wins[v] || passes[v] % 2; }
void add(int v, Worth worth, int sign) { wins[v] += sign * (worth == winning), passes[v] += sign * (worth == passing); }

// The worth of a block at each of its vertices, none of which counts it yet. A block of two is a bridge.
vector<Worth> worths(const vector<int>& block) {
  int size = block.size();
  if (size == 2) return {stops(block[1]) ? useless : winning, stops(block[0]) ? useless : winning};
  vector<Worth> result(size, useless);
  for (bool back : {false, true})
    for (int i = 0, last = -size; i < 2 * size; i++) {
      int at = back ? size - 1 - i % size : i % size;
      if (i >= size && i - last >= size && size % 2) result[at] = passing;
      if (i >= size && i - last < size && (i - last) % 2 == 0) result[at] = winning;
      if (stops(block[at])) last = i;
    }
  return result;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, m;
  cin >> n >> m;
  vector<pair<int, int>> edges(m);
  vector<vector<int>> next(n + 1), blocks;
  for (auto& [a, b] : edges) cin >> a >> b, next[a].push_back(b), next[b].push_back(a);
  vector<int> parent(n + 1), depth(n + 1), cyclic(n + 1), order{1};
  depth[1] = 1;
  for (int i = 0; i < n; i++)
    for (int v = order[i]; int u : next[v])
      if (!depth[u]) parent[u] = v, depth[u] = depth[v] + 1, order.push_back(u);
  for (auto [a, b] : edges) {
    if (parent[a] == b || parent[b] == a) continue;
    vector<int> left, right;
    while (a != b) {
      int& v = depth[a] > depth[b] ? a : b;
      (&v == &a ? left : right).push_back(v);
      cyclic[v] = true, v = parent[v];
    }
    left.push_back(a);
    reverse(left.begin(), left.end());
    left.insert(left.end(), right.begin(), right.end());
    blocks.push_back(move(left));
  }
  for (int v = 2; v <= n; v++)
    if (!cyclic[v]) blocks.push_back({parent[v], v});
  vector<pair<int, int>> by_depth;
  for (int i = 0; i < ssize(blocks); i++) by_depth.push_back({depth[blocks[i][0]], i});
  sort(by_depth.rbegin(), by_depth.rend());
  wins = passes = vector<int>(n + 1);
  vector<Worth> at_top(blocks.size());
  for (auto [_, i] : by_depth) add(blocks[i][0], at_top[i] = worths(blocks[i])[0], 1);
  reverse(by_depth.begin(), by_depth.end());
  for (auto [_, i] : by_depth) {
    add(blocks[i][0], at_top[i], -1);
    for (int j = 0; Worth worth : worths(blocks[i])) add(blocks[i][j++], worth, 1);
  }
  for (int v = 1; v <= n; v++) cout << (stops(v) ? "1\n" : "2\n");
}
