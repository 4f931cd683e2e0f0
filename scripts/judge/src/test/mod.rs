//! Testing: workspace -> problem and cases -> run under limits -> check -> verdict -> report.

mod args;
mod checker;
mod compare;
mod contrast;
pub mod examiner;
pub mod excerpt;
pub mod fault;
pub mod report;
pub mod rules;
mod session;
pub mod stored;
pub mod suite;
mod tally;
pub mod verdict;
mod watch;

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Result, bail};

use crate::exit::Exit;
use crate::process::Pool;
use crate::terminal::{self, FAINT};
use crate::workspace::Workspace;
use crate::workspace::build::{Build, Profile};
use crate::workspace::source::Source;
pub use args::Args;
use args::Selection;
use report::Format;
use rules::Overrides;
use suite::Suite;
pub use tally::Tally;
use watch::Watch;

pub fn run(args: &Args) -> Result<Exit> {
    let mut pool = Pool::new(args.jobs);
    let mut selection = args.select();
    if !args.watch || selection.is_err() {
        return test(args, &selection?, &mut pool);
    }
    let mut watch = Watch::new()?;
    loop {
        // Following comes first, so that a save during the run starts another.
        if let Ok(selection) = &selection {
            watch.follow(selection, args.names_no_problem())?;
        }
        if let Err(error) = selection.and_then(|selection| test(args, &selection, &mut pool)) {
            terminal::error(&error);
        }
        terminal::status(format_args!(
            "{FAINT}watching for changes; Ctrl-C ends{FAINT:#}"
        ));
        watch.wait_for_change()?;
        if !args.json && std::io::stdout().is_terminal() {
            terminal::clear();
        }
        selection = args.select();
    }
}

/// Runs a problem's cases on an executable, and prints the failures to stderr.
pub fn verify(workspace: &Workspace, problem: &str, executable: &Path) -> Result<Tally> {
    let (solution, dir) = (
        Source::of_executable(executable),
        workspace.cases_dir(problem),
    );
    let suites = [Suite::load(
        problem,
        solution,
        &dir,
        Some(workspace),
        &Overrides::default(),
    )?];
    let build = build(Some(workspace), &suites, Profile::Checked)?;
    let summary = session::run(&suites, &build, &mut Pool::new(None), Format::Failures);
    if summary.exit() == Exit::ToolFailed {
        bail!("the cases of {problem} could not be judged");
    }
    Ok(summary.verdicts.tally())
}

fn test(args: &Args, selection: &Selection, pool: &mut Pool) -> Result<Exit> {
    let Selection {
        workspace,
        suites,
        errors,
        orphans,
    } = selection;
    errors.iter().for_each(terminal::error);
    for dir in orphans {
        terminal::warning(format_args!(
            "no solution is named after {}",
            terminal::path(dir)
        ));
    }
    let format = match suites.len() + errors.len() {
        _ if args.json => Format::Json,
        1 => Format::EveryCase,
        _ => Format::EveryProblem,
    };
    let build = build(
        workspace.as_ref(),
        suites,
        Profile::release_if(args.release),
    )?;
    let mut summary = session::run(suites, &build, pool, format);
    summary.incomplete |= !errors.is_empty();
    let Tally { passed, failed, .. } = summary.verdicts.tally();
    if passed + failed == 0 && !summary.incomplete {
        terminal::warning("nothing was judged");
    }
    Ok(summary.exit())
}

fn build(workspace: Option<&Workspace>, suites: &[Suite], profile: Profile) -> Result<Build> {
    let targets: Vec<_> = suites
        .iter()
        .flat_map(Suite::sources)
        .filter_map(Source::target)
        .collect();
    workspace.map_or_else(
        || Ok(Build::default()),
        |workspace| Build::run(workspace, &targets, profile),
    )
}
