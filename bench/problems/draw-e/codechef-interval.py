"""300,000 numbers in all, in 1, 10 or 10,000 tests, with up to 200 turns."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = [10000, 1, 10][seed % 3] if full else 10
print(tests)
for _ in range(tests):
    n = 300000 // tests if full else random.randint(1, 25)
    longest = random.randint((n + 1) // 2, n)
    m = min(200, random.randint(1, (longest + 1) // 2))
    lengths = [x + i for i, x in enumerate(sorted(random.sample(range(1, longest - m + 2), m)))]
    print(n, m)
    print(*(random.randint(1, 10**9 if full else 30) for _ in range(n)))
    print(*reversed(lengths))
