"""The peers for 0h n0: MiniSat 2.2 and Glucose 4, on the tightest encoding that we know.

On it, CaDiCaL and Kissat are slower than both at every size.
"""

import time
from itertools import count, product, zip_longest
from typing import NamedTuple

from pysat.solvers import Solver

Board = list[list[str]]
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))
PEERS = {"MiniSat": "minisat22", "Glucose": "glucose4"}


class Line(NamedTuple):
    """What a clue sees along its row or column."""

    total: list[int]
    # To the right or down: the cells, and whether the clue sees each.
    ahead: list[int]
    seen: list[int]


def verdict(peer: str, cnf: "Cnf") -> tuple[str, float]:
    """The verdict as `count --limit 2` prints it, and the CPU seconds of solving alone."""
    if [] in cnf.clauses:
        return "0", 0.0
    with Solver(name=PEERS[peer], bootstrap_with=cnf.clauses) as solver:
        start = time.process_time()
        is_solvable = solver.solve()
        spent = time.process_time() - start
        if not is_solvable:
            return "0", spent
        solver.add_clause([-literal for literal in solver.get_model()[: cnf.cells]])
        start = time.process_time()
        return "2+" if solver.solve() else "1", spent + time.process_time() - start


class Cnf:
    """Variable r * width + c + 1 is "this cell is blue". What a clue sees is counted in unary."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.lines: list[dict[int, Line]] = [{}, {}]
        self.height, self.width = len(board), len(board[0])
        self.cells = self.height * self.width
        self.fresh = count(self.cells + 1)
        self.clauses: list[list[int]] = []
        for r, c in product(range(self.height), range(self.width)):
            rays = [self.ray(r, c, step) for step in STEPS]
            blue, given = r * self.width + c + 1, board[r][c]
            self.clauses.append([-blue] + [ray[0] for ray in rays if ray])
            if given != ".":
                self.clauses.append([-blue if given == "#" else blue])
            if given.isdigit():
                self.number(blue, int(given), rays)
        for lines in self.lines:
            for line in lines.values():
                self.share(line, lines)

    def share(self, line: Line, lines: dict[int, Line]) -> None:
        """Two clues that see each other see equally far along that line."""
        for cell, seen in zip(line.ahead, line.seen, strict=False):
            if cell in lines:
                for x, y in zip_longest(line.total, lines[cell].total):
                    both = [[-seen, -x, y], [-seen, x, -y]] if x and y else [[-seen, -(x or y)]]
                    self.clauses += both
                return

    def ray(self, r: int, c: int, step: tuple[int, int]) -> list[int]:
        cells = []
        while 0 <= (r := r + step[0]) < self.height and 0 <= (c := c + step[1]) < self.width:
            cells.append(r * self.width + c + 1)
            if self.board[r][c] == "#":
                break
        return cells

    def number(self, clue: int, n: int, rays: list[list[int]]) -> None:
        up, down, left, right = (self.run(ray[: n + 1]) for ray in rays)
        a, b = self.add(up, down, n + 1), self.add(left, right, n + 1)
        self.lines[0][clue], self.lines[1][clue] = Line(a, rays[1], down), Line(b, rays[3], right)
        for i in range(n + 2):
            if i <= len(a) and n + 1 - i <= len(b):
                self.clauses.append(negated(a, i) + negated(b, n + 1 - i))
            if i < n:
                self.clauses.append(a[i : i + 1] + b[n - 1 - i : n - i])

    def run(self, cells: list[int]) -> list[int]:
        """The unary length of the blue run at the start of `cells`."""
        out = cells[:1]
        for cell in cells[1:]:
            both = next(self.fresh)
            self.clauses += [[-both, out[-1]], [-both, cell], [both, -out[-1], -cell]]
            out.append(both)
        return out

    def add(self, a: list[int], b: list[int], cap: int) -> list[int]:
        """The unary sum of two unary numbers, cut at `cap`."""
        if not a or not b:
            return a or b
        out = [next(self.fresh) for _ in range(min(len(a) + len(b), cap))]
        for i, j in product(range(len(a) + 1), range(len(b) + 1)):
            if 0 < i + j <= len(out):
                self.clauses.append(negated(a, i) + negated(b, j) + [out[i + j - 1]])
            if i + j < len(out):
                self.clauses.append(a[i : i + 1] + b[j : j + 1] + [-out[i + j]])
        return out


def negated(unary: list[int], at_least: int) -> list[int]:
    return [-unary[at_least - 1]] if at_least else []
