"""100 tests of 100 races; in some, both have the same times."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
t = 100 if full else 20
print(t)
for _ in range(t):
    n = 100 if full else random.randint(2, 6)
    a, b = ([random.randint(1, 1000 if full else 9) for _ in range(n)] for _ in range(2))
    print(n)
    print(*a)
    print(*(random.sample(a, n) if random.random() < 0.2 else b))
