"""Where a setter waits on a 30×30 board: the verdict after an edit, and a typo's answer."""

import random
import time
from itertools import count
from statistics import median

from boards import changed, clues, mistyped, parse, recorded, write
from lsp import Server
from measure import BINARY, at_most, judged, ms, output, pack, row, scratch, seconds, table
from sat import Board

SEED = 2027
EDITS_OF_A_KIND = 6
NUMBERS = count()


def run() -> None:
    rng = random.Random(SEED)
    verdicts(rng)
    typos(rng)


def verdicts(rng: random.Random) -> None:
    boards = recorded(30, "minimal")
    table("Edit to a minimal 30×30 board", "To its verdict", "Afresh", "Ratio", "Target")
    totals = [0.0, 0.0]
    with Server([BINARY, "--stdio"]) as server:
        for kind in ("a colour added", "a given blanked", "a number changed"):
            edits = [(it, edited(it, kind, rng)) for it in boards for _ in range(EDITS_OF_A_KIND)]
            after = sum(wait(server, before, board) for before, board in edits)
            afresh = sum(wait(server, None, board) for _, board in edits)
            row(kind, ms(after), ms(afresh), f"{after / afresh:.2f}", "")
            totals = [totals[0] + after, totals[1] + afresh]
    ratio = totals[0] / totals[1]
    row("all", *map(ms, totals), f"{ratio:.2f}", at_most("0.33", ratio <= 1 / 3))


def edited(board: Board, kind: str, rng: random.Random) -> Board:
    if kind == "a number changed":
        return mistyped(board, rng)
    if kind == "a given blanked":
        return changed(board, *rng.choice(clues(board)), ".")
    free = [(r, c) for r, cells in enumerate(board) for c, it in enumerate(cells) if it == "."]
    return changed(board, *rng.choice(free), rng.choice("O#"))


def wait(server: Server, before: Board | None, board: Board) -> float:
    """The seconds until the status has the verdict."""
    uri = f"file:///{next(NUMBERS)}.ohno"
    document = {"textDocument": {"uri": uri}}

    def await_verdict() -> None:
        while "searching" in server.request("textDocument/documentSymbol", document)[0]["detail"]:
            time.sleep(0.001)

    if before:
        server.open(uri, "ohno", write(before))
        await_verdict()
    start = time.perf_counter()
    if before:
        server.replace(uri, write(board))
    else:
        server.open(uri, "ohno", write(board))
    await_verdict()
    spent = time.perf_counter() - start
    server.notify("textDocument/didClose", document)
    return spent


def typos(rng: random.Random) -> None:
    table("A typo on a 30×30 board", "Boards", "`check`, median", "Slowest", "Mended by one given")
    args = ("generate", "--size=30", "--difficulty=hard", f"--seed={SEED}", "--count=20")
    generated = [parse(text) for text in output(*args).split("===\n")]
    for name, sound in (("generated", generated * 3), ("minimal", recorded(30, "minimal") * 4)):
        boards = [write(mistyped(board, rng)) for board in sound]
        counts = output("count", "--limit=1", scratch("typos.ohno", pack(boards))).split()
        times, mended = [], 0
        for text in (text for text, found in zip(boards, counts, strict=True) if found == "0"):
            path = scratch("typo.ohno", text)
            times.append(seconds("check", path, runs=1, status=1))
            after = output("apply", "make-solvable", path)
            mended += after.count(".") == text.count(".") + 1
        share = judged(str(mended), mended == len(times))
        row(name, len(times), ms(median(times)), ms(max(times)), share)
