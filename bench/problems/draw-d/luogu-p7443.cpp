// The edge must leave a losing vertex whose change reaches the root, for a losing vertex that is not on the way there.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int number() {
  int c, x = 0;
  while ((c = getchar_unlocked()) < '0' && c != EOF) {
  }
  for (; c >= '0'; c = getchar_unlocked()) x = x * 10 + (c - '0');
  return x;
}

int main() {
  constexpr int none = 2e9;
  for (int tests = number(); tests--;) {
    int n = number(), second = number();
    long long a = number(), b = number(), best = -1;
    vector<int> parent(n), weight(n), losing(n), least(n, none), next(n, none), own(n), outside(n, none);
    for (int v = 1; v < n; v++) parent[v] = number() - 1;
    for (auto& x : weight) x = number();
    // losing counts children. own is the lightest losing vertex of a subtree; least and next are the two best of the
    // children's.
    for (int v = n - 1; v > 0; v--) {
      int p = parent[v];
      losing[p] += !losing[v];
      own[v] = min(least[v], losing[v] ? none : weight[v]);
      next[p] = min(next[p], max(least[p], own[v]));
      least[p] = min(least[p], own[v]);
    }
    if ((losing[0] == 0) == (second == 1)) best = 0;
    vector<char> decides(n, true);
    for (int v = 0; v < n && best; v++) {
      if (int p = parent[v]; v) {
        decides[v] = decides[p] && losing[p] == !losing[v];
        outside[v] = min(outside[p], own[v] == least[p] ? next[p] : least[p]);
      }
      int target = min(outside[v], least[v]);
      if (!decides[v] || losing[v] || target == none) continue;
      long long cost = a * weight[v] + b * target;
      if (best < 0 || cost < best) best = cost;
    }
    printf("%lld\n", best);
  }
}
