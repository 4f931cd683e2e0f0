//! Why a judge would not accept a bundle.

use super::edition::Edition;
use super::emit::Bundle;
use crate::workspace::build::CompileError;

pub enum Rejection {
    /// It does not compile even with Cargo.
    BrokenSolution(CompileError),
    /// It compiles with Cargo, but not as the judge would compile it.
    BrokenBundle {
        errors: CompileError,
        rustc: String,
    },
    TooLarge {
        bundle: Bundle,
        limit: usize,
    },
    FailsCases {
        failed: usize,
        edition: Edition,
    },
}
