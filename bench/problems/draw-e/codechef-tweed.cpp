// Dee wins only by taking everything at once.
#include <iostream>
#include <string>
using namespace std;

int main() {
  int t, n, a = 0;
  string first;
  for (cin >> t; t-- && cin >> n >> first;) {
    for (int i = 0; i < n; i++) cin >> a;
    cout << (n == 1 && first == "Dee" && a % 2 == 0 ? "Dee\n" : "Dum\n");
  }
}
