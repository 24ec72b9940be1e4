# shellcheck shell=bash
# Installs outside programs once, under the user's cache folder. For .ci/run and bench.sh to source.
tools=${CONTEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/contest-ci}

# Debian packages.
need_packages() {
    dpkg --status "$@" >/dev/null 2>&1 && return
    local admin=()
    [[ $EUID == 0 ]] || admin=(sudo)
    "${admin[@]}" apt-get update -qq
    "${admin[@]}" apt-get install -qq -y --no-install-recommends "$@"
}

# need_crate NAME VERSION [--debug]: the flag saves minutes, where the program's speed does not matter.
need_crate() {
    local root=$tools/$1${3:-}
    if [[ ! -x $root/bin/$1 ]]; then
        ! command -v apt-get >/dev/null || need_packages libssl-dev zlib1g-dev pkg-config
        cargo install "$1" --version "$2" --locked --root "$root" "${@:3}"
    fi
    PATH=$root/bin:$PATH
}

# conda_install FOLDER ARGUMENT...: packages of conda-forge. Their downloads and manuals are not kept,
# since for a Rust toolchain those take more room than the programs.
conda_install() {
    CONDA_PKGS_DIRS=$1.downloads micromamba create --yes --log-level error --channel conda-forge --prefix "$1" "${@:2}" >/dev/null
    rm -rf "$1.downloads" "$1/share/doc" "$1/Library/share"
}

# need_conda PROGRAM: from the conda-forge package of that name.
need_conda() {
    [[ -x $tools/$1/bin/$1 ]] || conda_install "$tools/$1" --no-deps "$1"
    PATH=$PATH:$tools/$1/bin
}

# need_rustc VERSION: from conda-forge, or else from rustup. `contest` is told where it is.
need_rustc() {
    if ! command -v micromamba >/dev/null; then
        rustup toolchain install "$1" --profile minimal
    elif [[ ! -x $(rustc_path "$1") ]]; then
        # Its dependencies are a C compiler and its libraries, which this machine has.
        conda_install "$tools/rust-$1" --no-deps "rust=$1" "rust-std-$(rustc --print host-tuple)=$1"
    fi
    CONTEST_RUSTC=$(rustc_path "$1")${CONTEST_RUSTC:+:$CONTEST_RUSTC}
    export CONTEST_RUSTC
}

# Like need_rustc, for the newest release that can be had. Its version is put in newest_rustc.
need_newest_rustc() {
    newest_rustc=stable
    if command -v micromamba >/dev/null; then
        newest_rustc=$(micromamba search --channel conda-forge rust | grep -oE 'rust-1\.[0-9]+' | cut -d- -f2 | sort -V | tail -n 1)
    fi
    need_rustc "$newest_rustc"
}

# built PACKAGE [ARGUMENT...]: builds it for release, and prints the path that cargo gives for its program.
built() {
    cargo build --quiet --release --package "$@" --message-format=json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p' | sed 's/\\\\/\//g' | tail -n 1
}

rustc_path() {
    if command -v micromamba >/dev/null; then echo "$tools/rust-$1/bin/rustc"; else rustup which --toolchain "$1" rustc; fi
}

# need_python PROGRAM REQUIREMENT...: in an environment of its own, named after that program.
need_python() {
    if [[ ! -x $tools/$1/bin/$1 ]]; then
        python3 -m venv "$tools/$1"
        "$tools/$1/bin/pip" install --quiet "${@:2}"
    fi
    PATH=$PATH:$tools/$1/bin
}

# need_node PACKAGE...: from npm.
need_node() {
    if [[ ! -d $tools/node/node_modules ]]; then
        command -v npm >/dev/null || need_packages npm
        npm install --silent --prefix "$tools/node" "$@"
    fi
    PATH=$PATH:$tools/node/node_modules/.bin
}
