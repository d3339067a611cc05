"""Boards to measure on: the recorded cases, their symmetries, and fresh ones."""

import random
from collections.abc import Iterator
from itertools import product

from measure import cases, output, pack, scratch
from sat import STEPS, Board


def parse(text: str) -> Board:
    return [row.split() if " " in row else list(row) for row in text.splitlines()]


def write(board: Board) -> str:
    between = " " if any(len(cell) > 1 for row in board for cell in row) else ""
    return "".join(between.join(row) + "\n" for row in board)


def recorded(size: int, kind: str = "") -> list[Board]:
    return [parse(case["text"]) for case in cases("ohno") if case["set"].endswith(f"{kind}-{size}")]


def symmetries(board: Board) -> Iterator[Board]:
    for _ in range(4):
        board = [list(row) for row in zip(*board[::-1], strict=True)]
        yield from (board, board[::-1])


def fresh(size: int, count: int, rng: random.Random) -> list[Board]:
    """Boards with no given to spare, and each again with a typo and as a draft."""
    full = scratch("full.ohno", pack(write(fully_clued(size, rng)) for _ in range(count)))
    minimal = [parse(text) for text in output("apply", "remove-redundant", full).split("===\n")]
    boards = list(minimal)
    for board in minimal:
        boards += [
            mistyped(board, rng),
            [[rng.choice([cell, "."]) for cell in row] for row in board],
        ]
    return boards


def clues(board: Board) -> list[tuple[int, int]]:
    return [(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell.isdigit()]


def changed(board: Board, r: int, c: int, cell: str) -> Board:
    copy = [list(row) for row in board]
    copy[r][c] = cell
    return copy


def mistyped(board: Board, rng: random.Random) -> Board:
    r, c = rng.choice(clues(board))
    return changed(board, r, c, str(int(board[r][c]) + 1))


def fully_clued(size: int, rng: random.Random) -> Board:
    blue = {cell for cell in product(range(size), repeat=2) if rng.random() < 0.75}

    def sees(r: int, c: int) -> int:
        def run(y: int, x: int) -> int:
            return next(k for k in range(size + 1) if (r + k * y, c + k * x) not in blue) - 1

        return sum(run(*step) for step in STEPS) if (r, c) in blue else 0

    return [[str(sees(r, c) or "#") for c in range(size)] for r in range(size)]
