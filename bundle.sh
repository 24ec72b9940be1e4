#!/usr/bin/env bash
# Runs `contest bundle`, on this workspace unless --manifest-path names another.
set -euo pipefail
root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")" && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
# Asking cargo whether the tool is fresh would take longer than bundling does.
stamp=$target/release/.contest-built
if [[ ! -x $target/release/contest || ! -e $stamp || -n $(find "$root"/crates/contest-* "$root/Cargo.lock" -newer "$stamp" -print -quit) ]]; then
    [[ -x $target/release/contest || ! -t 2 ]] || echo "building the contest tool, once" >&2
    cargo build --quiet --release --package contest-cli --manifest-path "$root/Cargo.toml" --target-dir "$target" || exit 2
    touch "$stamp"
fi
CONTEST_MANIFEST_PATH=$root/Cargo.toml exec "$target/release/contest" bundle "$@"
