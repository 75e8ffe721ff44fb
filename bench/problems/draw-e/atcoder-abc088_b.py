"""Up to 100 cards of up to 100."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 100 - seed % 2 if full else random.randint(3, 12)
print(n)
print(*(random.randint(1, 100) for _ in range(n)))
