"""5 tests of 50,000 squares that do not touch, nested deeply or not; some forests are two copies of one."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 5 if full else 10
print(tests)
for _ in range(tests):
    n = 50000 if full else random.randint(1, 10)
    twins = n % 2 == 0 and random.random() < 0.35
    half = n // 2 if twins else n
    window = random.choice([2, 3, 10, 100, n])
    parent = [0] + [random.randint(max(0, v - window), v - 1) for v in range(1, half + 1)]
    if twins:
        parent += [p and p + half for p in parent[1:]]
    gap = 400 if full else 2
    side, offset = [random.randint(1, gap) for _ in range(n + 1)], [0] * (n + 1)
    for v in range(n, 0, -1):
        offset[v] = side[parent[v]]
        side[parent[v]] += side[v] + random.randint(1, gap)
    across = [random.random() < 0.5 for _ in range(n + 1)]
    corner = [(-side[0] // 2, -side[0] // 2)]
    for v in range(1, n + 1):
        p = parent[v]
        (x, y), free = corner[p], random.randint(1, side[p] - side[v] - 1)
        corner.append((x + offset[v], y + free) if across[p] else (x + free, y + offset[v]))
    print(n)
    for v in random.sample(range(1, n + 1), n):
        print(*corner[v], side[v])
