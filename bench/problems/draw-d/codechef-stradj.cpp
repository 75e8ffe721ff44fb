// Whoever leaves a single 0 or 1 loses, so play goes on until there are two of each.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n;
    string s;
    cin >> n >> s;
    int ones = ranges::count(s, '1'), rarer = min(ones, n - ones);
    cout << (rarer == 1 || (rarer > 1 && n % 2) ? "Alice\n" : "Bob\n");
  }
}
