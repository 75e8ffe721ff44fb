// The first player needs the middle of the longest run, and no other run as long as her half.
#include <algorithm>
#include <iostream>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, longest = 0, second = 0, run = 0;
    cin >> n;
    for (int blocked; n-- && cin >> blocked;)
      if (!blocked)
        run++;
      else
        second = max(second, min(longest, run)), longest = max(longest, run), run = 0;
    cout << (longest % 2 && second <= longest / 2 ? "Yes\n" : "No\n");
  }
}
