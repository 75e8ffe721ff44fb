// The first player loses when (a + c) mod 2 equals (b + d) mod 3.
#include <iostream>
#include <string>
using namespace std;

int main() {
  int t;
  for (cin >> t; t--;) {
    int r[4] = {};
    for (string s; int& x : r) {
      cin >> s;
      for (char c : s) x = (x * 10 + c - '0') % 6;
    }
    cout << ((r[0] + r[2]) % 2 != (r[1] + r[3]) % 3) << '\n';
  }
}
