"""10^5 piles of up to 5*10^7."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 10**5 if full else 30
print(tests)
for _ in range(tests):
    print(random.randint(1, 5 * 10**7 if full else 200))
