// Every move flips one corner, and all corners are white at the end.
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int t, k;
  for (cin >> t; t-- && cin >> k;) {
    int odd = 0;
    for (int n, m; k-- && cin >> n >> m;)
      for (int i = 0, x; i < n * m && cin >> x; i++) odd ^= i == 0 && x;
    cout << (odd ? "lyp win\n" : "ld win\n");
  }
}
