"""Filling wide halls, against CP-SAT on one thread."""

import random
import re
import subprocess
from itertools import product

from ortools.sat.python import cp_model

from measure import BINARY, at_least, cpu_seconds, judged, ms, row, scratch, table

SEED = 2028
HALLS = 40
PEER_SECONDS = 10

Room = list[list[str]]


def run() -> None:
    rng = random.Random(SEED)
    ours = theirs = 0.0
    proved = peer_proved = short = 0
    for _ in range(HALLS):
        room = hall(rng)
        path = scratch("hall.chest", "".join("".join(cells) + "\n" for cells in room))
        filled = subprocess.run([BINARY, "fill", path], capture_output=True, text=True, check=True)
        chests, is_optimal = filled.stdout.count("C"), bool(re.search(": optimal", filled.stderr))
        found, bound, spent = cp_sat(room)
        assert chests <= bound and (found <= chests or not is_optimal)
        ours, theirs = ours + cpu_seconds("fill", path), theirs + spent
        proved, peer_proved = proved + is_optimal, peer_proved + (found == bound)
        short += chests < found
    table(f"{HALLS} fresh halls", "`fill`", f"CP-SAT, {PEER_SECONDS} s each", "Target")
    row("Proved", proved, peer_proved, at_least("nine in ten", proved >= 0.9 * HALLS))
    row("Short of the other's count", short, "", judged("none", short == 0))
    row("Time", ms(ours), ms(theirs), at_least("5× as fast", 5 * ours <= theirs))


def neighbors(room: Room, r: int, c: int) -> list[tuple[int, int]]:
    near = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
    return [(y, x) for y, x in near if 0 <= y < len(room) and 0 <= x < len(room[0])]


def hall(rng: random.Random) -> Room:
    """28 to 50 a side, with scattered walls and chests."""
    width, height = rng.randint(28, 50), rng.randint(28, 50)
    walls, chests = rng.choice([0, 0, 0.05, 0.1, 0.2]), rng.choice([0.02, 0.02, 0.08, 0.08, 0.3])
    room = [["."] * width for _ in range(height)]

    def touched(r: int, c: int) -> list[tuple[int, int]]:
        return [(y, x) for y, x in neighbors(room, r, c) if room[y][x] == "C"]

    for r, c in product(range(height), range(width)):
        if rng.random() < walls:
            room[r][c] = "#"
        elif rng.random() < chests and sum(1 + len(touched(*it)) for it in touched(r, c)) <= 1:
            room[r][c] = "C"
    return room


def cp_sat(room: Room) -> tuple[int, int, float]:
    """Its count, bound and seconds. It is told that a 2×2 block holds two chests at most."""
    model = cp_model.CpModel()
    places = list(product(range(len(room)), range(len(room[0]))))
    chest = {at: model.new_bool_var("") for at in places}
    for r, c in places:
        if room[r][c] != ".":
            model.add(chest[r, c] == int(room[r][c] == "C"))
        near = [chest[it] for it in neighbors(room, r, c)]
        model.add(sum(near) + (len(near) - 1) * chest[r, c] <= len(near))
        if (r + 1, c + 1) in chest:
            model.add(sum(chest[r + y, c + x] for y, x in product((0, 1), repeat=2)) <= 2)
    model.maximize(sum(chest.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = PEER_SECONDS
    solver.solve(model)
    return round(solver.objective_value), int(solver.best_objective_bound + 1e-6), solver.wall_time
