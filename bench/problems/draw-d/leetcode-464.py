"""T, then for each test top <= 20 and a goal of up to 300 (LeetCode has no input format); most goals can be reached."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    top = random.choice([18, 19, 20, 20, 20]) if full else random.randint(1, 10)
    most = top * (top + 1) // 2
    print(top, random.randint(0, most if random.random() < 0.8 else 300 if full else most + 5))
