// Each drops their largest time.
#include <algorithm>
#include <iostream>
using namespace std;

int main() {
  int t, n;
  for (cin >> t; t-- && cin >> n;) {
    int total[2] = {};
    for (int& sum : total) {
      int top = 0;
      for (int i = 0, x; i < n && cin >> x; i++) sum += x, top = max(top, x);
      sum -= top;
    }
    cout << (total[0] < total[1] ? "Alice\n" : total[0] > total[1] ? "Bob\n" : "Draw\n");
  }
}
