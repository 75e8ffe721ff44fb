// A trie holds the Grundy values of a subtree's options. It is xored with the values of the siblings, and merged up.
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

constexpr int bits = 17;
struct Node {
  int child[2], lazy;
  bool full;
} trie[100001 * (bits + 1)];
int used;

void push(int t, int bit) {
  auto& [child, lazy, full] = trie[t];
  if (lazy >> bit & 1) swap(child[0], child[1]);
  for (int c : child) trie[c].lazy ^= lazy;
  lazy = 0;
}

int merge(int a, int b, int bit) {
  if (!a || !b) return a + b;
  if (bit < 0) return a;
  push(a, bit), push(b, bit);
  for (int i : {0, 1}) trie[a].child[i] = merge(trie[a].child[i], trie[b].child[i], bit - 1);
  trie[a].full = trie[trie[a].child[0]].full && trie[trie[a].child[1]].full;
  return a;
}

int single(int x) {
  trie[++used].full = true;
  for (int bit = 0; bit < bits; bit++, used++) trie[used + 1].child[x >> bit & 1] = used;
  return used;
}

int mex(int t) {
  int x = 0;
  for (int bit = bits - 1; t && bit >= 0; bit--) {
    push(t, bit);
    int side = trie[trie[t].child[0]].full;
    x |= side << bit, t = trie[t].child[side];
  }
  return x;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n;
  cin >> n;
  vector<int> black(n + 1), parent(n + 1), value(n + 1), below(n + 1), root(n + 1), rest(n + 1), order{1};
  for (int v = 1; v <= n; v++) cin >> black[v];
  vector<vector<int>> next(n + 1);
  for (int i = 1, a, b; i < n && cin >> a >> b; i++) next[a].push_back(b), next[b].push_back(a);
  for (int i = 0; i < n; i++)
    for (int v = order[i]; int u : next[v])
      if (u != parent[v]) parent[u] = v, order.push_back(u);
  for (int i = n; i--;) {
    int v = order[i];
    if (!black[v]) root[v] = single(below[v]);
    for (int u : next[v])
      if (u != parent[v]) trie[root[u]].lazy ^= below[v] ^ value[u], root[v] = merge(root[v], root[u], bits - 1);
    below[parent[v]] ^= value[v] = mex(root[v]);
  }
  if (!value[1]) return cout << "-1\n", 0;
  for (int v : order) rest[v] = v == 1 ? below[v] : rest[parent[v]] ^ value[v] ^ below[v];
  for (int v = 1; v <= n; v++)
    if (!black[v] && !rest[v]) cout << v << '\n';
}
