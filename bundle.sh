#!/usr/bin/env bash
# Runs `contest bundle`, on this workspace unless --manifest-path names another.
set -euo pipefail
root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")" && pwd)
# Asking cargo whether the tool is fresh would take longer than bundling does. So the path that cargo
# gives for the tool is kept in a file, whose time says when that was.
stamp=${CARGO_TARGET_DIR:-$root/target}/contest/tool
tool=
[[ ! -e $stamp ]] || tool=$(<"$stamp")
if [[ ! -x $tool || -n $(find "$root"/crates/contest-* "$root/Cargo.lock" -newer "$stamp" -print -quit) ]]; then
    [[ -x $tool || ! -t 2 ]] || echo "building the contest tool, once" >&2
    messages=$(cargo build --quiet --release --package contest-cli --manifest-path "$root/Cargo.toml" --message-format=json-render-diagnostics) || exit 2
    # The second command undoes JSON's escapes of `\` and `"`.
    tool=$(sed -nE 's/.*"executable":"(([^"\\]|\\.)*)".*/\1/p' <<<"$messages" | sed -E 's/\\(.)/\1/g' | tail -n 1)
    mkdir -p "${stamp%/*}"
    printf '%s\n' "$tool" >"$stamp"
fi
CONTEST_MANIFEST_PATH=$root/Cargo.toml exec "$tool" bundle "$@"
