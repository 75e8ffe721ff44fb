"""15 graphs of 10^5 vertices and 2*10^5 edges, with few or many strong components, and colours of several kinds."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
print(15)
for _ in range(15):
    n = 10**5 if full else random.randint(2, 7)
    m = 2 * n if full else random.randint(n, 2 * n)
    count = min(n, random.choice([1, 2, 2, 3, 100, n // 2, n]))
    names = random.sample(range(n), n)
    cuts = [0, *sorted(random.sample(range(1, n), count - 1)), n]
    groups = [names[a:b] for a, b in zip(cuts, cuts[1:])]
    edges = [(g[i - 1], g[i]) for g in groups if len(g) > 1 for i in range(len(g))]
    apart = count <= 3 and random.random() < 0.4
    rand = random.random
    for a in random.choices(range(count), k=m - len(edges)):
        source, target = groups[a], groups[a if apart else a + int(rand() * min(count - a, 20))]
        edges.append((source[int(rand() * len(source))], target[int(rand() * len(target))]))
    random.shuffle(edges)
    near = [[] for _ in range(n)]
    for u, v in edges:
        near[u].append(v)
    colours = [0] * n
    style = random.choice(["flips", "flips", "groups", "groups", "random"])
    if style == "flips":
        for _ in range(random.choice([0, 1, 1, 1, 2, 2])):
            todo = [random.randrange(n)]
            seen = set(todo)
            for u in todo:
                colours[u] ^= 1
                for v in near[u]:
                    if v not in seen:
                        seen.add(v)
                        todo.append(v)
    else:
        for group in groups if style == "groups" else [[v] for v in names]:
            colour = int(random.random() < 0.6)
            for v in group:
                colours[v] = colour
    print(n, m)
    print(*colours)
    print("\n".join(f"{u + 1} {v + 1}" for u, v in edges))
