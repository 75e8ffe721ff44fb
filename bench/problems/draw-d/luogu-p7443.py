"""25 trees of 2*10^5 vertices, from paths to bushy ones; Alice usually has the seat that loses on the bare tree."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 25 if full else 12
print(tests)
for _ in range(tests):
    n, top = (2 * 10**5, 10**9) if full else (random.randint(2, 12), 30)
    window = random.choice([1, 2, 3, 10, 100, n])
    parent = [0] + [random.randint(max(0, v - window), v - 1) for v in range(1, n)]
    wins = [False] * n
    for v in range(n - 1, 0, -1):
        wins[parent[v]] |= not wins[v]
    print(n, int(wins[0] == (random.random() < 0.85)), random.randint(1, top), random.randint(1, top))
    print(" ".join(str(p + 1) for p in parent[1:]))
    print(" ".join(map(str, random.choices(range(1, top + 1), k=n))))
