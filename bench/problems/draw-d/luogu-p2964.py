"""2,000 coins of up to 10^5."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 2000 if full else random.randint(5, 30)
print(n)
for _ in range(n):
    print(random.randint(1, 10**5 if full else 30))
