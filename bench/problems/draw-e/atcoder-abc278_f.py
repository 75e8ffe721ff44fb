"""16 words that start and end in a few letters; on even seeds each has a partner that leads back."""

import random
import string
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n = 16 if full else random.choice([4, 6, 8])
letters = random.sample(string.ascii_lowercase, random.randint(2, 4))
ends = [random.choices(letters, k=2) for _ in range(n)]
if seed % 2 == 0:
    ends[n // 2 :] = [pair[::-1] for pair in ends[: n // 2]]
words = [
    a + mark + "".join(random.choices(string.ascii_lowercase, k=random.randint(0, 7))) + b
    for (a, b), mark in zip(ends, string.ascii_lowercase)
]
print(n)
print("\n".join(random.sample(words, n)))
