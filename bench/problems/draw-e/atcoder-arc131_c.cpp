// The first player wins with an odd number of cookies, or in one move.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, all = 0;
  cin >> n;
  vector<int> a(n);
  for (int& x : a) cin >> x, all ^= x;
  cout << (n % 2 || count(a.begin(), a.end(), all) ? "Win\n" : "Lose\n");
}
