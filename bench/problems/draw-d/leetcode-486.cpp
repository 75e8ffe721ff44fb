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
    vector<int> a(n), lead(n + 1);
    for (auto& x : a) cin >> x;
    for (int length = 1; length <= n; length++)
      for (int i = 0; i + length <= n; i++) lead[i] = max(a[i] - lead[i + 1], a[i + length - 1] - lead[i]);
    cout << (lead[0] >= 0 ? "true\n" : "false\n");
  }
}
