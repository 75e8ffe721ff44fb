"""A square of side 2*10^5 with as many obstacles: anywhere, or in the early rows only on and above the diagonal."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
h, w = (2 * 10**5, 2 * 10**5) if full else (random.randint(5, 14), random.randint(3, 14))
n = 2 * 10**5 if full else random.randint(0, h)
clear = 0 if seed % 3 == 0 else random.randint(h // 4, h)
cells = set()
while len(cells) < n:
    x, y = random.randint(1, h), random.randint(1, w)
    if full and x < clear and y < x:
        x, y = y, x
    if (x, y) != (1, 1):
        cells.add((x, y))
print(h, w, n)
for x, y in random.sample(sorted(cells), n):
    print(x, y)
