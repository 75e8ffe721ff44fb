// The number of moves is fixed.
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, moves = 0;
    cin >> n;
    for (int i = 1, stones; i <= n && cin >> stones; i++) moves += stones / i;
    cout << (moves % 2 ? "ALICE\n" : "BOB\n");
  }
}
