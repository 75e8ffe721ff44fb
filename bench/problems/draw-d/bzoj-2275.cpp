// The least term of the Zeckendorf sum.
#include <iostream>
#include <utility>
using namespace std;

int main() {
  long long n, a = 1, b = 1;
  cin >> n;
  while (b <= n) a = exchange(b, a + b);
  for (; a != n; b = exchange(a, b - a))
    if (a < n) n -= a;
  cout << n << '\n';
}
