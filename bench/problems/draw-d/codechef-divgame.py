"""10^4 numbers of up to 10^8: random ones, primes, products of two primes, and a few small ones."""

import math
import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
top = 10**8 if full else 600


def prime(most):
    while True:
        n = random.randint(2, most)
        if all(n % d for d in range(2, math.isqrt(n) + 1)):
            return n


def number():
    style = random.random()
    if style < 0.3:
        return prime(top)
    if style < 0.5:
        p = prime(random.choice([20, math.isqrt(top)]))
        return p * (p if random.random() < 0.2 else prime(top // p))
    return random.randint(2, 400 if style < 0.6 else top)


tests = 10**4 if full else 200
print(tests)
for _ in range(tests):
    print(number())
