"""1,000 circles of up to 10^4 points."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 1000 if full else 20
print(tests)
for _ in range(tests):
    print(random.randint(2, 10**4 if full else 60))
