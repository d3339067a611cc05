"""Timing the command line, and printing what was measured."""

import atexit
import json
import os
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

FIXTURES = Path(__file__).resolve().parent.parent / "test-fixtures"
SCRATCH = Path(tempfile.mkdtemp(prefix="puzzle-bench-"))
atexit.register(shutil.rmtree, SCRATCH)
BINARY = shutil.which("puzzle-lsp") or "puzzle-lsp"


def cases(language: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (FIXTURES / f"cases/{language}.jsonl").open()]


def scratch(name: str, text: str) -> str:
    path = SCRATCH / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return str(path)


def pack(texts: Iterable[str]) -> str:
    return "===\n".join(texts)


def output(*args: str) -> str:
    return subprocess.run([BINARY, *args], capture_output=True, text=True, check=True).stdout


def succeeds(*args: str) -> bool:
    return subprocess.run([BINARY, *args], capture_output=True).returncode == 0


def seconds(*args: str, runs: int = 5, one_core: bool = False, status: int = 0) -> float:
    """The median wall time of a whole command, start-up included."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)} if one_core else cores)
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        _, ended = os.waitpid(os.posix_spawn(BINARY, [BINARY, *args], {}, file_actions=quiet), 0)
        times.append(time.perf_counter() - start)
        assert os.waitstatus_to_exitcode(ended) == status, args
    os.sched_setaffinity(0, cores)
    return statistics.median(times)


def cpu_seconds(*args: str) -> float:
    """The CPU time of one whole command, on one core."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds(*args, runs=1, one_core=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def mebibytes(*args: str) -> float:
    """A command's peak memory. GNU time forks it, so that none of Python's is counted."""
    report = SCRATCH / "memory"
    subprocess.run(["time", "-qf%M", f"-o{report}", BINARY, *args], capture_output=True)
    return int(report.read_text()) / 1024


def ms(duration: float) -> str:
    value = duration * 1000
    return f"{value:,.0f} ms" if value >= 100 else f"{value:.3g} ms"


def table(*columns: str) -> None:
    print()
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def judged(target: str, is_met: bool) -> str:
    return target if is_met else f"**missed:** {target}"


def at_most(limit: str, is_met: bool) -> str:
    return judged(f"at most {limit}", is_met)


def at_least(limit: str, is_met: bool) -> str:
    return judged(f"at least {limit}", is_met)
