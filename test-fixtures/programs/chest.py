"""Marks a room's placeable spots. The argument `wraps` or `no-doubles` gives it that bug."""

import sys

BUG = sys.argv[-1]
room = sys.stdin.read().split()


def chests_beside(row: int, col: int) -> list[tuple[int, int]]:
    near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    first = -1 if BUG == "wraps" else 0
    inside = [(r, c) for r, c in near if first <= r < len(room) and first <= c < len(room[0])]
    return [(r, c) for r, c in inside if room[r][c] == "C"]


def marked(row: int, col: int) -> str:
    if room[row][col] != ".":
        return room[row][col]
    chests = chests_beside(row, col)
    touches_double = BUG != "no-doubles" and any(chests_beside(*chest) for chest in chests)
    return "." if len(chests) > 1 or touches_double else "*"


for row, cells in enumerate(room):
    print("".join(marked(row, col) for col in range(len(cells))))
