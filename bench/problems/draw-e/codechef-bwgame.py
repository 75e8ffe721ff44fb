"""15 matrices of 10^5 rows. The intervals' ends form a tree, which rules out a draw, but in some one row is redrawn."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(15)
for _ in range(15):
    n = 10**5 if full else random.randint(1, 4)
    ends = random.sample(range(n + 1), n + 1)
    window = random.choice([1, 10, n])
    rows = [sorted((ends[v], ends[v - 1 - int(random.random() * min(v, window))])) for v in range(1, n + 1)]
    if random.random() < 0.6:
        rows[random.randrange(n)] = sorted(random.sample(ends, 2))
    random.shuffle(rows)
    print(n)
    print("\n".join(f"{low + 1} {high}" for low, high in rows))
