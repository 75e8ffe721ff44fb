"""T, then for each test n <= 1,000 and n stones of up to 1,000 (LeetCode has no input format)."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    n = 1000 - random.randint(0, 1) if full else random.randint(2, 20)
    print(n)
    print(*(random.randint(1, 1000 if full else 30) for _ in range(n)))
