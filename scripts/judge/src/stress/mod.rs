//! Stress testing: generate -> run both -> check -> shrink -> save a case.

mod args;
mod generator;
mod helper;
mod report;
mod save;
mod schedule;
mod search;
mod shrink;
mod trial;

use anyhow::{Result, bail};

use crate::exit::Exit;
use crate::process::Pool;
use crate::terminal;
use crate::test::report::{Format, Report};
use crate::test::suite::Suite;
use crate::workspace::Workspace;
use crate::workspace::build::{Build, Profile};
use crate::workspace::source::Source;
pub use args::Args;
use generator::Generator;
use helper::{Helper, Role};
use trial::Trial;

pub fn run(args: &Args) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let suite = Suite::load(
        &args.problem,
        Source::of_target(workspace.problem(&args.problem)?),
        &workspace.cases_dir(&args.problem),
        Some(&workspace),
        &args.overrides,
    )?;
    if suite.rules.interactive && suite.rules.interactor.is_none() {
        bail!("{} is interactive, and has no interactor", suite.problem);
    }
    let generator = args.generator(&workspace)?;
    let brute_force = args.brute_force(&workspace, &suite.rules)?;

    let sources = suite.sources().chain([&generator]).chain(&brute_force);
    let targets: Vec<_> = sources.filter_map(Source::target).collect();
    let build = Build::run(&workspace, &targets, Profile::release_if(args.release))?;
    let examiner = match suite.examiner(&build)? {
        Ok(examiner) => examiner,
        Err(error) => {
            Report::new(Format::EveryCase, &[]).compile_error(&suite, &error);
            return Ok(Exit::SolutionFailed);
        }
    };
    let helper = |role, source| Helper::new(role, source, &build, &suite.rules);
    let trial = Trial {
        generator: Generator {
            helper: helper(Role::Generator, &generator)?,
            command: generator.words(),
        },
        brute_force: (brute_force.as_ref())
            .map(|source| helper(Role::BruteForce, source))
            .transpose()?,
        examiner,
    };
    stress(args, &suite, &trial)
}

fn stress(args: &Args, suite: &Suite, trial: &Trial) -> Result<Exit> {
    let (mut pool, schedule) = (Pool::new(args.jobs), args.schedule());
    if let Some(flaw) = trial.generator.flaw(&mut pool, schedule) {
        terminal::warning(flaw);
    }
    let (statistics, failure) = search::run(trial, &mut pool, schedule)?;
    let Some(failure) = failure else {
        report::success(suite, trial, schedule, &statistics);
        return Ok(Exit::Success);
    };
    report::first_failure(suite, schedule, &statistics, &failure);
    let failure = shrink::run(trial, &mut pool, schedule, failure);
    let saved = save::as_case(suite, &failure);
    report::shortest_failure(&trial.generator, &failure, saved.as_ref().ok());
    report::how_to_reproduce(args, &saved?);
    Ok(Exit::SolutionFailed)
}
