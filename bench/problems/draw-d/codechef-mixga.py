"""50 sequences of about 3*10^4 bits; k is usually close to what the first player can reach."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 50 if full else 20
print(tests)
for _ in range(tests):
    n = 3 * 10**4 - random.randint(0, 1) if full else random.randint(1, 30)
    odds = random.choice([[0.5, 0.5], [random.random(), random.random()]])
    terms = [int(random.random() < odds[i % 2]) for i in range(n)]
    far = 0
    for i, a in enumerate(terms):
        far = abs(far - a) if i % 2 else far + a
    print(n, max(0, far + random.randint(-1, 2)) if random.random() < 0.8 else random.randint(0, n))
    print(*terms)
