//! From a solution to a bundle that can be submitted, pruned as far as still compiles.

use super::args::Args;
use super::emit::{Bundle, Style};
use super::graph::Graph;
use super::judges::Judge;
use super::load::Loader;
use super::prune::{Pruner, Pruning};
use super::refusal;
use super::rejection::{Failure, Rejection};
use super::verify::{Verification, Verifier};
use crate::workspace::Workspace;
use crate::workspace::build::{Build, Profile};
use crate::workspace::cargo::Target;

const FALLBACKS: [Pruning; 3] = [Pruning::Items, Pruning::Modules, Pruning::Crates];

pub struct Order<'a> {
    pub args: &'a Args,
    pub workspace: &'a Workspace,
    pub problem: &'a Target,
    pub judge: &'a Judge,
}

impl Order<'_> {
    /// The bundle, with the evidence unless the user does without.
    pub fn make(&self) -> Result<(Bundle, Option<Verification>), Failure> {
        let made = self.try_to_make();
        if let Err(Failure::Tool(_)) = made {
            self.check_own_build()?;
        }
        made
    }

    fn try_to_make(&self) -> Result<(Bundle, Option<Verification>), Failure> {
        let graph = Graph::of(self.workspace)?;
        let (loader, solution) = Loader::start(&graph, self.judge, self.problem)?;
        let mut pruner = Pruner::new(&loader, &solution)?;
        let mut assemble = |pruning| {
            let libraries = pruner.prune(pruning)?;
            refusal::check(&loader, &libraries, self.judge)?;
            anyhow::Ok(Bundle::emit(&loader, &solution, &libraries, self.style()))
        };
        let smallest = self.within_limit(assemble(Pruning::Rules)?)?;
        if self.args.no_verify {
            return Ok((smallest, None));
        }

        let mut verifier = Verifier::new(self.workspace, &graph, self.problem, self.judge)?
            .able_to_link(&smallest)?;
        let mut compiled = verifier.compile(smallest)?;
        if compiled.is_err() {
            self.check_own_build()?;
        }
        for pruning in FALLBACKS {
            // What only a larger bundle holds is no reason to refuse the solution.
            if compiled.is_err()
                && let Ok(larger) = assemble(pruning)
            {
                compiled = verifier.compile(larger)?.or(compiled);
            }
        }
        let (bundle, executables) = compiled?;
        let bundle = self.within_limit(bundle)?;
        let verification = verifier.run_cases(&bundle, &executables)?;
        Ok((bundle, Some(verification)))
    }

    fn style(&self) -> Style {
        match self.args.minify {
            true => Style::Minified,
            false => Style::FormattedWithin(self.judge.source_limit.unwrap_or(usize::MAX)),
        }
    }

    fn within_limit(&self, bundle: Bundle) -> Result<Bundle, Rejection> {
        match self.judge.source_limit {
            Some(limit) if bundle.size() > limit => Err(Rejection::TooLarge { bundle, limit }),
            _ => Ok(bundle),
        }
    }

    /// A solution that Cargo cannot build fails in every later step too, and less clearly.
    fn check_own_build(&self) -> Result<(), Failure> {
        let build = Build::run(self.workspace, &[self.problem], Profile::Checked)?;
        build
            .executable(self.problem)
            .map_err(Rejection::BrokenSolution)?;
        Ok(())
    }
}
