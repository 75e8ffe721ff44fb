"""10^5 kinds of card and 10^5 rounds in all, in 1, 10 or 100 tests, with up to 10^6 copies of a card."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = [100, 1, 10][seed % 3] if full else 12
print(tests)
for _ in range(tests):
    n = 10**5 // tests if full else random.randint(1, 4)
    copies = [random.randint(1, 10**6 if full else 3) for _ in range(n)]
    total = sum(copies)
    k = n if full else random.randint(1, min(4, total))
    print(n, k)
    print(*(random.randint(1, 10**6 if full else 20) for _ in range(n)))
    print(*copies)
    print(*sorted(random.sample(range(random.randint(1, (total - k) // 2 + 1), total + 1), k), reverse=True))
