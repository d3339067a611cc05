"""Time and memory as files grow, and at the limits."""

import random
import resource
from itertools import cycle, islice

from boards import recorded, write
from measure import SCRATCH, at_most, mebibytes, ms, output, pack, row, scratch, seconds, table


def room(side: int) -> str:
    """Singles and doubles at random, on every other row."""
    rng = random.Random(side)

    def line(has_chests: bool) -> str:
        pieces = ["C.", "CC.", ".", "#"] if has_chests else [".", ".", "#"]
        return "".join(rng.choices(pieces, k=side))[:side] + "\n"

    return "".join(line(number % 2 == 0) for number in range(side))


def model(side: int) -> str:
    """Half solid at random, which leaves the most faces to draw."""
    rng = random.Random(side)

    def layer() -> str:
        return ",\n  ".join(f"[{','.join(rng.choices('01', k=side))}]" for _ in range(side))

    return "[\n" + ",\n".join(f" [{layer()}]" for _ in range(side)) + "\n]\n"


def run() -> None:
    table("`solve`", "Cells", "Time", "A cell, past start-up", "Peak memory", "Target")
    start_up = seconds("solve", scratch("tiny.chest", "."), runs=51)

    def solve(name: str, path: str, cells: int, limit: tuple[float, int] | None = None) -> None:
        duration, peak = seconds("solve", path, runs=11), mebibytes("solve", path)
        target = limit and at_most(
            f"{ms(limit[0])}, {limit[1]} MiB", duration < limit[0] and peak < limit[1]
        )
        each = f"{(duration - start_up) / cells * 1e9:.0f} ns"
        row(name, f"{cells:,}", ms(duration), each, f"{peak:.0f} MiB", target or "")

    for side in (200, 632, 2000):
        solve(
            f"Room, side {side}",
            scratch("a.chest", room(side)),
            side**2,
            (0.1, 100) if side == 2000 else None,
        )
    for side in (12, 26, 56, 126):
        path = scratch("a.vox", model(side))
        solve(f"Model, side {side}", path, side**3, (0.25, 200) if side == 126 else None)
    binary = str(SCRATCH / "binary.vox")
    output("convert", path, binary, "--to", "magicavoxel")
    solve("The same in binary", binary, 126**3, (0.1, 200))

    for count in (1_000, 10_000, 100_000):
        boards = scratch("a.ohno", pack(islice(cycle(map(write, recorded(9, "minimal"))), count)))
        solve(f"{count:,} boards of 9×9", boards, 81 * count)

    # The commands inherit the cap.
    uncapped = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, uncapped[1]))
    table("`check`, under a 2 GB cap", "Time", "Peak memory", "Target")
    for name, extension, text in (
        ("A file of 100 MiB", "ohno", "." * (100 << 20)),
        ("A million open brackets", "vox", "[" * 1_000_000),
        ("A million unknown cells", "chest", ("!" * 1000 + "\n") * 1000),
        ("A million chests in one cluster", "chest", ("C" * 1000 + "\n") * 1000),
        (
            "A million voxels that are not 0 or 1",
            "vox",
            model(100).replace("0", "2").replace("1", "3"),
        ),
        ("16 million blank lines", "chest", "C\n" + "\n" * 16_000_000 + "!\n"),
    ):
        path = scratch(f"limit.{extension}", text)
        duration, peak = seconds("check", path, runs=3, status=1), mebibytes("check", path)
        row(name, ms(duration), f"{peak:.0f} MiB", at_most("1 s", duration < 1))
    resource.setrlimit(resource.RLIMIT_AS, uncapped)
