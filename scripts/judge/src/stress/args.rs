//! The command line of `judge stress`, and the programs that it chooses.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use super::schedule::Schedule;
use crate::terminal;
use crate::test::rules::{Overrides, Rules};
use crate::workspace::Workspace;
use crate::workspace::source::Source;

const EXAMPLES: &str = "\
Examples:
  judge stress coinsgame                          with its own generator and brute force
  judge stress coinsgame --runs 20000 --seed 7
  judge stress coinsgame --gen 'coinsgame_gen --full' --no-brute
  judge stress abc096_a --gen 'python3 gen.py' --brute 'python3 slow.py' --max-size 8";

/// Small enough that every seed of a run fits the 32-bit `int` of a generator in C++.
const RANDOM_SEEDS: u64 = 1_000_000_000;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem whose solution is on trial
    pub problem: String,
    /// The generator, called as CMD SEED SIZE [default: the example PROBLEM_gen]
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// A solution that is trusted [default: the example PROBLEM_brute, if there is one]
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
    /// Look for crashes and timeouts only
    #[arg(long, conflicts_with = "brute")]
    no_brute: bool,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroUsize,
    /// The seed of the first run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The SIZE of the last runs
    #[arg(long, value_name = "N", default_value = "100")]
    max_size: NonZeroUsize,
    /// Build as the judge does, without overflow checks
    #[arg(long)]
    pub release: bool,
    /// How many runs happen at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub overrides: Overrides,
}

impl Args {
    pub fn schedule(&self) -> Schedule {
        let random_seed = || RandomState::new().hash_one(()) % RANDOM_SEEDS;
        Schedule {
            first_seed: self.seed.unwrap_or_else(random_seed),
            runs: self.runs.get(),
            max_size: self.max_size.get(),
        }
    }

    pub fn generator(&self, workspace: &Workspace) -> Result<Source> {
        if let Some(command) = &self.generator {
            return Source::of_command(command, Path::new("."), Some(workspace)).context("--gen");
        }
        Source::by_convention(workspace, &self.problem, "gen").with_context(|| {
            let file = format!("examples/{}_gen.rs", self.problem);
            format!(
                "{} has no generator: write {}, or pass --gen CMD",
                self.problem,
                terminal::path(&workspace.package_dir().join(file))
            )
        })
    }

    pub fn brute_force(&self, workspace: &Workspace, rules: &Rules) -> Result<Option<Source>> {
        match &self.brute {
            Some(command) => Source::of_command(command, Path::new("."), Some(workspace))
                .context("--brute")
                .map(Some),
            // The input of an interactive problem is for the interactor, which is the judge.
            None if self.no_brute || rules.interactive => Ok(None),
            None => Ok(Source::by_convention(workspace, &self.problem, "brute")),
        }
    }
}
