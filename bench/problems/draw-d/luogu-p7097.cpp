// best[c]: the largest bonus of items that cost exactly c. lead[100 + d]: the first player's, when his delay is d
// ahead.
#include <algorithm>
#include <climits>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int subtask, n, m, w;
  cin >> subtask >> n >> m >> w;
  vector<long long> bonus(m), best(201, LLONG_MIN / 2), lead(201);
  for (auto& k : bonus) cin >> k;
  best[0] = 0;
  for (auto k : bonus) {
    int p;
    cin >> p;
    for (int c = 200; c >= p; c--) best[c] = max(best[c], best[c - p] + k);
  }
  long long xa, xb, da, db;
  cin >> xa >> xb >> da >> db;
  while (n--) {
    vector<long long> before(201);
    for (int d = -100; d <= 100; d++) {
      int sign = d <= 0 ? 1 : -1;
      long long x = d <= 0 ? xa : xb, most = LLONG_MIN;
      for (int c = 0; sign * d + w + c <= 100; c++)
        if (best[c] >= 0) most = max(most, x + x / 100000 * best[c] + sign * lead[100 + d + sign * (w + c)]);
      before[100 + d] = sign * most;
    }
    lead = before;
  }
  cout << lead[100 + da - db] << '\n';
}
