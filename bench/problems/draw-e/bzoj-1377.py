"""A random position at either size; on two seeds of three, one of the two Ls has at most one other place."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
shapes = []
for r in range(4):
    for c in range(2):
        for foot in [(y, x) for y in (r - 1, r + 1) for x in (c, c + 2) if 0 <= y < 4]:
            cells = [(r, c), (r, c + 1), (r, c + 2), foot]
            shapes += [{4 * y + x for y, x in cells}, {4 * x + y for y, x in cells}]
while True:
    own, other = random.sample(shapes, 2)
    discs = set(random.sample(range(16), 2))
    blocked = [other | discs, set(), own | discs][seed % 3]
    if len(own | other | discs) == 10 and (not blocked or sum(not shape & blocked for shape in shapes) <= 2):
        break
board = "".join("#" if i in own else "*" if i in other else "x" if i in discs else "." for i in range(16))
print("\n".join(board[i : i + 4] for i in range(0, 16, 4)))
