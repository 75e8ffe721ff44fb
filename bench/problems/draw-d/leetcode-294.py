"""T, then strings of 60 signs with at most 20 pluses in a run (LeetCode has no input format)."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    n, longest = (60, random.choice([6, 12, 20, 20])) if full else (random.randint(1, 16), 12)
    row = "-" * random.randint(0, 1)
    while len(row) < n:
        row += "+" * random.randint(1, longest) + "-" * random.choice([1, 1, 1, 2])
    print(row[:n])
