"""500 pairs of 500 letters, from a shared alphabet with a few letters that only one player has."""

import random
import string
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 500 if full else 20
print(tests)
for _ in range(tests):
    n = 500 if full else random.randint(1, 4)
    letters = random.sample(string.ascii_lowercase, 26)
    shared = letters[4 : 4 + random.randint(1, 22 if full else 2)]
    for a, b in (letters[:2], letters[2:4]):
        hand = (list(random.choice(["", "", a, a, a + b, a + a])) + random.choices(shared, k=n))[:n]
        print("".join(random.sample(hand, n)))
