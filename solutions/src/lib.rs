//! Code that several solutions share.

pub mod modint;
