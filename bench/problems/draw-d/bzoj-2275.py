"""One pile of up to 10^15: a random one, or one whose answer is large."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
top = 10**15 if full else 200
n = random.randint(top // 2, top)
if random.random() < 0.6:
    fibonacci = [1, 2]
    while fibonacci[-1] < top:
        fibonacci.append(fibonacci[-1] + fibonacci[-2])
    rest = n
    for f in reversed(fibonacci[random.randrange(len(fibonacci) - 4) :]):
        if f <= rest:
            rest -= f
    n -= rest
print(n)
