"""Nearly 10^6 numbers up to 1000, with one zero, a few or many."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 10**6 - 1 if full else random.randint(6, 18)
a = random.choices(range(1, 1001 if full else 20), k=n)
for i in random.sample(range(n), [1, 10**5, 100][seed % 3] if full else random.randint(1, 3)):
    a[i] = 0
print(n)
print(*a)
