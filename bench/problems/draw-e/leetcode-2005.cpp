// The colon principle: a subtree on its edge is worth one more than the xor of those below it.
#include <iostream>
#include <utility>
using namespace std;

int main() {
  int tests;
  cin >> tests;
  for (int n; tests-- && cin >> n;) {
    int smaller = 0, larger = 1;
    while (--n) smaller = exchange(larger, (smaller ^ larger) + 1);
    cout << (larger > 1 ? "true\n" : "false\n");
  }
}
