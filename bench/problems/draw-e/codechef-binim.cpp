// A stack gives the player who tops it one move for each of their digits in it, and the other player none.
#include <algorithm>
#include <iostream>
#include <string>
using namespace std;

int main() {
  cin.tie(nullptr)->sync_with_stdio(false);
  int tests;
  cin >> tests;
  while (tests--) {
    int n, lead = 0;
    string first, stack;
    cin >> n >> first;
    while (n-- && cin >> stack) lead += (stack[0] == '0' ? 1 : -1) * count(stack.begin(), stack.end(), stack[0]);
    cout << (lead > 0 || (lead == 0 && first == "Dum") ? "Dee\n" : "Dum\n");
  }
}
