//! One file for a judge: load crates -> prune -> emit -> verify -> deliver.

mod args;
mod attributes;
mod deliver;
mod edition;
mod edits;
mod emit;
mod graph;
mod imports;
mod judges;
mod load;
mod make;
mod prune;
mod refusal;
mod rejection;
mod report;
mod tokens;
mod verify;

use anyhow::Result;

use crate::exit::Exit;
use crate::workspace::Workspace;
use crate::workspace::config::ProblemConfig;
pub use args::Args;
use deliver::Destination;
use judges::{Judge, Judges};
use make::Order;
use rejection::Failure;

pub fn run(args: &Args) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let judge = choose_judge(args, &workspace)?;
    let destination = Destination::choose(args, &workspace, &judge)?;
    destination.withdraw()?;

    let order = Order {
        args,
        workspace: &workspace,
        problem,
        judge: &judge,
    };
    let (bundle, verification) = match order.make() {
        Ok(made) => made,
        Err(Failure::Tool(error)) => return Err(error),
        Err(Failure::Rejected(rejection)) => {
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
