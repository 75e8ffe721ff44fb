// XOR of the Grundy values of the runs of pluses.
#include <bit>
#include <iostream>
#include <string>
using namespace std;

int main() {
  int grundy[61] = {}, tests;
  for (int n = 2; n <= 60; n++) {
    unsigned seen = 0;
    for (int left = 0; left <= n - 2; left++) seen |= 1u << (grundy[left] ^ grundy[n - 2 - left]);
    grundy[n] = countr_one(seen);
  }
  cin >> tests;
  for (string s; tests-- && cin >> s;) {
    int all = 0, run = 0;
    for (char c : s + '-')
      if (c == '+')
        run++;
      else
        all ^= grundy[run], run = 0;
    cout << (all ? "true\n" : "false\n");
  }
}
