"""About 4*10^5 different numbers: by seed an odd count, an even one, or an even one that holds its own xor."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = (4 * 10**5 if full else random.choice([4, 6, 8, 10])) - (seed % 3 == 1)
top = 10**9 if full else 40
while True:
    a = random.sample(range(1, top + 1), n)
    rest = 0
    for x in a[2:]:
        rest ^= x
    if seed % 3 == 0:
        a[1] = rest
    if 1 <= a[1] <= top and len(set(a)) == n and rest ^ a[0] ^ a[1]:
        break
random.shuffle(a)
print(n)
print(*a)
