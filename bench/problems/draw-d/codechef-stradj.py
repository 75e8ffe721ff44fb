"""Nearly 2*10^5 bits in all, in strings of up to 10^5 or in 1,000 short ones; one of the bits is often rare."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
if full:
    sizes = [200] * 1000 if seed % 4 == 0 else [10**5] + [10**4] * 10
else:
    sizes = [random.randint(3, 13) for _ in range(15)]
print(len(sizes))
for size in sizes:
    n = size - random.randint(0, 1)
    rare = random.randint(0, min(n, 3) if random.random() < 0.4 else n)
    a, b = random.sample("01", 2)
    print(n)
    print("".join(random.sample(a * rare + b * (n - rare), n)))
