// A start wins if an alternating path of even length leads to it from a cell that a maximum matching leaves out.
#include <algorithm>
#include <iostream>
using namespace std;

constexpr int width = 102, cells = width * width, steps[] = {1, -1, width, -width};
bool open[cells], seen[cells];
int mate[cells];

bool augment(int v) {
  seen[v] = true;
  for (bool direct : {true, false})
    for (int d : steps)
      if (int u = v + d; open[u] && (direct ? !mate[u] : !seen[mate[u]] && augment(mate[u])))
        return mate[u] = v, mate[v] = u, true;
  return false;
}

int main() {
  int n, m;
  cin >> n >> m;
  char cell;
  for (int r = 1; r <= n; r++)
    for (int c = 1; c <= m && cin >> cell; c++) open[r * width + c] = cell != '#';
  // The last round finds no path, and so marks just the winning cells.
  for (bool grew = true; grew;) {
    grew = false;
    fill(seen, seen + cells, false);
    for (int colour : {0, 1})
      for (int v = 0; v < cells && !(colour && grew); v++)
        if (open[v] && !mate[v] && (v / width + v % width) % 2 == colour) grew |= augment(v);
  }
  cout << (count(seen, seen + cells, true) ? "WIN\n" : "LOSE\n");
  for (int v = 0; v < cells; v++)
    if (seen[v]) cout << v / width << ' ' << v % width << '\n';
}
