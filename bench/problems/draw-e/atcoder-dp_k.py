"""100 takes and a pile of nearly 10^5; on even seeds it is the largest pile that loses."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n, k = (100, 10**5) if full else (random.randint(1, 5), random.randint(60, 200))
takes = sorted(random.sample(range(1, random.choice([300, 3000, 40000]) if full else 20), n))
wins = [False] * (2 * k + 1)
for pile in range(k + 1):
    if not wins[pile]:
        for take in takes:
            wins[pile + take] = True
print(n, max(pile for pile in range(k + 1) if wins[pile] == (seed % 2 == 1)))
print(*takes)
