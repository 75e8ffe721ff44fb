"""N, Q and M each sum to 2*10^5, in 1, 5 or 50 tests; the takes are small or large, and so are the slices."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = [50, 1, 5, 1][seed % 4] if full else 5
print(tests)
for _ in range(tests):
    n, q, m = [2 * 10**5 // tests] * 3 if full else [random.randint(1, top) for top in (8, 8, 40)]
    first = random.choice([1, random.randint(2, 10), random.randint(2, 500)]) if full else random.randint(1, 5)
    takes = [first]
    while len(takes) < n:
        takes.append(takes[-1] + random.randint(1, first))
    print(n, q, m)
    print(*takes)
    for _ in range(q):
        reach = min(n, random.choice([30, 1000, n]))
        print(*sorted(random.randint(1, reach) for _ in range(2)))
