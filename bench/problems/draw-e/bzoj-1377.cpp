// Label all positions until nothing changes. Of the boards after a winning move, the least as text is printed.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

enum Result : char { drawn, won, lost };
vector<int> shapes;
Result result[48][48][16][16];

// Calls visit with the new shape and discs of each move, until it returns true.
bool any_move(int own, int other, int x, int y, auto visit) {
  int fixed = shapes[other] | 1 << x | 1 << y;
  for (int shape = 0; shape < 48; shape++) {
    if (shape == own || (shapes[shape] & fixed)) continue;
    if (visit(shape, x, y)) return true;
    for (int to = 0; to < 16; to++)
      if (!((shapes[shape] | fixed) >> to & 1) && (visit(shape, to, y) || visit(shape, x, to))) return true;
  }
  return false;
}

int main() {
  for (int r = 0; r < 4; r++)
    for (int c = 0; c < 2; c++)
      for (int foot_r : {r - 1, r + 1})
        for (int foot_c : {c, c + 2})
          if (foot_r >= 0 && foot_r < 4) {
            shapes.push_back(7 << (4 * r + c) | 1 << (4 * foot_r + foot_c));
            shapes.push_back(0x111 << (4 * c + r) | 1 << (4 * foot_c + foot_r));
          }
  for (bool changed = true; changed;) {
    changed = false;
    for (int own = 0; own < 48; own++)
      for (int other = 0; other < 48; other++) {
        if (shapes[own] & shapes[other]) continue;
        for (int x = 0; x < 16; x++)
          for (int y = 0; y < x; y++) {
            if (((shapes[own] | shapes[other]) & (1 << x | 1 << y)) || result[own][other][x][y]) continue;
            bool holds = false, wins = any_move(own, other, x, y, [&](int shape, int u, int v) {
              holds |= result[other][shape][u][v] == drawn;
              return result[other][shape][u][v] == lost;
            });
            if (wins || !holds) result[own][other][x][y] = result[own][other][y][x] = wins ? won : lost, changed = true;
          }
      }
  }
  string board, best;
  for (string row; cin >> row;) board += row;
  auto shape_of = [&](char mark) {
    int mask = 0;
    for (int i = 0; i < 16; i++) mask |= (board[i] == mark) << i;
    return find(shapes.begin(), shapes.end(), mask) - shapes.begin();
  };
  int own = shape_of('#'), other = shape_of('*'), x = board.find('x'), y = board.rfind('x');
  if (Result r = result[own][other][x][y]; r != won)
    return cout << "No winning move\n" << (r == lost ? "Losing\n" : "Draw\n"), 0;
  any_move(own, other, x, y, [&](int shape, int u, int v) {
    string after;
    for (int i = 0; i < 16; i++)
      after += shapes[shape] >> i & 1 ? '#' : shapes[other] >> i & 1 ? '*' : i == u || i == v ? 'x' : '.';
    if (result[other][shape][u][v] == lost && (best.empty() || after < best)) best = after;
    return false;
  });
  for (int r = 0; r < 4; r++) cout << best.substr(4 * r, 4) << '\n';
}
