#!/usr/bin/env bash
# ./bench.sh [SECTION...]: prints the figures of docs/benchmarks.md.
set -euo pipefail
cd "$(dirname "$0")"
source .ci/tools.sh
wants() { [[ $# == 1 || " ${*:2} " == *" $1 "* ]]; }
if wants bundler "$@"; then need_crate cargo-equip 0.20.1; fi
if wants latency "$@" || wants vet "$@" || wants judge "$@" || wants scale "$@"; then need_crate cargo-compete 0.10.7; fi
if wants judge "$@"; then need_python oj online-judge-tools==11.5.1 setuptools; fi
cargo build --quiet --release --package contest-cli
benchmarks=$(built benchmarks)
"$benchmarks" "$@"
