// Primes lose and composites win, with five exceptions.
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n;
    cin >> n;
    bool wins = n > 2 && n % 2 == 0;
    for (int d = 3; !wins && d * d <= n; d += 2) wins = n % d == 0;
    if (n == 2 || n == 16 || n == 17 || n == 34 || n == 289) wins = !wins;
    cout << (wins ? "Mike\n" : "Tom\n");
  }
}
