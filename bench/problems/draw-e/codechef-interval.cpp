// lead[i]: the lead of the player who chooses the current turn's interval at i. The best reply is a window's maximum.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, m;
    cin >> n >> m;
    vector<long long> sum(n + 1), lead(n), reply(n);
    vector<int> length(m), queue(n);
    for (int i = 0, x; i < n && cin >> x; i++) sum[i + 1] = sum[i] + x;
    for (auto& x : length) cin >> x;
    for (int turn = m; turn--;) {
      lead.swap(reply);
      for (int i = 0, next = 1, head = 0, tail = 0; i + length[turn] <= n; i++) {
        lead[i] = sum[i + length[turn]] - sum[i];
        if (turn == m - 1) continue;
        for (; next + length[turn + 1] < i + length[turn]; queue[tail++] = next++)
          while (head < tail && reply[queue[tail - 1]] <= reply[next]) tail--;
        while (queue[head] <= i) head++;
        lead[i] -= reply[queue[head]];
      }
    }
    cout << *max_element(lead.begin(), lead.end() - length[0] + 1) << '\n';
  }
}
