"""50 tests of up to 50 heaps of up to 50; some have only one or two."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(50)
for _ in range(50):
    n = random.choice([1, 1, 2, 50, 50, 50] if full else [1, 1, 2, 3, 4])
    step = random.choice([1, 2])
    print(n, random.choice(["Dee", "Dum"]))
    print(*(random.randrange(step, 51 if full else 9, step) for _ in range(n)))
