// No power of a prime is a multiple of 6, and 1 to 5 all are powers.
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n;
    cin >> n;
    cout << (n % 6 ? "October wins!\n" : "Roy wins!\n");
  }
}
