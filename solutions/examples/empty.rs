//! Does nothing: the benchmark's measure of what starting any Rust program costs.

fn main() {}
