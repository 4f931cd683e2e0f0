//! The Cargo project that the tool was started in: its problems, their cases and their builds.

pub mod build;
pub mod cargo;
pub mod cases;
pub mod config;
pub mod new_files;
pub mod source;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::text;
use cargo::{Metadata, Package, Target};

pub struct Workspace {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    /// The package whose binaries are the problems.
    pub package: Package,
}

impl Workspace {
    /// Finds the workspace round the current folder.
    pub fn find() -> Result<Self> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        if !here.ancestors().any(|dir| dir.join("Cargo.toml").is_file()) {
            bail!(
                "no Cargo.toml in {} or above it; run this inside a workspace",
                here.display()
            );
        }
        let Metadata {
            mut packages,
            workspace_root: root,
            target_directory,
            ..
        } = cargo::metadata(&here, &["--no-deps"])?;
        let position = [root.join("solutions"), root.clone()]
            .iter()
            .find_map(|dir| packages.iter().position(|package| package.dir() == dir))
            .with_context(|| format!("{} has no `solutions` package", root.display()))?;
        Ok(Self {
            package: packages.swap_remove(position),
            root,
            target_dir: target_directory,
        })
    }

    /// Every problem's binary, in natural order.
    pub fn problems(&self) -> Vec<&Target> {
        let mut problems: Vec<_> = self.package.targets_of_kind("bin").collect();
        problems.sort_by(|a, b| natord::compare(&a.name, &b.name));
        problems
    }

    pub fn problem(&self, name: &str) -> Result<&Target> {
        let problems = self.problems();
        let names = problems.iter().map(|problem| problem.name.as_str());
        let found = problems
            .iter()
            .copied()
            .find(|problem| problem.name == name);
        found.ok_or_else(|| text::unknown("problem", name, names))
    }

    /// A generator, brute force, checker or interactor written in Rust.
    pub fn example(&self, name: &str) -> Option<&Target> {
        self.package
            .targets_of_kind("example")
            .find(|example| example.name == name)
    }

    pub fn package_dir(&self) -> &Path {
        self.package.dir()
    }

    /// The folders in the workspace that may hold code: all but the target, the cases and hidden ones.
    pub fn source_dirs(&self) -> Vec<PathBuf> {
        let mut dirs = visible_dirs(&self.root);
        dirs.retain(|dir| !self.target_dir.starts_with(dir) && *dir != self.testcases_dir());
        dirs
    }

    pub fn cases_dirs_without_a_problem(&self) -> Vec<PathBuf> {
        let problems = self.problems();
        let mut dirs = visible_dirs(&self.testcases_dir());
        dirs.retain(|dir| !problems.iter().any(|problem| dir.ends_with(&problem.name)));
        dirs
    }

    pub fn testcases_dir(&self) -> PathBuf {
        self.root.join("testcases")
    }

    pub fn cases_dir(&self, problem: &str) -> PathBuf {
        self.testcases_dir().join(problem)
    }
}

fn visible_dirs(parent: &Path) -> Vec<PathBuf> {
    let entries = parent.read_dir().into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut dirs: Vec<_> = visible
        .map(|entry| entry.path())
        .filter(|path| path.is_dir())
        .collect();
    dirs.sort();
    dirs
}
