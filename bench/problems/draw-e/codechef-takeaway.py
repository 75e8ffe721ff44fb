"""200 tests of 50 piles of up to 2012, with caps of all sizes; in some, the piles pair off modulo 64."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
t = 200 if full else 20
print(t)
for _ in range(t):
    n = 50 if full else random.randint(1, 4)
    a = [random.randint(1, 2012 if full else 20) for _ in range(n)]
    if full and random.random() < 0.4:
        a[25:] = [random.randrange((x - 1) % 64 + 1, 2013, 64) for x in a[:25]]
        random.shuffle(a)
    print(n, random.randint(1, random.choice([5, 100, 2012, 10**5] if full else [3, 25])))
    print(*a)
