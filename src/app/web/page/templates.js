// What New offers.

export const TEMPLATES = {
  "A contest problem": `"Take between 1 and k stones from a pile; whoever cannot, loses."

param k = 3
state n: int = 10

move take(count in 1..min(k, n)): n -= count

main:
    stones, k = read_ints(2)
    print("First" if outcome(stones) == WIN else "Second")
`,
  "Several piles": `"Take one or two stones from any pile; whoever cannot, loses."

state piles: bag of int = [3, 4, 6]

move take(pile in piles, count in 1..min(2, pile)): piles.replace(pile, pile - count)

main:
    print("First" if outcome(read_ints(read_int())) == WIN else "Second")
`,
  "A game for points": `"Take the coin at either end of the row, and score it."

state coins: list of int = [3, 9, 1, 2]

move left if coins:
    score coins[0]
    coins = coins[1:]

move right if coins:
    score coins[-1]
    coins = coins[:-1]

main:
    print(margin(read_ints(read_int())))
`,
  "A board game": `"Put a stone on a free cell that is not beside one of yours; whoever cannot, loses."

param rows = 3
param cols = 3

players "Black", "White"

# 0 is free; player t's stones are t + 1.
state board: grid[rows, cols] of 0..2 = 0
look cells(board, pieces=[".", "B", "W"])

def is_mine(r, c):
    return 0 <= r < rows and 0 <= c < cols and board[r][c] == turn + 1

move put(r in range(rows), c in range(cols)) if board[r][c] == 0:
    require not any(is_mine(r + dr, c + dc) for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)])
    board[r][c] = turn + 1
`,
};
