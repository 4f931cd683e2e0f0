#!/bin/sh
# Runs solutions on their cases: `scripts/test.sh --help` has the options.
exec cargo run --quiet --manifest-path "$(dirname "$0")/judge/Cargo.toml" -- test "$@"
