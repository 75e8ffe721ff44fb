"""Two trees of 2*10^5 vertices; red edges span at most two blue ones, but on even seeds a few span more."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 2 * 10**5 if full else random.randint(6, 16)
window = random.choice([2, 3, 20] if full else [1, 2, 3])
blue = [0] + [random.randint(max(0, v - window), v - 1) for v in range(1, n)]
red = [blue[p] if random.random() < 0.4 else p for p in blue]
if seed % 2 == 0:
    for v in random.sample(range(1, n), 4):
        red[v] = random.randrange(v)
name = random.sample(range(1, n + 1), n)
print(n, *random.sample(name, 2))
for parent in (red, blue):
    print("\n".join(f"{name[v]} {name[parent[v]]}" for v in random.sample(range(1, n), n - 1)))
