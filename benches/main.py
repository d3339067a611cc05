"""Runs the groups of benchmarks that are named, or all, and prints Markdown tables."""

import sys

import drawings
import edits
import growth
import halls
import keystrokes
import verdicts
import waits
import workbench

GROUPS = {
    "verdicts": verdicts.run,
    "edits": edits.run,
    "waits": waits.run,
    "halls": halls.run,
    "workbench": workbench.run,
    "drawings": drawings.run,
    "keystrokes": keystrokes.run,
    "growth": growth.run,
}

if __name__ == "__main__":
    names = sys.argv[1:] or list(GROUPS)
    if not set(names) <= set(GROUPS):
        sys.exit(f"the groups are {', '.join(GROUPS)}")
    for name in names:
        GROUPS[name]()
