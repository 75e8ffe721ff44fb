"""Ten tests of four numbers with 10^4 digits."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    if full:
        print(*("".join(random.choices("0123456789", k=9999) + ["1"])[::-1] for _ in range(4)))
    else:
        print(*(random.randint(0, 7) for _ in range(4)))
