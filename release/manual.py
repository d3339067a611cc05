"""Makes a man page of a program's help, so that the two cannot differ."""

import re
import subprocess
from pathlib import Path

HEADING = re.compile(r"([A-Z][\w ]*):")
# An argument, option or command, and the start of what it does.
ENTRY = re.compile(r"(?: {2}| {6}(?=--))(\S.*?)(?: {2,}(.*))?")


def escaped(text: str) -> str:
    return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")


def help_of(program: Path, *command: str) -> str:
    return subprocess.check_output([program, *command, "--help"], encoding="utf-8")


def roff(help_text: str) -> list[str]:
    lines = []
    is_in_entry = False
    for line in help_text.splitlines():
        if heading := HEADING.fullmatch(line):
            lines += [".PP", f".I {heading[1]}"]
        elif entry := ENTRY.fullmatch(line):
            is_in_entry = True
            lines += [".TP", rf"\fB{escaped(entry[1])}\fR", escaped(entry[2] or "")]
        elif line.strip():
            if is_in_entry and not line.startswith(" "):
                is_in_entry = False
                lines.append(".PP")
            lines.append(escaped(line.strip()))
        else:
            lines.append(".br" if is_in_entry else ".PP")
    return lines


def man_page(program: Path, version: str) -> str:
    overview = help_of(program)
    listing = overview.split("Commands:\n")[1].split("\n\n")[0]
    lines = [
        f'.TH PUZZLE\\-LSP 1 "" "puzzle\\-lsp {version}"',
        ".SH NAME",
        r"puzzle\-lsp \- check, solve and draw text puzzles",
        ".SH DESCRIPTION",
        *roff(overview),
        ".SH COMMANDS",
    ]
    for command in re.findall(r"^  (?!help\b)(\S+)", listing, re.MULTILINE):
        lines += [f".SS {command}", *roff(help_of(program, command))]
    return "\n".join(lines) + "\n"
