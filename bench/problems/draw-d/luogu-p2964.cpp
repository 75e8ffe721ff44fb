// best[i][j]: the most that the mover gets from the last i coins, taking at most j now.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> coins(n);
  for (auto& x : coins) cin >> x;
  vector<vector<int>> best{{0}};
  for (int i = 1, rest = 0; i <= n; i++) {
    rest += coins[n - i];
    best.emplace_back(i + 1);
    for (int j = 1; j <= i; j++) best[i][j] = max(best[i][j - 1], rest - best[i - j][min(2 * j, i - j)]);
  }
  cout << best[n][min(n, 2)] << '\n';
}
