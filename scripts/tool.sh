#!/bin/sh
# Builds the tool if need be, and starts it: `cargo judge`, from any folder.
scripts=$(dirname "$0")
quiet=--quiet
# The first build is long, so a terminal gets Cargo's progress.
if [ -t 2 ] && [ ! -d "${CARGO_TARGET_DIR:-$scripts/../target}/tool" ]; then quiet=; fi
exec cargo run $quiet --profile tool --manifest-path "$scripts/judge/Cargo.toml" -- "$@"
