"""1,000 rows of 100 boxes, with up to 10^9 turns."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 1000 if full else 20
print(tests)
for _ in range(tests):
    n = 100 if full else random.randint(2, 8)
    print(n, random.randint(1, 10**9 if full else 12), random.randint(0, 1))
    print(*(random.randint(1, 10**9 if full else 30) for _ in range(n)))
