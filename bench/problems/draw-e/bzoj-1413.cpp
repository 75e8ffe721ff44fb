// before[i] and after[i]: the pile that makes the interval from i lose, when it is put on that side.
#include <iostream>
#include <vector>
using namespace std;

// The losing pile for the near side, once x is put on the far side.
int extend(int near, int far, int x) {
  if (x == far) return 0;
  return x + (near <= x && x < far) - (far < x && x <= near);
}

int main() {
  int tests;
  cin >> tests;
  for (int n; tests-- && cin >> n;) {
    vector<int> a(n);
    for (auto& x : a) cin >> x;
    auto before = a, after = a;
    for (int length = 2; length < n; length++)
      for (int i = 0; i + length <= n; i++) {
        before[i] = extend(before[i], after[i], a[i + length - 1]);
        after[i] = extend(after[i + 1], before[i + 1], a[i]);
      }
    cout << (n == 1 || a[0] != before[1]) << '\n';
  }
}
