"""Ten rows of 1,000 piles of up to 10^9, often close in size; in half, the first pile loses or is one off it."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)


def extend(near, far, x):
    return 0 if x == far else x + (near <= x < far) - (far < x <= near)


print(10)
for _ in range(10):
    n, top = (1000, 10**9) if full else (random.randint(2, 7), 7)
    low = random.choice([1, top - 5, top - 1000]) if full else 1
    piles = [random.randint(low, top) for _ in range(n - 1)]
    first = random.randint(low, top)
    if random.random() < 0.5:
        before = after = piles
        for length in range(1, n - 1):
            before, after = (
                list(map(extend, before, after, piles[length:])),
                list(map(extend, after[1:], before[1:], piles)),
            )
        first = min(top, max(1, before[0] + random.choice([0, 0, 0, 0, -1, 1])))
    print(n)
    print(first, *piles)
