"""Solving, analysing, hinting, generating and filling: one whole command a puzzle."""

from pathlib import Path
from statistics import median

from boards import recorded, write
from measure import at_most, cases, ms, output, pack, row, scratch, seconds, succeeds, table


def run() -> None:
    def each(boards: list[list[list[str]]], *args: str) -> list[float]:
        return [seconds(*args, scratch("one.ohno", write(board)), runs=3) for board in boards]

    def report(name: str, duration: float, limit: float) -> None:
        row(name, ms(duration), at_most(ms(limit), duration < limit))

    table("Command", "Time", "Target")
    row("`--version`: start-up alone", ms(seconds("--version", runs=51)), "")
    minimal = recorded(9, "minimal")
    row("`solve`, minimal 9×9, median", ms(median(each(minimal, "solve"))), "")
    all_minimal = scratch("minimal.ohno", pack(map(write, minimal * 50)))
    in_pack = seconds("solve", all_minimal, one_core=True) / (50 * len(minimal))
    report("The same in a pack, each", in_pack, 0.001)
    report("`count --limit 2`, slowest 20×20", max(each(recorded(20), "count", "--limit=2")), 1)
    report("`info`, any 9×9, median", median(each(recorded(9), "info")), 0.005)
    report("`hint`, minimal 9×9, median", median(each(minimal, "hint")), 0.005)
    for difficulty, limit in (("easy", 0.01), ("medium", 0.01), ("hard", 0.2), ("expert", 0.2)):
        args = ("generate", "--size=9", f"--difficulty={difficulty}")
        times = [seconds(*args, f"--seed={seed}", runs=1) for seed in range(51)]
        report(f"`generate`, {difficulty} 9×9, median", median(times), limit)
    diamond = Path(__file__).parent.parent / "examples/diamond.txt"
    placements = {"symmetric": "--symmetry=rotate", "on a pattern": f"--pattern={diamond}"}
    for name, placement in placements.items():
        for difficulty in ("easy", "medium", "hard", "expert"):
            args = ("generate", placement, f"--difficulty={difficulty}")
            seeds = [f"--seed={seed}" for seed in range(21)]
            found = [seed for seed in seeds if succeeds(*args, seed)]
            times = [seconds(*args, seed, runs=1) for seed in found]
            share = "" if found == seeds else f" of the {len(found)} in {len(seeds)} that are found"
            report(f"`generate`, {difficulty} 9×9, {name}, median{share}", median(times), 1)

    rooms = cases("chest")
    paths = [scratch(f"{room['name']}.chest", room["text"]) for room in rooms]
    assert [output("fill", path).count("C") for path in paths] == [room["most"] for room in rooms]
    fills = [seconds("fill", path, runs=3, one_core=True) for path in paths]
    cpsat = sum(room["cpsat_s"] for room in rooms)
    report("`fill`, slowest case", max(fills), 2)
    report(
        f"`fill`, all cases: {cpsat / sum(fills):.0f}× CP-SAT's recorded time",
        sum(fills),
        cpsat / 5,
    )

    many = scratch("many.ohno", pack(write(board) for board in recorded(15) * 20))
    one, every = (seconds("count", "--limit=2", many, one_core=core) for core in (True, False))
    row(f"`count`, a pack on all cores: {one / every:.1f}× one core", ms(every), "")
