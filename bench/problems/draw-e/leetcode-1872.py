"""T, then for each test n <= 10^5 and n stones between -10^4 and 10^4 (LeetCode has no input format)."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    n, top = (10**5 - random.randint(0, 1), 10**4) if full else (random.randint(2, 20), 30)
    print(n)
    print(*(random.randint(-top, top) for _ in range(n)))
