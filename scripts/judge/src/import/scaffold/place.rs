//! Finding a problem its place: the one it had before, or one that no other problem has.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::import::name::Name;
use crate::import::problem::{NameSource, Problem};
use crate::text;
use crate::workspace::Workspace;
use crate::workspace::config::ProblemConfig;

pub fn choose_name(workspace: &Workspace, problem: &Problem) -> Result<Name> {
    let taken = names_in_use(workspace);
    for name in problem.name.alternatives() {
        if taken.iter().any(|other| other == name.as_str()) {
            let existing = ProblemConfig::load(&workspace.cases_dir(name.as_str()))?;
            if problem.is_same_as(&existing) || has_header_of(workspace, &name, problem) {
                return Ok(name);
            }
            continue;
        }
        match taken.iter().find(|other| name.clashes_with(other)) {
            None => return Ok(name),
            Some(other) if problem.name_source == NameSource::Typed => {
                bail!(
                    "`{name}` would clash with `{other}`: case, `-` and `_` do not tell names apart"
                )
            }
            Some(_) => {}
        }
    }
    unreachable!("there is no end to the alternatives")
}

/// Recognises a solution whose `problem.toml` has been deleted or rewritten.
fn has_header_of(workspace: &Workspace, name: &Name, problem: &Problem) -> bool {
    let header = problem.header();
    let solution = text::read(&source_path(workspace, "bin", name.as_str()));
    !header.is_empty() && solution.is_ok_and(|source| source.starts_with(&header))
}

/// The source of the target `name`: where it is, or else where Cargo would find a new one.
pub fn source_path(workspace: &Workspace, kind: &'static str, name: &str) -> PathBuf {
    let folder = if kind == "bin" { "src/bin" } else { "examples" };
    let folder = workspace.package_dir().join(folder);
    let mut targets = workspace.package.targets_of_kind(kind);
    let declared = targets.find(|target| target.name == name);
    let declared = declared.map(|target| target.src_path.clone());
    let in_own_folder = folder.join(name).join("main.rs");
    (declared.into_iter().chain([in_own_folder]))
        .find(|path| path.exists())
        .unwrap_or_else(|| folder.join(format!("{name}.rs")))
}

/// Looks at the folders too: while `listen` runs, Cargo's list of targets grows stale.
fn names_in_use(workspace: &Workspace) -> Vec<String> {
    let targets = workspace.problems().into_iter();
    targets
        .filter(|target| target.src_path.exists())
        .map(|target| target.name.clone())
        .chain(file_stems(&workspace.package_dir().join("src/bin")))
        .chain(file_stems(&workspace.testcases_dir()))
        .collect()
}

fn file_stems(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Some(entry.path().file_stem()?.to_str()?.to_owned()))
}
