"""T, then numbers of up to 1,000 (LeetCode has no input format)."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    print(random.randint(900, 1000) if full else random.randint(1, 60))
