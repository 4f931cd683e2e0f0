#!/bin/sh
# Builds the tool if need be, and starts it: `cargo judge`, from any folder.
scripts=$(dirname "$0")
# The first build is long, so Cargo shows its progress.
[ -d "${CARGO_TARGET_DIR:-$scripts/../target}/tool" ] && quiet=--quiet || quiet=
exec cargo run $quiet --profile tool --manifest-path "$scripts/judge/Cargo.toml" -- "$@"
