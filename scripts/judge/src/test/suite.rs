//! A problem and its cases, from choosing them to having them ready to run.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::examiner::Examiner;
use super::rules::{Overrides, Rules};
use crate::workspace::Workspace;
use crate::workspace::build::{Build, CompileError};
use crate::workspace::cases::{self, Case};
use crate::workspace::source::Source;

pub struct Suite {
    pub problem: String,
    pub cases_dir: PathBuf,
    pub cases: Vec<Case>,
    pub solution: Source,
    pub rules: Rules,
}

impl Suite {
    pub fn load(
        problem: &str,
        solution: Source,
        cases_dir: &Path,
        workspace: Option<&Workspace>,
        flags: &Overrides,
    ) -> Result<Self> {
        Ok(Self {
            problem: problem.to_owned(),
            cases_dir: cases_dir.to_owned(),
            cases: cases::find(cases_dir)?,
            solution,
            rules: Rules::load(problem, cases_dir, workspace, flags)?,
        })
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        [&self.solution].into_iter().chain(self.rules.referees())
    }

    /// The outer error is the tool's, and the inner one the solution's.
    pub fn examiner(&self, build: &Build) -> Result<Result<Examiner, CompileError>> {
        match self.solution.program(build) {
            Ok(solution) => Examiner::new(solution, &self.rules, build).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }
}
