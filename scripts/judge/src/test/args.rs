//! The command line of `judge test`, and the suites that it chooses.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::rules::Overrides;
use super::suite::Suite;
use crate::text;
use crate::workspace::Workspace;
use crate::workspace::source::Source;

const EXAMPLES: &str = "\
Examples:
  judge test                                     every problem
  judge test coinsgame --watch                   again on every save
  judge test coinsgame --case sample_2
  judge test --command 'python3 a.py' --dir tests";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problems to test [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Build as the judge does, without overflow checks
    #[arg(long)]
    pub release: bool,
    /// Run again whenever the solution, the library or a case is saved
    #[arg(long)]
    pub watch: bool,
    /// How many cases run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
    /// Test this program instead of a Rust solution
    #[arg(long, value_name = "CMD", conflicts_with = "release")]
    command: Option<String>,
    /// Take the cases from this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    dir: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

/// What is to be tested.
pub struct Selection {
    pub workspace: Option<Workspace>,
    pub suites: Vec<Suite>,
    /// Why other problems cannot be; one broken `problem.toml` stops only its own.
    pub errors: Vec<anyhow::Error>,
    /// Folders of cases that a run of every problem leaves out, for want of a solution.
    pub orphans: Vec<PathBuf>,
}

impl Args {
    pub fn names_no_problem(&self) -> bool {
        self.problems.is_empty()
    }

    pub fn select(&self) -> Result<Selection> {
        if let Some(dir) = self.dir.as_ref().filter(|dir| !dir.is_dir()) {
            bail!("--dir: {} is not a folder", dir.display());
        }
        let mut selection = match (&self.command, &self.dir, self.problems.len()) {
            (Some(command), Some(dir), 0) => self.select_folder(command, dir)?,
            (Some(_), None, 0 | 2..) | (Some(_), Some(_), 2..) => {
                bail!("--command needs --dir, or one problem whose cases it should run")
            }
            (None, Some(_), 0 | 2..) => {
                bail!("--dir needs --command, or one problem to run on its cases")
            }
            _ => self.select_problems(Workspace::find()?)?,
        };
        if selection.errors.is_empty() || !selection.suites.is_empty() {
            self.keep_named_cases(&mut selection.suites)?;
        }
        Ok(selection)
    }

    fn select_folder(&self, command: &str, dir: &Path) -> Result<Selection> {
        let solution = Source::of_command(command, Path::new("."), None).context("--command")?;
        let full_path = dir.canonicalize()?;
        let name = full_path
            .file_name()
            .unwrap_or(full_path.as_os_str())
            .to_string_lossy();
        let suites = vec![Suite::load(&name, solution, dir, None, &self.overrides)?];
        Ok(Selection {
            workspace: None,
            suites,
            errors: Vec::new(),
            orphans: Vec::new(),
        })
    }

    fn select_problems(&self, workspace: Workspace) -> Result<Selection> {
        let (mut targets, mut orphans) = (Vec::new(), Vec::new());
        for name in &self.problems {
            let target = workspace.problem(name)?;
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        if targets.is_empty() {
            targets = workspace.problems();
            orphans = workspace.cases_dirs_without_a_problem();
        }
        let (mut suites, mut errors) = (Vec::new(), Vec::new());
        for target in targets {
            let solution = match &self.command {
                Some(command) => Source::of_command(command, Path::new("."), Some(&workspace))
                    .context("--command")?,
                None => Source::of_target(target),
            };
            let dir = self
                .dir
                .clone()
                .unwrap_or_else(|| workspace.cases_dir(&target.name));
            match Suite::load(
                &target.name,
                solution,
                &dir,
                Some(&workspace),
                &self.overrides,
            ) {
                Ok(suite) => suites.push(suite),
                Err(error) => errors.push(error),
            }
        }
        Ok(Selection {
            workspace: Some(workspace),
            suites,
            errors,
            orphans,
        })
    }

    fn keep_named_cases(&self, suites: &mut Vec<Suite>) -> Result<()> {
        if self.cases.is_empty() {
            return Ok(());
        }
        let is_named =
            |typed: &str, name: &str| typed == name || typed.strip_suffix(".in") == Some(name);
        let known = || {
            suites
                .iter()
                .flat_map(|suite| &suite.cases)
                .map(|case| case.name.as_str())
        };
        if let Some(typed) = self
            .cases
            .iter()
            .find(|typed| !known().any(|name| is_named(typed, name)))
        {
            return Err(text::unknown("case", typed, known()));
        }
        suites.retain_mut(|suite| {
            suite
                .cases
                .retain(|case| self.cases.iter().any(|typed| is_named(typed, &case.name)));
            !suite.cases.is_empty()
        });
        Ok(())
    }
}
