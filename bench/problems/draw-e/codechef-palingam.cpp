// A wins on the third move or not at all.
#include <iostream>
#include <string>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  for (string s, t; tests-- && cin >> s >> t;) {
    int own = 0, twice = 0, other = 0;
    for (char c : s) twice |= own & (1 << (c - 'a')), own |= 1 << (c - 'a');
    for (char c : t) other |= 1 << (c - 'a');
    cout << ((twice & ~other) || ((own & ~other) && !(other & ~own)) ? "A\n" : "B\n");
  }
}
