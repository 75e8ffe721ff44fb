// A sweep finds each square's parent. A square is worth 1 more than the XOR of its children; square 0 is the plane.
#include <algorithm>
#include <iostream>
#include <map>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n;
    cin >> n;
    vector<int> y(n + 1), side(n + 1), parent(n + 1), inner(n + 1), order;
    vector<pair<int, int>> events;
    for (int i = 1, x; i <= n && cin >> x >> y[i] >> side[i]; i++)
      events.push_back({x, i}), events.push_back({x + side[i], -i});
    ranges::sort(events);
    map<int, int> above;  // For each edge on the sweep line, the square that holds the points just above it.
    for (auto [x, i] : events) {
      if (i < 0) {
        above.erase(y[-i]), above.erase(y[-i] + side[-i]);
        continue;
      }
      if (auto next = above.lower_bound(y[i]); next != above.begin()) parent[i] = prev(next)->second;
      above[y[i]] = i, above[y[i] + side[i]] = parent[i];
      order.push_back(i);
    }
    for (int k = n; k--;) inner[parent[order[k]]] ^= inner[order[k]] + 1;
    vector<int> wanted(n + 1, -1);  // The XOR that a square's children must be left with.
    wanted[0] = 0;
    int first = n + 1;
    for (int i : order) {
      if (wanted[parent[i]] < 0) continue;
      wanted[i] = (wanted[parent[i]] ^ inner[parent[i]] ^ (inner[i] + 1)) - 1;
      if (wanted[i] < 0) first = min(first, i);
    }
    if (inner[0])
      cout << "Fat " << first << '\n';
    else
      cout << "Fit\n";
  }
}
