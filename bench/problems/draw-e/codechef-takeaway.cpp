// Raising the cap by one adds one option, so a pile's mex only grows.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

short g[2013][2013];

int main() {
  for (int n = 1; n <= 2012; n++) {
    vector<char> seen(n + 2);
    for (int cap = 1, mex = 0; cap <= n; cap++) {
      seen[g[n - cap][min(cap, n - cap)]] = 1;
      while (seen[mex]) mex++;
      g[n][cap] = mex;
    }
  }
  int t, n, k;
  for (cin >> t; t-- && cin >> n >> k;) {
    int sum = 0;
    for (int a; n-- && cin >> a;) sum ^= g[a][min(a, k)];
    cout << (sum ? "Nancy\n" : "Zeta\n");
  }
}
