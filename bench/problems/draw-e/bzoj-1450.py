"""A tree of 10^5 vertices, from a path to a bushy one; on every third seed it is two equal halves on a black root."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 10**5 if full else random.randint(8, 16)
halves = seed % 3 == 0
size = n // 2 if halves else n
window = random.choice([2, 5, 100, n])
parent = [0] + [random.randint(max(0, v - window), v - 1) for v in range(1, size)]
black = [int(random.random() < 0.35) for _ in range(size)]
if halves:
    parent += [p and p + size - 1 for p in parent[1:]]
    black = [1] + black[1:] * 2
n = len(parent)
name = [1] + random.sample(range(2, n + 1), n - 1)
print(n)
print(*(colour for _, colour in sorted(zip(name, black))))
print("\n".join(f"{name[parent[v]]} {name[v]}" for v in random.sample(range(1, n), n - 1)))
