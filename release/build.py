#!/usr/bin/env python3
"""Builds a release into dist/. It needs Rust, Node.js 20 and Python 3.11.

It builds a server for this machine, and for the system's other processor if Rust has that
target. It installs maturin and Zig in target/, and Zig links for an old glibc.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import venv
import zipfile
from pathlib import Path

from manual import man_page

HERE = Path(__file__).resolve().parent
CLONE = HERE.parent
DIST = CLONE / "dist"
VERSION = tomllib.loads((CLONE / "Cargo.toml").read_text("utf-8"))["package"]["version"]

# What each system can link.
TARGETS = {
    "linux": ["x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu"],
    "darwin": ["aarch64-apple-darwin", "x86_64-apple-darwin"],
    "win32": ["x86_64-pc-windows-msvc"],
}
COMPLETIONS = {
    "bash": "puzzle-lsp.bash",
    "elvish": "puzzle-lsp.elv",
    "fish": "puzzle-lsp.fish",
    "powershell": "_puzzle-lsp.ps1",
    "zsh": "_puzzle-lsp",
}
WASM = "wasm32-unknown-unknown"


def run(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, check=True, cwd=HERE, env=os.environ | variables)


def output(*command: str | Path) -> bytes:
    return subprocess.check_output(command, cwd=HERE)


def is_installed(target: str) -> bool:
    folder = output("rustc", "--print", "target-libdir", "--target", target)
    return Path(folder.decode().strip()).is_dir()


def install_tools() -> Path:
    """Returns the folder of maturin and uv."""
    home = Path(os.environ.get("CARGO_TARGET_DIR", CLONE / "target")).resolve() / "release-venv"
    programs = home / ("Scripts" if sys.platform == "win32" else "bin")
    if not programs.is_dir():
        venv.create(home, with_pip=True, symlinks=sys.platform != "win32")
    run(programs / "python", "-m", "pip", "install", "--quiet", "-r", "requirements.txt")
    return programs


def build_wheel(target: str, tools: Path, folder: Path) -> Path:
    """Builds the wheel, copies its binary and licences to a folder, and returns that binary."""
    folder.mkdir()
    shutil.copy(CLONE / "LICENSE", HERE)
    notices = output("node", CLONE / "editors/module/crateNotices.mjs", target)
    (HERE / "NOTICES.txt").write_bytes(notices)
    for name in ["LICENSE", "NOTICES.txt"]:
        shutil.copy(HERE / name, folder)

    # Zig links against glibc 2.17, whichever this machine has.
    portable = ["--zig", "--compatibility", "manylinux2014"] if "linux" in target else []
    arguments = ["build", "--release", "--target", target, "--out", str(folder), *portable]
    run(tools / "maturin", *arguments, PATH=f"{tools}{os.pathsep}{os.environ['PATH']}")

    [wheel] = folder.glob("*.whl")
    binary = folder / ("puzzle-lsp.exe" if "windows" in target else "puzzle-lsp")
    with zipfile.ZipFile(shutil.move(wheel, DIST)) as contents:
        [entry] = [name for name in contents.namelist() if name.endswith(f"/{binary.name}")]
        binary.write_bytes(contents.read(entry))
    binary.chmod(0o755)
    return binary


def add_extras(folder: Path, server: Path) -> None:
    """`server` is one that runs on this machine."""
    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(output(server, "completions", shell))
    (folder / "puzzle-lsp.1").write_bytes(man_page(server, VERSION).encode())
    for editor in ["emacs", "helix", "neovim"]:
        shutil.copytree(CLONE / "editors" / editor, folder / "editors" / editor)
    # The Neovim plugin has no Cargo.toml here to read it from.
    (folder / "VERSION").write_bytes(f"{VERSION}\n".encode())


def without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry


def write_archive(folder: Path) -> None:
    if sys.platform == "win32":
        shutil.make_archive(str(DIST / folder.name), "zip", folder.parent, folder.name)
    else:
        with tarfile.open(DIST / f"{folder.name}.tar.gz", "w:gz") as archive:
            archive.add(folder, folder.name, filter=without_owner)


def build_extension_and_playground(server: Path) -> None:
    editors = CLONE / "editors"
    run("bash", editors / "web/build")
    shutil.copy(editors / "web/dist/playground.html", DIST)
    prebuilt = {"PUZZLE_LSP_BIN": str(server), "PUZZLE_LSP_MODULE": str(editors / "module/dist")}
    run("node", editors / "vscode/scripts/package.mjs", **prebuilt)
    shutil.copy(editors / "vscode/puzzle-lsp.vsix", DIST / f"puzzle-lsp-{VERSION}.vsix")


def write_checksums() -> None:
    files = sorted(DIST.iterdir())
    lines = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files]
    (DIST / "SHA256SUMS").write_bytes("".join(lines).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--servers-only", action="store_true", help="leave out the .vsix and the playground"
    )
    parser.add_argument("--tag", help="stop unless this is v and the version in Cargo.toml")
    arguments = parser.parse_args()
    if arguments.tag not in (None, f"v{VERSION}"):
        sys.exit(f"The tag is {arguments.tag}, but Cargo.toml has version {VERSION}.")
    if not arguments.servers_only and not is_installed(WASM):
        sys.exit(f"Run `rustup target add {WASM}`, or pass --servers-only.")

    host = output("rustc", "--print", "host-tuple").decode().strip()
    others = [target for target in TARGETS.get(sys.platform, []) if target != host]
    missing = [target for target in others if not is_installed(target)]
    tools = install_tools()
    shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        servers = {}
        for target in [host, *(target for target in others if target not in missing)]:
            folder = Path(scratch) / f"puzzle-lsp-{VERSION}-{target}"
            servers[target] = build_wheel(target, tools, folder)
            add_extras(folder, servers[host])
            write_archive(folder)
        if not arguments.servers_only:
            build_extension_and_playground(servers[host])
    write_checksums()
    print(*sorted(DIST.iterdir()), sep="\n")
    for target in missing:
        print(f"There is no server for {target}. To build one, run `rustup target add {target}`.")


if __name__ == "__main__":
    main()
