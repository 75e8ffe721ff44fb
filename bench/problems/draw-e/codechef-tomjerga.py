"""Five trees of 10^5 rooms, deep or shallow, with 10^5 pairs of different rooms each."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(5)
for _ in range(5):
    n, q = (10**5, 10**5) if full else (random.randint(2, 14), 10)
    window = random.choice([1, 3, 100, n] if full else [1, 2, 3, n])
    name = random.sample(range(1, n + 1), n)
    print(n, q)
    print("\n".join(f"{name[v]} {name[random.randint(max(0, v - window), v - 1)]}" for v in range(1, n)))
    print("\n".join(f"{x + 1} {(x + random.randrange(1, n)) % n + 1}" for x in random.choices(range(n), k=q)))
