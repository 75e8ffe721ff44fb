// A move scores a prefix sum, and leaves the longer prefixes to the other player.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  for (int n; tests-- && cin >> n;) {
    vector<long long> sum(n + 1);
    for (int i = 0, x; i < n && cin >> x; i++) sum[i + 1] = sum[i] + x;
    long long lead = sum[n];
    for (int i = n - 1; i >= 2; i--) lead = max(lead, sum[i] - lead);
    cout << lead << '\n';
  }
}
