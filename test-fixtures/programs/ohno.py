"""Solves a small board by trying every colouring. The argument `lone-blue` gives it that bug."""

import sys
from itertools import product

givens = sys.stdin.read().split()
WIDTH, HEIGHT = len(givens[0]), len(givens)


def seen(colors: tuple[str, ...], row: int, col: int) -> int:
    count = 0
    for down, right in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        r, c = row + down, col + right
        while 0 <= r < HEIGHT and 0 <= c < WIDTH and colors[r * WIDTH + c] == "O":
            count, r, c = count + 1, r + down, c + right
    return count


def holds(colors: tuple[str, ...], row: int, col: int) -> bool:
    if givens[row][col].isdigit():
        return seen(colors, row, col) == int(givens[row][col])
    is_red = colors[row * WIDTH + col] == "#"
    return is_red or seen(colors, row, col) > 0 or sys.argv[-1] == "lone-blue"


for colors in product(*({".": "O#", "#": "#"}.get(cell, "O") for cell in "".join(givens))):
    if all(holds(colors, row, col) for row, col in product(range(HEIGHT), range(WIDTH))):
        for start in range(0, len(colors), WIDTH):
            print("".join(colors[start : start + WIDTH]))
        break
