// Each takes the largest card left.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n, lead = 0;
  cin >> n;
  vector<int> cards(n);
  for (auto& x : cards) cin >> x;
  sort(cards.begin(), cards.end());
  for (int x : cards) lead = x - lead;
  cout << lead << '\n';
}
