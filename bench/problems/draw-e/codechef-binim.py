"""500 tests of 50 stacks of up to 50 bits; in half of them the two sides are nearly level."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
tests = 500 if full else 20
print(tests)
for _ in range(tests):
    n = 50 if full else random.randint(1, 4)
    sizes = [random.randint(45, 50) if full else random.randint(1, 6) for _ in range(n)]
    stacks = ["".join(random.choices("01", k=size)) for size in sizes]
    if random.random() < 0.5:
        for i in range(1, n, 2):
            other = stacks[i - 1].translate(str.maketrans("01", "10"))
            stacks[i] = other[0] + "".join(random.sample(other[1:], len(other) - 1))
        if len(stacks[0]) > 1:
            stacks[0] = stacks[0][:-1] + random.choice("01")
        random.shuffle(stacks)
    print(n, random.choice(["Dee", "Dum"]))
    print("\n".join(stacks))
