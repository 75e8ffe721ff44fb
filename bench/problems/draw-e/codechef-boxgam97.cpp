// Either player can undo the other's step, so the game is that of one turn or of two.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  for (int n, k, first; tests-- && cin >> n >> k >> first;) {
    int sign = first ? -1 : 1, best = -2e9;
    vector<int> a(n + 2, 2e9);
    for (int i = 1; i <= n && cin >> a[i]; i++) a[i] *= sign;
    for (int i = 1; i <= n; i++) best = max(best, k % 2 ? a[i] : min(a[i - 1], a[i + 1]));
    cout << sign * best << '\n';
  }
}
