// Grundy values: a chord leaves two smaller circles.
#include <bit>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  vector<int> grundy(10001);
  for (int n = 2; n <= 10000; n++) {
    unsigned seen = 0;
    for (int inside = 0; 2 * inside <= n - 2; inside++) seen |= 1u << (grundy[inside] ^ grundy[n - 2 - inside]);
    grundy[n] = countr_one(seen);
  }
  int tests;
  cin >> tests;
  for (int n; tests-- && cin >> n;) cout << (grundy[n] ? "Arjuna\n" : "Bhima\n");
}
