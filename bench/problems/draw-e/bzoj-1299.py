"""Ten boxes of up to 14 bars of up to 10^9; about half of them hold a subset with xor 0."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
top = 10**9 if full else 12
for _ in range(10):
    n = 14 - random.randint(0, 1) if full else random.randint(1, 4)
    bars = [random.randint(1, top) for _ in range(n)]
    if n > 1 and random.random() < 0.6:
        total = 0
        for bar in bars[1 : random.randint(2, n)]:
            total ^= bar
        if 1 <= total <= top:
            bars[0] = total
    random.shuffle(bars)
    print(n)
    print(*bars)
