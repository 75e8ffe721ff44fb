"""20 tests of up to 10^5 cells each, on one board or many."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(20)
for _ in range(20):
    k = random.choice([1, 2, 10, 100, 1000]) if full else random.randint(1, 3)
    print(k)
    for _ in range(k):
        n = random.randint(1, int((10**5 // k) ** 0.5) if full else 3)
        m = 10**5 // k // n if full else random.randint(1, 3)
        print(n, m)
        for _ in range(n):
            print(" ".join(random.choices("01", k=m)))
