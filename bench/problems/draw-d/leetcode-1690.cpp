// lead[i]: the mover's, on the interval of the current length that starts at i.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n;
    cin >> n;
    vector<int> sum(n + 1), lead(n);
    for (int i = 0, x; i < n && cin >> x; i++) sum[i + 1] = sum[i] + x;
    for (int length = 2; length <= n; length++)
      for (int i = 0, j = length; j <= n; i++, j++)
        lead[i] = max(sum[j] - sum[i + 1] - lead[i + 1], sum[j - 1] - sum[i] - lead[i]);
    cout << lead[0] << '\n';
  }
}
