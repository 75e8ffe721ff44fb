// The determinant. Of the rows that start in a column, the shortest is the pivot; the others then start after its end.
#include <iostream>
#include <queue>
#include <utility>
#include <vector>
using namespace std;

int determinant() {
  int n, sign = 1;
  cin >> n;
  vector<priority_queue<pair<int, int>>> rows(n + 2);
  for (int i = 1, low, high; i <= n && cin >> low >> high; i++) rows[low].push({-high, i});
  vector<int> pivot(n + 1);
  for (int column = 1; column <= n; column++) {
    auto here = move(rows[column]);
    if (here.empty()) return 0;
    auto [high, row] = here.top();
    here.pop();
    if (!here.empty() && here.top().first == high) return 0;
    pivot[column] = row;
    auto& there = rows[1 - high];
    if (here.size() > there.size()) here.swap(there);
    for (; !here.empty(); here.pop()) there.push(here.top());
  }
  for (int i = 1; i <= n; i++)
    while (pivot[i] != i) swap(pivot[i], pivot[pivot[i]]), sign = -sign;
  return sign;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int sign = determinant();
    cout << (sign > 0 ? "Alex\n" : sign < 0 ? "Fedor\n" : "Draw\n");
  }
}
