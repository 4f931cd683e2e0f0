#!/bin/sh
# Makes one file to submit: `scripts/bundle.sh --help` has the options.
exec cargo run --quiet --manifest-path "$(dirname "$0")/judge/Cargo.toml" -- bundle "$@"
