"""10^5 sticks in all, in 1, 10 or 100 tests, with lengths of up to 10^9 that often repeat."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = [1, 10, 100][seed % 3] if full else 30
print(tests)
for _ in range(tests):
    n = 10**5 // tests if full else random.randint(4, 10)
    lengths = [random.randint(1, 10**9 if full else 12) for _ in range(max(1, n // random.choice([1, 2, 3, 4])))]
    sticks = random.choices(lengths, k=n)
    print(n, random.randint(min(n, len(set(sticks)) + 2) if random.random() < 0.7 else 0, n))
    print(*sticks)
