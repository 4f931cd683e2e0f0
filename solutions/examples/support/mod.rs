//! What the generators, brute forces and textbook methods share. None of it comes from `cplib`,
//! so a fault there cannot hide by being on both sides of a comparison.
//!
//! Each example declares this module `pub`, because none of them uses all of it.

pub mod generator;
pub mod grid;
pub mod mirrors;
pub mod warehouses;

/// The modulus of coinsgame and ammunitiondumps.
pub const MODULUS: u64 = 1_000_000_009;

/// The words of standard input, which is trusted to be well formed.
pub fn words() -> Vec<String> {
    std::io::read_to_string(std::io::stdin())
        .expect("the input is text")
        .split(|c: char| c.is_whitespace() || "{}\",\u{feff}".contains(c))
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

pub fn power(base: u64, exponent: u64) -> u64 {
    if exponent == 0 {
        return 1;
    }
    let even_part = power(base * base % MODULUS, exponent / 2);
    match exponent % 2 {
        0 => even_part,
        _ => even_part * base % MODULUS,
    }
}
