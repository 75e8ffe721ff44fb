// Alice shifts her first number by the offset of the target, and then answers within pairs of neighbours.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  long long n, low, high;
  cin >> n >> low >> high;
  long long shift = -low - high;
  vector<long long> a(n);
  for (auto& x : a) cin >> x, shift += x;
  sort(a.begin(), a.end());
  for (int p = 0; p < n; p++) {
    auto b = a;
    b.erase(b.begin() + p);
    b.insert(lower_bound(b.begin(), b.end(), a[p] + shift), a[p] + shift);
    long long gaps = 0;
    for (int i = 0; i < n; i += 2) gaps += b[i + 1] - b[i];
    if (gaps <= high - low) return cout << "Alice\n", 0;
  }
  cout << "Bob\n";
}
