// Try both leads and both replies.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int points(int rank) { return rank == 14 ? 1 : rank; }
int trick(int lead, int reply) { return lead >= reply ? points(lead) : -points(reply); }

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int t;
  for (cin >> t; t--;) {
    int c[4], best = -99;
    for (string s; int& x : c) cin >> s, x = string("23456789TJQKA").find(s[0]) + 2;
    for (int i : {0, 1}) {
      int worst = 99;
      for (int j : {2, 3}) worst = min(worst, trick(c[i], c[j]) + (c[i] >= c[j] ? trick(c[i ^ 1], c[j ^ 1]) : -trick(c[j ^ 1], c[i ^ 1])));
      best = max(best, worst);
    }
    cout << best << '\n';
  }
}
