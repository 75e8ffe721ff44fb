"""3*10^5 boxes in all, in 1, 10 or 1000 tests, with numbers up to 10^9."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
t = [1000, 1, 10][seed % 3] if full else 10
print(t)
for _ in range(t):
    n = 3 * 10**5 // t if full else random.randint(1, 4)
    print(n, random.randint(1, n // random.choice([2, 5, 20]) if full else 3))
    for _ in range(n):
        print(random.randint(1, 10**9 if full else 6), random.randint(1, 10**9 if full else 3))
