// Each losing pile makes winning those that are one take above it.
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n, k;
  cin >> n >> k;
  vector<int> takes(n);
  for (auto& x : takes) cin >> x;
  vector<char> wins(2 * k + 1);
  for (int i = 0; i < k; i++)
    if (!wins[i])
      for (int x : takes) wins[i + x] = true;
  cout << (wins[k] ? "First\n" : "Second\n");
}
