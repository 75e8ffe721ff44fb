// Give every stick up to the shorter side, up to three of the longer side, and one of each other length.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, k, most = 0;
    cin >> n >> k;
    vector<int> sticks(n);
    for (auto& x : sticks) cin >> x;
    sort(sticks.rbegin(), sticks.rend());
    vector<pair<long long, int>> groups;
    for (int x : sticks) {
      if (groups.empty() || groups.back().first != x) groups.push_back({x, 0});
      most = max(most, ++groups.back().second);
    }
    if (ssize(groups) + min(2, most - 1) >= k) {
      cout << "-1\n";
      continue;
    }
    long long best = 2e18, twice = 0, thrice = 0;
    int given = n;
    for (auto [side, count] : groups) {
      if (count < 2) continue;
      if (count >= 4 && given >= k) best = min(best, side * side);
      if (twice && given + 1 >= k) best = min(best, side * twice);
      if (thrice && given + 2 >= k) best = min(best, side * thrice);
      given -= count - 1;
      twice = side;
      if (count >= 3) thrice = side;
    }
    cout << best << '\n';
  }
}
