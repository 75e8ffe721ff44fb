// Even numbers win.
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n;
    cin >> n;
    cout << (n % 2 ? "false\n" : "true\n");
  }
}
