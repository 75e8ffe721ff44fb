"""10^6 cells in all, in strips of up to 3*10^5 or in 40,000 short ones; the second run is often near half the first."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
if full:
    sizes = [25] * 40000 if seed % 4 == 0 else [3 * 10**5] * 2 + [5 * 10**4] * 8
else:
    sizes = [random.randint(2, 18) for _ in range(15)]
print(len(sizes))
for n in sizes:
    longest = random.randint(0, (n - 2) * 2 // 3)
    if n > 2 and random.random() < 0.5:
        longest |= 1
    runs, left = [longest], n - 2 - longest
    most = max(0, longest // 2 + random.randint(-1, 1)) if random.random() < 0.7 else longest
    while left:
        runs.append(min(left - 1, most if len(runs) == 1 else random.randint(0, most)))
        left -= runs[-1] + 1
    random.shuffle(runs)
    print(n)
    print(1, *(cell for run in runs for cell in [0] * run + [1]))
