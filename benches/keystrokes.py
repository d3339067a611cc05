"""The server's latency and memory, beside `ruff server` under the same client."""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median, quantiles

from boards import recorded, symmetries, write
from growth import model
from lsp import Server
from measure import BINARY, SCRATCH, at_most, judged, ms, output, pack, row, scratch, table

OURS, RUFF = [BINARY, "--stdio"], ["ruff", "server"]
PYTHON = "".join(f"value_{line} = {line}\n" for line in range(9)) + "import os\n"
# Even the fastest typist leaves this long between keys.
PAUSE = 0.003


def run() -> None:
    beside_ruff()
    table("Server", "Measured", "Target")
    hover_during_search()
    solve_among_slow_boards()
    for count in (1_000, 10_000):
        edit_in_pack(
            "sound boards", output("generate", "--seed=1", "--difficulty=easy", f"--count={count}")
        )
    repeated = ([each for one in recorded(9) for each in symmetries(one)] * 2)[:1000]
    edit_in_pack("boards that each have a problem", pack(map(write, repeated)))
    edit_in_model()
    scan()
    scan_markdown()
    soak()


def timed(action: Callable[[], object]) -> float:
    time.sleep(PAUSE)
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def keystroke(server: Server, uri: str, line: int, column: int, character: str) -> object:
    server.type(uri, line, column, character)
    return server.diagnostics()


def beside_ruff() -> None:
    root = SCRATCH / "empty"
    root.mkdir()
    python = (root / "a.py").as_uri()
    ours_times, ruff_times = [], []
    with Server(OURS, root) as ours, Server(RUFF, root) as ruff:
        ruff.open(python, "python", PYTHON)
        for number, board in enumerate(recorded(9, "minimal")):
            uri = (root / f"{number}.ohno").as_uri()
            ours.open(uri, "ohno", write(board))
            clues = [(r, c) for r in range(9) for c in range(9) if board[r][c].isdigit()]
            # Blanking a clue leaves several solutions, so the verdict shows in the diagnostics.
            for r, c in clues:
                for character in (".", board[r][c]):
                    ours_times.append(timed(partial(keystroke, ours, uri, r, c, character)))
                    ruff_times.append(timed(partial(keystroke, ruff, python, 7, 10, str(c))))
            ours.type(uri, *clues[0], ".")
            assert [found["code"] for found in ours.diagnostics()] == ["ohno-ambiguous"]
            ours.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
        memory = ours.mebibytes(), ruff.mebibytes()

    def start_up(command: list[str]) -> float:
        with Server(command, root) as server:
            return server.start_up

    def compare(
        name: str, ours: float, ruff: float, show: Callable[[float], str], most: int
    ) -> None:
        row(
            name,
            show(ours),
            show(ruff),
            f"{ours / ruff:.2f}×",
            at_most(f"{most}×", ours <= most * ruff),
        )

    table("Server", "puzzle-lsp", "Ruff", "Ratio", "Target")
    compare("Keystroke to diagnostics, median", median(ours_times), median(ruff_times), ms, 2)
    starts = [(start_up(OURS), start_up(RUFF)) for _ in range(31)]
    compare("Start-up, median", median(a for a, _ in starts), median(b for _, b in starts), ms, 2)
    compare("Idle memory", *memory, lambda size: f"{size:.1f} MiB", 1)


def report(name: str, duration: float, limit: float) -> None:
    row(name, ms(duration), at_most(ms(limit), duration < limit))


def hover_during_search() -> None:
    times = []
    with Server(OURS) as server:
        for number, board in enumerate(recorded(30, "minimal")):
            document = {"uri": f"file:///{number}.ohno"}
            server.open(document["uri"], "ohno", write(board))
            params = {"textDocument": document, "position": {"line": 3, "character": 4}}
            times += [
                timed(partial(server.request, "textDocument/hover", params)) for _ in range(150)
            ]
            server.notify("textDocument/didClose", {"textDocument": document})
    report("Hover while a 30×30 search runs, p99", quantiles(times, n=100)[98], 0.010)


def solve_among_slow_boards() -> None:
    slow = (" # " * 30 + "\n").join(map(write, (recorded(30, "minimal") * 8)[:8]))
    times = []
    with Server(OURS) as server:
        for number in range(36):
            server.open(f"file:///slow-{number}.ohno", "ohno", slow)
        for number, board in enumerate(recorded(9, "minimal")):
            uri = f"file:///{number}.ohno"
            server.open(uri, "ohno", write(board))
            solve = {"command": "puzzleLsp.run", "arguments": [{"uri": uri, "action": "solve"}]}
            preview = {"textDocument": {"uri": uri}}
            times.append(timed(partial(server.request, "puzzleLsp/preview", preview)))
            times.append(timed(partial(server.request, "workspace/executeCommand", solve)))
    report("Preview or Solve with 36 slow boards open, slowest", max(times), 0.100)


def edit_in_pack(name: str, text: str) -> None:
    count = text.count("===") + 1
    with Server(OURS) as server:
        server.open("file:///a.ohno", "ohno", text)
        time.sleep(count / 500)
        server.request("textDocument/foldingRange", {"textDocument": {"uri": "file:///a.ohno"}})
        times = []
        for board in range(0, count, count // 50):
            row_text = text.split("\n")[10 * board + 4]
            for cell in ("#", row_text[4]):
                times.append(
                    timed(partial(keystroke, server, "file:///a.ohno", 10 * board + 4, 4, cell))
                )
                time.sleep(10 * PAUSE)
    report(f"An edit in a pack of {count:,} {name}, median", median(times), 0.005)


def edit_in_model() -> None:
    whole = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}
    with Server(OURS) as server:
        server.open("file:///a.vox", "vox", model(12))

        def hints(line: int, voxel: str) -> None:
            server.type("file:///a.vox", line, 3, voxel)
            params = {"textDocument": {"uri": "file:///a.vox"}, "range": whole}
            assert len(server.request("textDocument/inlayHint", params)) > 50

        times = [timed(partial(hints, line, voxel)) for line in range(1, 145) for voxel in "01"]
    report("A key in a 12×12×12 model to new hints, median", median(times), 0.002)


def scan() -> None:
    boards = recorded(9)
    for number in range(10_000):
        kinds = [("ohno", write(boards[number % 90])), ("chest", "CC.\n.C.\n"), ("vox", model(3))]
        extension, text = kinds[number % 3]
        scratch(f"tree/{number // 100}/{number}.{extension}", text)
    report_scan("10,000 puzzle files", "tree")


def scan_markdown() -> None:
    post = "# A post\n\n" + "Some words about `code`, and more words.\n" * 100 + "```sh\nls\n```\n"
    for number in range(10_000):
        scratch(f"posts/{number // 100}/{number}.md", post)
    report_scan("10,000 Markdown files with no puzzle", "posts")


def report_scan(name: str, folder: str) -> None:
    start = time.perf_counter()
    with Server(OURS, SCRATCH / folder) as server:
        server.until(
            lambda message: message.get("params", {}).get("value", {}).get("kind") == "end"
        )
        report(f"Scanning {name}", time.perf_counter() - start, 2)
        peak = server.mebibytes("VmHWM")
        row("Peak memory of that scan", f"{peak:.1f} MiB", at_most("60 MiB", peak < 60))


def soak() -> None:
    rng, board, sizes = random.Random(1), recorded(9, "minimal")[0], []
    with Server(OURS) as server:
        server.open("file:///a.ohno", "ohno", write(board))
        for edit in range(50_000):
            r, c = rng.randrange(9), rng.randrange(9)
            for character in (rng.choice(".#O357!"), board[r][c]):
                keystroke(server, "file:///a.ohno", r, c, character)
            if (edit + 1) % 12_500 == 0:
                sizes.append(server.mebibytes())
    # The pool of search threads fills during the first half.
    shown = ", ".join(f"{size:.1f}" for size in sizes) + " MiB"
    row("Memory after each 25,000 edits", shown, judged("flat", sizes[3] < sizes[1] + 1.5))
