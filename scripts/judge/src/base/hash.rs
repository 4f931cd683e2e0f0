//! A number that stands for a value, in a cache or in a set of what has been seen.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// The same in every run, but perhaps not after a new release of Rust.
pub fn of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
