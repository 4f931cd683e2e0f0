//! What is decided about one case, and the evidence for it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::excerpt::Excerpt;
use crate::exit::Exit;
use crate::process::{Transcript, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The checker or the interactor failed, so nothing is known about the solution.
    CheckerFailed,
    /// The solution ran, but there is no expected output.
    Unjudged,
}

impl Verdict {
    pub fn exit(self) -> Exit {
        match self {
            Self::Accepted | Self::Unjudged => Exit::Success,
            Self::CheckerFailed => Exit::ToolFailed,
            _ => Exit::SolutionFailed,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::CheckerFailed => "FAIL",
            Self::Unjudged => "UNJUDGED",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A verdict with one line of plain text on why; the line is empty for an accepted case.
pub struct Ruling {
    pub verdict: Verdict,
    pub reason: String,
}

impl Ruling {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self {
            verdict,
            reason: reason.into(),
        }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, "")
    }
}

pub struct Judgement {
    pub ruling: Ruling,
    pub usage: Usage,
    /// Copied out at once, because the runner's files are replaced by its next case.
    pub evidence: Vec<Evidence>,
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.ruling.verdict
    }
}

pub enum Evidence {
    Text {
        title: &'static str,
        excerpt: Excerpt,
    },
    Transcript(Transcript),
}
