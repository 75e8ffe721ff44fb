// Bob wins if the halves are equal when a blank counts as 4.5.
#include <iostream>
#include <string>
using namespace std;

int main() {
  int t;
  string s;
  for (cin >> t; t-- && cin >> s;) {
    int gap = 0;
    for (size_t i = 0; i < s.size(); i++) gap += (2 * i < s.size() ? 1 : -1) * (s[i] == '?' ? 9 : 2 * (s[i] - '0'));
    cout << (gap ? "true\n" : "false\n");
  }
}
