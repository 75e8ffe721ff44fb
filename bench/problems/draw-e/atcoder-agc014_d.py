"""A tree of 10^5 vertices, built of joined pairs; on even seeds the last few vertices hang anywhere."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 10**5 if full else random.choice([6, 8, 10])
window = random.choice([3, 50, n])
parent = [v - 1 if v % 2 or v == 0 else random.randint(max(0, v - window), v - 1) for v in range(n)]
if seed % 2 == 0:
    for v in range(n - 4, n):
        parent[v] = random.randrange(v)
name = random.sample(range(1, n + 1), n)
print(n)
print("\n".join(f"{name[v]} {name[parent[v]]}" for v in random.sample(range(1, n), n - 1)))
