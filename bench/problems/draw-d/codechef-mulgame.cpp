// With takes from l to r, a pile wins if it is at least l modulo l + r. Equal games are counted together.
#include <algorithm>
#include <iostream>
#include <map>
#include <numeric>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, q, m;
    cin >> n >> q >> m;
    vector<int> a(n), won(m + 1);
    for (auto& x : a) cin >> x;
    map<pair<int, int>, int> games;
    for (int l, r; q-- && cin >> l >> r;) games[{a[l - 1] + a[r - 1], a[l - 1]}]++;
    for (auto [game, count] : games) {
      auto [period, least] = game;
      for (int g = least; g <= m; g += period) won[g] += count;
      for (int g = period; g <= m; g += period) won[g] -= count;
    }
    partial_sum(won.begin(), won.end(), won.begin());
    cout << ranges::max(won) << '\n';
  }
}
