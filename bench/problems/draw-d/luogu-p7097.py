"""1,000 rounds and 10^5 items."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n, m = (1000, 10**5) if full else (random.randint(3, 6), random.randint(2, 5))
print(6 if full else 0)
print(n, m, random.randint(1, random.choice([10, 100])))
print(*(random.randint(1, 10**9 if full else 10**5) for _ in range(m)))
print(*(random.randint(1, 100) for _ in range(m)))
damage = [10**5 * random.randint(1, 10**4 if full else 5) for _ in range(2)]
delay = random.randint(101, 10**9 - 100 if full else 200)
print(*damage, delay, delay + random.choice([-1, 1]) * random.randint(1, 100))
