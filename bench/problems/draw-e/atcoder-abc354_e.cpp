// Each losing set of cards makes winning those that have one more matching pair.
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<int> front(n), back(n), pairs;
  for (int i = 0; i < n && cin >> front[i] >> back[i]; i++)
    for (int j = 0; j < i; j++)
      if (front[i] == front[j] || back[i] == back[j]) pairs.push_back(1 << i | 1 << j);
  vector<char> wins(1 << n);
  for (int left = 0; left < 1 << n; left++)
    if (!wins[left])
      for (int both : pairs)
        if (!(left & both)) wins[left | both] = true;
  cout << (wins.back() ? "Takahashi\n" : "Aoki\n");
}
