"""A maze of 100 by 100: random walls, or on every third seed free cells that dominoes cover."""

import random
import sys

full, seed = sys.argv[1] == "full", int(sys.argv[2])
random.seed(seed)
n, m = (100, 100) if full else (random.randint(3, 4), random.randint(3, 5))
walls = random.choice([0.05, 0.2, 0.35])
if seed % 3:
    maze = [["#" if random.random() < walls else "." for _ in range(m)] for _ in range(n)]
else:
    maze = [["#"] * m for _ in range(n)]
    for _ in range(3 * n * m):
        r, c, down = random.randrange(n), random.randrange(m), random.randint(0, 1)
        if r + down < n and c + 1 - down < m and maze[r][c] == maze[r + down][c + 1 - down] == "#":
            maze[r][c] = maze[r + down][c + 1 - down] = "."
print(n, m)
print("\n".join(map("".join, maze)))
