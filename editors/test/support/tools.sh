# shellcheck shell=bash
# Where the tools live, for the scripts beside this folder to source.

editors=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=${PUZZLE_LSP_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/puzzle-lsp/tools}
export PUZZLE_LSP_TOOLS=$tools
export PATH=$tools/current/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

# Fails unless each argument is a program.
require() {
  local program
  for program in "$@"; do
    if ! command -v "$program" >/dev/null; then
      echo "$program is missing. Run editors/test/install." >&2
      return 1
    fi
  done
}

# Sets PUZZLE_LSP_BIN to an absolute path, building the server unless one is named.
find_server() {
  if [[ -z ${PUZZLE_LSP_BIN:-} ]]; then
    (cd "$editors/.." && cargo build --release --locked) || return
    PUZZLE_LSP_BIN=$(cd "$editors/.." && realpath "${CARGO_TARGET_DIR:-target}/release/puzzle-lsp")
  fi
  if [[ ! -x $PUZZLE_LSP_BIN ]]; then
    echo "PUZZLE_LSP_BIN is $PUZZLE_LSP_BIN, which is not an executable." >&2
    return 1
  fi
  PUZZLE_LSP_BIN=$(realpath "$PUZZLE_LSP_BIN")
  export PUZZLE_LSP_BIN
}

package_extension() {
  require "$editors/vscode/node_modules/.bin/vsce" && node "$editors/vscode/scripts/package.mjs"
}

# Installs packages from conda-forge in $tools/NAME, unless they are there.
install_conda_environment() {
  local prefix=$tools/$1
  shift
  [[ -f $prefix/.packages && $(<"$prefix/.packages") == "$*" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is missing. Install it, then run this again." >&2
    return 1
  fi
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}
