// The second player can hold the first to any half circle that holds her start.
#include <algorithm>
#include <deque>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n, best = 0;
  cin >> n;
  int half = (n + 1) / 2;
  vector<int> values(n), sum(n + half);
  for (auto& x : values) cin >> x;
  for (int i = 0; i < half; i++) sum[0] += values[i];
  deque<int> queue{0};
  for (int i = 1; i < n + half; i++) {
    sum[i] = sum[i - 1] - values[(i - 1) % n] + values[(i - 1 + half) % n];
    while (!queue.empty() && sum[queue.back()] >= sum[i]) queue.pop_back();
    queue.push_back(i);
    if (queue.front() <= i - half) queue.pop_front();
    if (i >= half) best = max(best, sum[queue.front()]);
  }
  cout << best << '\n';
}
