//! One file for a judge: load crates -> prune -> emit -> verify.
