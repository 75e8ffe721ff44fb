// The cards left are an interval of the sorted ones, which is trimmed at each end in turn.
#include <algorithm>
#include <iostream>
#include <utility>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  for (int n, k; tests-- && cin >> n >> k;) {
    vector<pair<int, int>> cards(n);
    long long low = 0, high = 0, at = 0, sum = 0, keep;
    for (auto& card : cards) cin >> card.first;
    for (auto& card : cards) cin >> card.second, high += card.second;
    for (int i = 0; i < k && cin >> keep; i++)
      if (i % 2)
        high = low + keep;
      else
        low = high - keep;
    sort(cards.begin(), cards.end());
    for (auto [number, copies] : cards) sum += number * max(0LL, min(high, at + copies) - max(low, at)), at += copies;
    cout << sum << '\n';
  }
}
