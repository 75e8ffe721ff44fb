"""A board of 20 by 20; on every third seed the pieces are neighbours."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 20 if full else random.randint(4, 8)
white, black = (divmod(v, n) for v in random.sample(range(n * n), 2))
if seed % 3 == 0:
    black = (white[0], white[1] - 1 if white[1] else 1)
print(n, *(x + 1 for x in white + black))
