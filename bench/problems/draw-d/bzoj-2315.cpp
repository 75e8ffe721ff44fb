// A tower is a number: each brick counts 1 until the colour first changes, and then half of the one below.
#include <iostream>
using namespace std;

long long triple() {
  int heights[3];
  for (int& h : heights) cin >> h;
  long long sum = 0;
  for (int h : heights) {
    long long weight = 1LL << 52;
    char bottom = 0, brick;
    for (bool changed = false; h-- && cin >> brick;) {
      if (!bottom) bottom = brick;
      changed |= brick != bottom;
      if (changed) weight /= 2;
      sum += brick == 'W' ? weight : -weight;
    }
  }
  return sum;
}

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    long long first = triple(), second = triple();
    cout << (first >= second ? "Yes\n" : "No\n");
  }
}
