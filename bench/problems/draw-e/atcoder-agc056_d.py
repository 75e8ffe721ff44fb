"""5,000 numbers of up to 10^9; the interval is just wide enough on odd seeds, and just too narrow on even ones."""

import bisect
import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n, top = (5000, 10**9) if full else (random.choice([6, 8, 10]), 40)
while True:
    a = sorted(random.randint(1, top) for _ in range(n))
    shift = random.randint(-top, top)
    prefix = [0]
    for i, x in enumerate(a):
        prefix.append(prefix[-1] + (x if i % 2 else -x))
    widths = []
    for p, x in enumerate(a):
        q = bisect.bisect(a, x + shift)
        passed = prefix[p] - prefix[q] if q <= p else prefix[q] - prefix[p + 1]
        moved = (x + shift) * (1 if (q - (q > p)) % 2 else -1)
        widths.append(prefix[n] - (prefix[p + 1] - prefix[p]) - 2 * passed + moved)
    width = min(widths) - (0 if seed % 2 else 2)
    low = (sum(a) - shift - width) // 2
    if 0 <= low <= low + width <= sum(a):
        break
random.shuffle(a)
print(n, low, low + width)
print(*a)
