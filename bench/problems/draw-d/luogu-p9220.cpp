// Any move can be undone. Alice wins at once or never, and Bob only if every move of hers lets him.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <span>
#include <vector>
using namespace std;

int number() {
  int c, x = 0;
  while ((c = getchar_unlocked()) < '0' && c != EOF) {
  }
  for (; c >= '0'; c = getchar_unlocked()) x = x * 10 + (c - '0');
  return x;
}

struct Graph {
  vector<int> start, targets;

  Graph(int n, const vector<int>& from, const vector<int>& to) : start(n + 1), targets(to.size()) {
    for (int u : from) start[u]++;
    partial_sum(start.begin(), start.end(), start.begin());
    for (int i = 0; i < ssize(to); i++) targets[--start[from[i]]] = to[i];
  }

  span<const int> operator[](int u) const { return {targets.begin() + start[u], targets.begin() + start[u + 1]}; }
};

char winner() {
  int n = number(), m = number();
  vector<int> black(n), from(m), to(m);
  for (auto& x : black) x = number();
  for (int i = 0; i < m; i++) from[i] = number() - 1, to[i] = number() - 1;
  Graph out(n, from, to), in(n, to, from);
  vector<int> order, next(n, -1), todo;
  for (int s = 0; s < n; s++) {
    if (next[s] < 0) next[s] = 0, todo.push_back(s);
    while (!todo.empty()) {
      int u = todo.back();
      if (next[u] == ssize(out[u]))
        order.push_back(u), todo.pop_back();
      else if (int v = out[u][next[u]++]; next[v] < 0)
        next[v] = 0, todo.push_back(v);
    }
  }
  ranges::reverse(order);
  auto flood = [&](int s, const Graph& near, vector<int>& marks, int mark) {
    for (marks[s] = mark, todo = {s}; !todo.empty();) {
      int u = todo.back();
      todo.pop_back();
      for (int v : near[u])
        if (!marks[v]) marks[v] = mark, todo.push_back(v);
    }
  };
  vector<int> part(n), heads, reached(n);
  for (int s : order)
    if (!part[s]) heads.push_back(s), flood(s, in, part, ssize(heads));
  for (int v = 0; v < n; v++)
    if (black[v] != black[heads[part[v] - 1]]) return 'N';
  auto top = ranges::find_if(heads, [&](int v) { return black[v]; });
  if (top == heads.end()) return 'B';
  flood(*top, out, reached, 1);
  if (reached == black) return 'A';
  // Two components: both black and apart, or a black one that leads to a white one.
  return heads.size() == 2 && black[heads[0]] ? 'B' : 'N';
}

int main() {
  for (int tests = number(); tests--;) putchar(winner());
  putchar('\n');
}
