"""Ten numbers of 10^5 places; most are tuned so that the halves are level, or nearly."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    half = 5 * 10**4 if full else random.randint(2, 4)
    s = [random.randint(0, 9) for _ in range(2 * half)]
    blanks = random.choice([0, 1, 2, 2, 2, 3, 4])
    if full:
        blanks = 2 * random.randint(1, half // 2) - (random.random() < 0.2)
    for i in random.sample(range(2 * half), blanks):
        s[i] = -1
    gap = sum((1 if i < half else -1) * (9 if x < 0 else 2 * x) for i, x in enumerate(s)) // 2
    gap += random.choice([0, 0, 0, 0, 1, -9])
    for i in random.sample(range(2 * half), 2 * half):
        if s[i] >= 0:
            sign = 1 if i < half else -1
            new = min(9, max(0, s[i] - sign * gap))
            gap += sign * (new - s[i])
            s[i] = new
    print("".join("?" if x < 0 else str(x) for x in s))
