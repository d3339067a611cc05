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

# Sets PUZZLE_LSP_MODULE to an absolute path, building the module unless one is named.
find_module() {
  if [[ -z ${PUZZLE_LSP_MODULE:-} ]]; then
    require "$tools/rust-cross/bin/cargo" || return
    PATH=$tools/rust-cross/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$editors/../target}/rust-cross \
      "$editors/module/build" || return
    PUZZLE_LSP_MODULE=$editors/module/dist
  fi
  PUZZLE_LSP_MODULE=$(realpath "$PUZZLE_LSP_MODULE")
  export PUZZLE_LSP_MODULE
}

build_playground() {
  require "$editors/node_modules/.bin/esbuild" && find_module && "$editors/web/build"
}

package_extension() {
  require "$editors/node_modules/.bin/vsce" && find_module &&
    node "$editors/vscode/scripts/package.mjs"
}

# Installs those of the named Debian packages that are missing.
install_system_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>&1) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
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

# The oldest Rust that Cargo.toml allows, for WebAssembly and Windows too.
install_cross_toolchain() {
  local version
  version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$editors/../Cargo.toml")
  install_conda_environment rust-cross "rust=$version" "rust-std-wasm32-unknown-unknown=$version" \
    "rust-std-x86_64-pc-windows-msvc=$version"
}
