// Keep the farthest column that the piece can have reached, and stop above the first obstacle within it.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int h, w, n;
  cin >> h >> w >> n;
  vector<int> first(h + 2, w + 1);
  for (int x, y; n-- && cin >> x >> y;) first[x] = min(first[x], y);
  int x = 1;
  for (int y = 1; x < h && first[x + 1] > y; x++) y += first[x + 1] > y + 1;
  cout << x << '\n';
}
