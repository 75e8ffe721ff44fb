// The first player steps away from 0, and the second towards it.
#include <cstdlib>
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, k, far = 0;
    cin >> n >> k;
    for (int i = 0, a; i < n && cin >> a; i++) far = i % 2 ? abs(far - a) : far + a;
    cout << (far >= k ? "1\n" : "2\n");
  }
}
