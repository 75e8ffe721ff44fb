"""T, then for each test n <= 20 and n numbers of up to 10^7 (LeetCode has no input format)."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    n = random.choice([19, 19, 20]) if full else random.randint(1, 11)
    print(n)
    print(*(random.randint(0, 10**7 if full else 20) for _ in range(n)))
