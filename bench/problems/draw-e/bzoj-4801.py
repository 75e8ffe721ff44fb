"""10^4 random deals."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
deck = [rank + suit for rank in "23456789TJQKA" for suit in "HSCD"]
t = 10**4 if full else 50
print(t)
for _ in range(t):
    a, b, c, d = random.sample(deck, 4)
    print(f"{a} {b}\n{c} {d}")
