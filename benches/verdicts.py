"""0h n0 against SAT solvers: our whole command's CPU time, against their solving alone."""

import random
from typing import NamedTuple

from boards import fresh, recorded, symmetries, write
from measure import at_least, at_most, cpu_seconds, ms, output, pack, row, scratch, table
from sat import PEERS, Board, Cnf, verdict

SEED = 2026
ROUNDS = 3


class Race(NamedTuple):
    ratio: float
    peers: dict[str, float]
    ours: float


def run() -> None:
    rng = random.Random(SEED)
    sets = {"9×9, all symmetries": [each for one in recorded(9) for each in symmetries(one)]}
    sets |= {f"{size}×{size}": recorded(size) for size in (15, 20, 30, 50, 100)}
    for size, count in ((9, 300), (15, 20), (20, 8), (30, 4)):
        sets[f"{size}×{size}, fresh"] = fresh(size, count, rng)

    table("Boards", "Count", *PEERS, "`count --limit 2`", "Faster than the faster by", "Target")
    minisat = {}
    for name, boards in sets.items():
        ratio, peers, ours = race(boards)
        minisat[name] = peers["MiniSat"]
        times = map(ms, [*peers.values(), ours])
        target = at_least("5×", ratio >= 5) if len(boards[0]) <= 30 else ""
        row(name, len(boards), *times, f"{ratio:.1f}×", target)

    table("Boards", "`info`", "Over MiniSat's verdict", "Target")
    for name, boards in sets.items():
        if len(boards[0]) in (20, 30):
            ours = cpu_seconds("info", scratch("pack.ohno", pack(map(write, boards))))
            ratio = ours / minisat[name]
            row(name, ms(ours), f"{ratio:.1f}×", at_most("3×", ratio <= 3))


def race(boards: list[Board]) -> Race:
    path = scratch("pack.ohno", pack(map(write, boards)))
    counted = output("count", path, "--limit", "2").split()
    formulas = [Cnf(board) for board in boards]

    def one_round() -> Race:
        peers = {}
        for peer in PEERS:
            answers, times = zip(*(verdict(peer, cnf) for cnf in formulas), strict=True)
            assert counted == list(answers), peer
            peers[peer] = sum(times)
        ours = cpu_seconds("count", path, "--limit", "2")
        return Race(min(peers.values()) / ours, peers, ours)

    # A shared machine changes speed, so they take turns, and the median round counts.
    return sorted((one_round() for _ in range(ROUNDS)), key=lambda it: it.ratio)[ROUNDS // 2]
