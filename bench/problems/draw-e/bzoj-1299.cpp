// The first player wins if the lengths are linearly dependent under xor.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  for (int n; cin >> n;) {
    vector<int> basis;
    for (int i = 0, x; i < n && cin >> x; i++) {
      for (int b : basis) x = min(x, x ^ b);
      if (x) basis.push_back(x);
    }
    cout << (ssize(basis) < n ? "NO\n" : "YES\n");
  }
}
