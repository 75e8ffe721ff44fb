"""Ten graphs of about 10^4 vertices (assumed), of bridges and chorded cycles; a stalk cancels half of them."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(10)
for _ in range(10):
    most, longest = (9000, random.choice([4, 8, 50])) if full else (random.randint(3, 6), 4)
    window = random.choice([10, 100, most])
    n, edges, blocks = 1, [], []
    while n < most:
        size = 2 if random.random() < 0.6 else random.randint(3, longest)
        block = [random.randint(max(0, n - window), n - 1), *range(n, n + size - 1)]
        own = {tuple(sorted((block[i - 1], block[i]))) for i in range(size)}
        own |= {tuple(sorted(random.sample(block, 2))) for _ in range(random.randint(0, size // 2))}
        edges += sorted(own)
        blocks.append((block, len(own)))
        n += size - 1
    value = [0] * n
    for (root, *others), count in reversed(blocks):
        if count == 1:
            value[root] ^= value[others[0]] + 1
        else:
            value[root] ^= count % 2
            for v in others:
                value[root] ^= value[v]
    if random.random() < 0.5:
        stalk = [0, *range(n, n + value[0])]
        edges += zip(stalk, stalk[1:])
        n += value[0]
    name = [1] + random.sample(range(2, n + 1), n - 1)
    random.shuffle(edges)
    print(n, len(edges))
    print("\n".join(f"{name[a]} {name[b]}" for a, b in edges))
