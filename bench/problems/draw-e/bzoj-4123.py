"""A circle of up to 500,000 numbers of up to 2,000."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 500000 - seed % 2 if full else random.randint(4, 14)
print(n)
print(*(random.randint(1, 2000 if full else 30) for _ in range(n)))
