// A memoised search over the sets of used numbers.
#include <iostream>
#include <vector>
using namespace std;

int top;
vector<signed char> known;

bool wins(int used, int left) {
  if (known[used] >= 0) return known[used];
  bool found = false;
  for (int x = top; x > 0 && !found; x--)
    if (int bit = 1 << (x - 1); !(used & bit)) found = x >= left || !wins(used | bit, left - x);
  known[used] = found;
  return found;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int goal;
    cin >> top >> goal;
    known.assign(1 << top, -1);
    cout << (top * (top + 1) / 2 >= goal && wins(0, goal) ? "true\n" : "false\n");
  }
}
