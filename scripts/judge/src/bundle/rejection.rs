//! Why there is no bundle.

use super::edition::Edition;
use super::emit::Bundle;
use crate::workspace::build::CompileError;

pub enum Failure {
    Rejected(Rejection),
    Tool(anyhow::Error),
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Tool(error)
    }
}

/// What the judge would hold against the bundle.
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
