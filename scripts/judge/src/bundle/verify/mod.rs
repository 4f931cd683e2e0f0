//! Verifying: the bundle is compiled as the judge would, in each of its editions, and runs the cases.

mod compiler;
mod diagnostics;
mod provided;

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::edition::Edition;
use super::emit::Bundle;
use super::graph::{Crate, CrateId, Graph};
use super::judges::Judge;
use super::rejection::{Failure, Rejection};
use crate::terminal::{self, Progress};
use crate::test::{self, Tally};
use crate::workspace::Workspace;
use crate::workspace::cargo::Target;
use compiler::Compiler;
use diagnostics::Diagnostics;

/// rustc reports in phases: parsing, attributes, borrowing, lints.
const AMENDMENT_ROUNDS: usize = 4;
const SOURCE_FILE: &str = "bundle.rs";

/// What was shown about a bundle.
pub struct Verification {
    pub rustc: String,
    pub is_judges_rustc: bool,
    /// Those of the judge's editions in which it compiles and fails no case.
    pub editions: Vec<Edition>,
    pub tally: Tally,
    /// Crates that the judge has in some version, which need not be the one used here.
    pub unpinned: Vec<String>,
}

/// A bundle compiled in one or more editions.
pub struct Executables {
    by_edition: Vec<(Edition, PathBuf)>,
    _dir: TempDir,
}

pub struct Verifier<'a> {
    workspace: &'a Workspace,
    graph: &'a Graph,
    problem: &'a Target,
    judge: &'a Judge,
    compiler: Compiler,
    /// The flags for each set of the judge's crates that has been built.
    links: HashMap<BTreeSet<CrateId>, Vec<OsString>>,
}

impl<'a> Verifier<'a> {
    pub fn new(
        workspace: &'a Workspace,
        graph: &'a Graph,
        problem: &'a Target,
        judge: &'a Judge,
    ) -> Result<Self> {
        Ok(Self {
            compiler: Compiler::find(judge, &workspace.root)?,
            workspace,
            graph,
            problem,
            judge,
            links: HashMap::new(),
        })
    }

    /// Cargo cannot drive a much older rustc, and a crate may need a newer one.
    pub fn able_to_link(mut self, bundle: &Bundle) -> Result<Self> {
        if self.link_flags(bundle).is_err() {
            let version = &self.compiler.version;
            terminal::warning(format_args!(
                "rustc {version} cannot build the judge's crates here"
            ));
            self.compiler = Compiler::usual(&self.workspace.root)?;
        }
        Ok(self)
    }

    fn link_flags(&mut self, bundle: &Bundle) -> Result<Vec<OsString>> {
        if let Some(flags) = self.links.get(&bundle.provided) {
            return Ok(flags.clone());
        }
        let flags = provided::build(self.workspace, &self.provided(bundle), &self.compiler)?;
        self.links.insert(bundle.provided.clone(), flags.clone());
        Ok(flags)
    }

    fn provided(&self, bundle: &Bundle) -> Vec<&'a Crate> {
        bundle
            .provided
            .iter()
            .map(|&id| &self.graph.crates[id])
            .collect()
    }

    /// Compiles the bundle, or an amended copy if that suits at least as many editions.
    pub fn compile(
        &mut self,
        mut bundle: Bundle,
    ) -> Result<Result<(Bundle, Executables), Rejection>> {
        let mut flags = self.link_flags(&bundle)?;
        let cfgs = self.judge.cfg.iter();
        flags.extend(cfgs.map(|cfg| format!("--cfg={cfg}").into()));

        let (mut best, mut reports) = self.compile_as_it_is(&bundle, &flags)?;
        let errors = reports[0].rendered_errors();
        let mut candidate = bundle.clone();
        for _ in 0..AMENDMENT_ROUNDS {
            let Some(amendment) = reports.iter().find_map(|one| one.amendment(&candidate)) else {
                break;
            };
            candidate = candidate.amended(amendment);
            let executables;
            (executables, reports) = self.compile_as_it_is(&candidate, &flags)?;
            if executables.by_edition.len() >= best.by_edition.len() {
                (bundle, best) = (candidate.clone(), executables);
            }
        }
        let rustc = self.compiler.version.clone();
        Ok(match best.by_edition.is_empty() {
            true => Err(Rejection::BrokenBundle { errors, rustc }),
            false => Ok((bundle, best)),
        })
    }

    /// Also returns what rustc said for each edition.
    fn compile_as_it_is(
        &self,
        bundle: &Bundle,
        flags: &[OsString],
    ) -> Result<(Executables, Vec<Diagnostics>)> {
        // Alone in its folder, the bundle can reach no file that the judge would lack.
        let dir = tempfile::tempdir().context("cannot make a temporary folder")?;
        let file = dir.path().join(SOURCE_FILE);
        fs::write(&file, &bundle.code).context("cannot write to a temporary folder")?;
        let _progress =
            Progress::announce(&format!("compiling with rustc {}", self.compiler.version));
        let (compiler, file) = (&self.compiler, &file);
        let results = thread::scope(|scope| {
            let start =
                |edition| scope.spawn(move || (edition, compiler.compile(file, edition, flags)));
            let running: Vec<_> = self.editions().into_iter().map(start).collect();
            Vec::from_iter(
                running
                    .into_iter()
                    .map(|one| one.join().expect("it only waits for rustc")),
            )
        });

        let (mut by_edition, mut reports) = (Vec::new(), Vec::new());
        for (edition, result) in results {
            let (executable, diagnostics) = result?;
            by_edition.extend(executable.map(|executable| (edition, executable)));
            reports.push(diagnostics);
        }
        let executables = Executables {
            by_edition,
            _dir: dir,
        };
        Ok((executables, reports))
    }

    /// The judge's editions, starting with the one that the solution is written in.
    fn editions(&self) -> Vec<Edition> {
        let mut editions = self.judge.editions.clone();
        editions.sort_by_key(|edition| edition.to_string() != self.problem.edition);
        editions
    }

    /// The first edition decides. A failure in another only rules that one out: editions differ in
    /// such things as when a temporary is dropped.
    pub fn run_cases(
        &self,
        bundle: &Bundle,
        executables: &Executables,
    ) -> Result<Verification, Failure> {
        let names = self.provided(bundle).into_iter().map(|one| &one.package);
        let unpinned = names.filter(|&name| self.judge.crates[name].version().is_none());
        let mut verification = Verification {
            rustc: self.compiler.version.clone(),
            is_judges_rustc: self.compiler.suits(self.judge),
            editions: Vec::new(),
            tally: Tally::default(),
            unpinned: unpinned.cloned().collect(),
        };
        for &(edition, ref executable) in &executables.by_edition {
            let tally = test::verify(self.workspace, &self.problem.name, executable)?;
            match tally.failed {
                0 => {
                    verification.editions.push(edition);
                    verification.tally = tally;
                }
                failed if verification.editions.is_empty() => {
                    return Err(Rejection::FailsCases { failed, edition }.into());
                }
                _ => terminal::warning(format_args!(
                    "those failures are in edition {edition} alone"
                )),
            }
        }
        verification.editions.sort();
        Ok(verification)
    }
}
