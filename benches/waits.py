"""The work around one minimal 30×30 board's verdict, beside MiniSat's verdict alone."""

import random
import time
from statistics import median

from boards import mistyped, recorded, write
from lsp import Server
from measure import BINARY, at_most, ms, output, row, scratch, seconds, table
from sat import Board, Cnf, verdict

SEED = 2027
TYPOS_A_BOARD = 6


def run() -> None:
    rng = random.Random(SEED)
    sound = recorded(30, "minimal")
    edits = [(board, mistyped(board, rng)) for board in sound * TYPOS_A_BOARD]
    edits = [(before, after) for before, after in edits if is_unsolvable(after)]
    table("Wait", "Wall time, median", "MiniSat", "Ratio", "Target")
    compare("`check`, with a typo", [after for _, after in edits], "check", 1, 10)
    compare("`info`", sound, "info", 0, 2)
    with Server([BINARY, "--stdio"]) as server:
        wait = median(blame(server, number, *edit) for number, edit in enumerate(edits))
    row("An editor, from the verdict to the given", ms(wait), "", "", at_most("100 ms", wait < 0.1))


def is_unsolvable(board: Board) -> bool:
    """Without breaking a rule in plain sight."""
    path = scratch("typo.ohno", write(board))
    return output("count", "--limit=1", path) == "0\n" and [] not in Cnf(board).clauses


def compare(name: str, boards: list[Board], command: str, status: int, limit: int) -> None:
    paths = (scratch("one.ohno", write(board)) for board in boards)
    ours = median(seconds(command, path, runs=3, status=status) for path in paths)
    theirs = median(verdict("MiniSat", Cnf(board))[1] for board in boards)
    ratio = ours / theirs
    row(name, ms(ours), ms(theirs), f"{ratio:.1f}×", at_most(f"{limit}×", ratio <= limit))


def blame(server: Server, number: int, before: Board, after: Board) -> float:
    uri = f"file:///{number}.ohno"
    document = {"textDocument": {"uri": uri}}
    server.open(uri, "ohno", write(before))
    while "searching" in server.request("textDocument/documentSymbol", document)[0]["detail"]:
        time.sleep(0.001)
    server.replace(uri, write(after))
    while not (found := server.diagnostics()):
        pass
    start = time.perf_counter()
    while found[0]["message"] == "This board has no solution":
        found = server.diagnostics()
    spent = time.perf_counter() - start
    server.notify("textDocument/didClose", document)
    return spent
