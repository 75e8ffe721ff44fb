"""A cactus of up to 500,000 edges, deep or bushy, with short or long cycles; on even seeds it has bridges too."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
most = 500000 if full else random.randint(14, 24)
longest = random.choice([4, 8, 100]) if full else random.randint(4, 6)
window = random.choice([5, 100, most])
n, edges = 1, []
while len(edges) + 3 <= most:
    size = random.randint(2 if seed % 2 == 0 else 3, min(longest, most - len(edges)))
    block = [random.randint(max(0, n - window), n - 1), *range(n, n + size - 1)]
    edges += [(block[i - 1], block[i]) for i in range(size == 2, size)]
    n += size - 1
name = random.sample(range(1, n + 1), n)
random.shuffle(edges)
print(n, len(edges))
print("\n".join(f"{name[a]} {name[b]}" for a, b in edges))
