"""100 pairs of triples of towers of up to 50 bricks; the second triple is often close to the first."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)


def bricks(n):
    return random.choices("BW", k=n)


def triple():
    return [bricks(random.choice([50, random.randint(0, 50)]) if full else random.randint(0, 3)) for _ in range(3)]


tests = 100 if full else 8
print(tests)
for _ in range(tests):
    first, second = triple(), triple()
    if random.random() < 0.5:
        second = []
        for tower in random.sample(first, 3):
            kept = random.randint(len(tower) // 2, len(tower))
            second.append(tower[:kept] + bricks(len(tower) - kept))
    for towers in first, second:
        print(*map(len, towers))
        for tower in towers:
            print(*tower)
