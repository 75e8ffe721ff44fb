"""One field of 1000 by 1000, or on every third seed ten of 100 by 100, with few or many different heights."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
t = 10 if seed % 3 == 0 or not full else 1
print(t)
for _ in range(t):
    n, m = (1000 // t, 1000 // t) if full else (random.randint(1, 3), random.randint(2, 4))
    heights = random.sample(range(1, 10**9 + 1 if full else 10), random.choice([3, 10, 10**5] if full else [2, 3, 9]))
    print(n, m)
    for _ in range(n):
        print(*random.choices(heights, k=m))
