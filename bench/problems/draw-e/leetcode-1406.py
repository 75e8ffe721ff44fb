"""Ten rows of 5*10^4 stones, with values up to 1000 either way."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    n = 5 * 10**4 if full else random.randint(1, 12)
    top = random.choice([1, 1000, 1000]) if full else 5
    print(n)
    print(*(random.randint(-top, random.choice([0, top])) for _ in range(n)))
