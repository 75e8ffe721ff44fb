"""100 tests of 100 piles of up to 1,000."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 100 if full else 10
print(tests)
for _ in range(tests):
    n = 100 if full else random.randint(1, 5)
    print(n)
    print(*(random.randint(1, 1000 if full else 12) for _ in range(n)))
