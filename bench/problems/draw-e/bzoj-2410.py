"""20 rows of about 10^5 cells, from empty to crowded, with one, two, three or many colours."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(20)
for _ in range(20):
    n = 10**5 - random.randint(0, 3) if full else random.randint(3, 8)
    k = random.choice([1, 1, 2, 2, 3, random.randint(1, n) if full else 2])
    density = random.choice([0, 0.0001, 0.01, 0.3] if full else [0, 0.2, 0.4])
    row = [0] * n
    for i in range(n):
        if random.random() < density:
            colour = random.randint(1, k)
            row[i] = colour if i == 0 or row[i - 1] != colour else 0
    print(n, k)
    print(*row)
