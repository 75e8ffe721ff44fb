"""T, then for each test an order n <= 100 (LeetCode has no input format)."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    n = random.randint(60, 100) if full else random.randint(1, 6)
    print(n - (n - 1) % 6 if random.random() < 0.3 else n)
