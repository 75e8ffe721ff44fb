// A peak and its neighbours act as one number. Pairs that rise towards a wall are left for last. The rest is greedy.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int n;
  cin >> n;
  long long total = 0, last = 0, lead = 0, sign = 1;
  vector<long long> s, rest;
  vector<char> live;
  for (int x; n-- && cin >> x;) {
    total += x, s.push_back(x), live.push_back(x != 0);
    for (int k; (k = s.size() - 1) >= 2 && live[k] && live[k - 1] && live[k - 2] && s[k - 1] >= max(s[k], s[k - 2]);)
      s[k - 2] += s[k] - s[k - 1], s.resize(k - 1), live.resize(k - 1);
  }
  int l = 0, r = s.size() - 1;
  for (; live[l] && live[l + 1] && s[l] >= s[l + 1]; l += 2) last += s[l + 1] - s[l];
  for (; live[r] && live[r - 1] && s[r] >= s[r - 1]; r -= 2) last += s[r - 1] - s[r];
  for (int i = l; i <= r; i++)
    if (live[i]) rest.push_back(s[i]);
  sort(rest.rbegin(), rest.rend());
  rest.push_back(last);
  for (long long x : rest) lead += sign * x, sign = -sign;
  cout << (total + lead) / 2 << ' ' << (total - lead) / 2 << '\n';
}
