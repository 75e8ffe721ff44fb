// The best lead from each suffix.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int t, n;
  for (cin >> t; t-- && cin >> n;) {
    vector<int> a(n), lead(n + 1, -1e9);
    for (int& x : a) cin >> x;
    lead[n] = 0;
    for (int i = n - 1; i >= 0; i--)
      for (int j = i, sum = 0; j < min(n, i + 3); j++) sum += a[j], lead[i] = max(lead[i], sum - lead[j + 1]);
    cout << (lead[0] > 0 ? "Alice\n" : lead[0] < 0 ? "Bob\n" : "Tie\n");
  }
}
