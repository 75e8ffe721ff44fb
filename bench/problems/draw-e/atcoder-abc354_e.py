"""18 cards with a few different numbers of up to 10^9 on each side; on even seeds the second player wins."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)


def wins(left):
    if left not in known:
        known[left] = any(left & pair == pair and not wins(left ^ pair) for pair in pairs)
    return known[left]


n = 18 if full else random.randint(6, 10)
while True:
    fronts, backs = (random.sample(range(1, 10**9 + 1 if full else 13), random.randint(3, 12)) for _ in range(2))
    cards = [(random.choice(fronts), random.choice(backs)) for _ in range(n)]
    pairs = [2**i + 2**j for i, (a, b) in enumerate(cards) for j, (c, d) in enumerate(cards[:i]) if a == c or b == d]
    known = {}
    if wins(2**n - 1) == (seed % 2 == 1):
        break
print(n)
print("\n".join(f"{a} {b}" for a, b in cards))
