// The gaps are independent. With one colour they are Dawson's chess; with three, every cell gets coloured.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int g[200] = {}, t, n, k;
  for (int len = 1; len < 200; len++) {
    unsigned seen = 0;
    for (int i = 0; i < len; i++) seen |= 1u << (g[max(0, i - 1)] ^ g[max(0, len - i - 2)]);
    while (seen >> g[len] & 1) g[len]++;
  }
  for (cin >> t; t-- && cin >> n >> k;) {
    vector<int> a(n + 2);
    for (int i = 1; i <= n; i++) cin >> a[i];
    int sum = 0;
    for (int l = 0, r = 1; r <= n + 1; r++) {
      if (r <= n && !a[r]) continue;
      int len = r - l - 1, ends = !!a[l] + !!a[r], open = max(0, len - ends);
      if (k == 1) sum ^= g[open < 200 ? open : 102 + open % 34];
      else if (k > 2 || ends == 0) sum ^= len % 2;
      else sum ^= ends == 1 ? len : a[l] == a[r];
      l = r;
    }
    cout << (sum ? "y\n" : "n\n");
  }
}
