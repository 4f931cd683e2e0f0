//! The exit status, which means the same for every command.

use std::process::ExitCode;

/// Ordered so that the maximum of several is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    SolutionFailed = 1,
    ToolFailed = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
