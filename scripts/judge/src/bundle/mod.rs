//! One file for a judge: load crates -> prune -> emit -> verify -> deliver.

mod args;
mod deliver;
mod edition;
mod edits;
mod emit;
mod graph;
mod imports;
mod judges;
mod load;
mod prune;
mod refusal;
mod rejection;
mod report;
mod tokens;
mod verify;

use anyhow::Result;

use crate::exit::Exit;
use crate::workspace::Workspace;
use crate::workspace::build::{Build, Profile};
use crate::workspace::cargo::Target;
use crate::workspace::config::ProblemConfig;
pub use args::Args;
use deliver::Destination;
use emit::{Bundle, Style};
use graph::Graph;
use judges::{Judge, Judges};
use load::Loader;
use prune::{Pruner, Pruning};
use rejection::Rejection;
use verify::{Verification, Verifier};

/// A bundle that can be submitted, with the evidence unless the user did without.
type Outcome = Result<(Bundle, Option<Verification>), Rejection>;

pub fn run(args: &Args) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let judge = choose_judge(args, &workspace)?;
    let destination = Destination::choose(args, &workspace, &judge)?;
    destination.withdraw()?;

    let outcome = make(args, &workspace, problem, &judge).or_else(|error| {
        own_compile_error(&workspace, problem)?
            .map(Err)
            .ok_or(error)
    })?;
    let (bundle, verification) = match outcome {
        Ok(accepted) => accepted,
        Err(rejection) => {
            report::rejected(&rejection, &problem.name, &judge);
            return Ok(Exit::SolutionFailed);
        }
    };
    let source = bundle.source();
    destination.write(&source)?;
    report::ready(&bundle, verification.as_ref(), &destination, &judge);
    if args.copy {
        deliver::copy_to_clipboard(&source)?;
        report::copied(&destination);
    }
    Ok(Exit::Success)
}

fn choose_judge(args: &Args, workspace: &Workspace) -> Result<Judge> {
    let judges = Judges::load(&workspace.root)?;
    let url = ProblemConfig::load(&workspace.cases_dir(&args.problem))?.url;
    let by_url = || Some(judges.name_for_url(url.as_ref()?)?.to_owned());
    let name = args.judge.clone().or_else(by_url);
    judges.take(name.as_deref())
}

fn make(args: &Args, workspace: &Workspace, problem: &Target, judge: &Judge) -> Result<Outcome> {
    let graph = Graph::of(workspace)?;
    let (loader, solution) = Loader::start(&graph, judge, problem)?;
    let mut pruner = Pruner::new(&loader, &tokens::lex(&solution.text)?);
    let style = match (args.minify, judge.source_limit) {
        (true, _) => Style::Minified,
        (false, Some(limit)) => Style::FormattedWithin(limit),
        (false, None) => Style::FormattedWithin(usize::MAX),
    };
    let mut assemble = |pruning| {
        let libraries = pruner.prune(pruning)?;
        refusal::check(&loader, &libraries, judge)?;
        anyhow::Ok(Bundle::emit(&loader, &solution, &libraries, style))
    };
    let fitting = |bundle: Bundle| match judge.source_limit {
        Some(limit) if bundle.size() > limit => Err(Rejection::TooLarge { bundle, limit }),
        _ => Ok(bundle),
    };

    let smallest = match fitting(assemble(Pruning::Rules)?) {
        Ok(bundle) if !args.no_verify => bundle,
        unverified => return Ok(unverified.map(|bundle| (bundle, None))),
    };
    let verifier = Verifier::new(workspace, &graph, problem, judge)?;
    let mut compiled = verifier.compile(smallest)?;
    if let Err(errors) = &compiled {
        if let Some(rejection) = own_compile_error(workspace, problem)? {
            return Ok(Err(rejection));
        }
        let errors = errors.clone();
        for pruning in [Pruning::Items, Pruning::Modules, Pruning::Crates] {
            // What only a larger bundle holds is no reason to refuse the solution.
            let Ok(larger) = assemble(pruning) else { break };
            compiled = verifier.compile(larger)?.or(Err(errors.clone()));
            if compiled.is_ok() {
                break;
            }
        }
    }
    let (bundle, executables) = match compiled {
        Ok((bundle, executables)) => (fitting(bundle), executables),
        Err(errors) => return Ok(Err(verifier.rejection(errors))),
    };
    Ok(match bundle {
        Ok(bundle) => (verifier.run_cases(&executables)?).map(|proof| (bundle, Some(proof))),
        Err(rejection) => Err(rejection),
    })
}

/// A solution that Cargo cannot build fails in every later step too, and less clearly.
fn own_compile_error(workspace: &Workspace, problem: &Target) -> Result<Option<Rejection>> {
    let build = Build::run(workspace, &[problem], Profile::Checked)?;
    Ok(build
        .executable(problem)
        .err()
        .map(Rejection::BrokenSolution))
}
