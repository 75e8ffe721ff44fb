// good[left]: the first letters with which the mover wins, given the set of words left.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<string> words(n);
  for (auto& word : words) cin >> word;
  vector<int> good(1 << n);
  for (int left = 1; left < 1 << n; left++)
    for (int i = 0; i < n; i++)
      if ((left >> i & 1) && !(good[left ^ (1 << i)] >> (words[i].back() - 'a') & 1))
        good[left] |= 1 << (words[i][0] - 'a');
  cout << (good.back() ? "First\n" : "Second\n");
}
