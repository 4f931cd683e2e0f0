//! The judges: built-in rows of data, and the workspace's additions and corrections.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::edition::Edition;
use crate::text;
use crate::workspace::config::load_toml;

pub const FILE_NAME: &str = "judge.toml";
const DEFAULT_JUDGE: &str = "atcoder";

pub struct Judge {
    pub name: String,
    /// A version such as `1.89.0` or `1.85`, if it is known.
    pub rustc: Option<String>,
    /// Where that compiler is on this machine, if the user says.
    pub rustc_path: Option<PathBuf>,
    /// Never empty.
    pub editions: Vec<Edition>,
    /// The judge has one of `editions`, and nobody knows which: there is no entry to pick.
    pub edition_unknown: bool,
    pub cfg: Vec<String>,
    /// In bytes.
    pub source_limit: Option<usize>,
    pub crates: BTreeMap<String, JudgeCrate>,
}

/// A crate that is installed on a judge.
#[derive(Clone, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a version, or a table with `version` and `features`"
)]
pub enum JudgeCrate {
    Version(String),
    Detailed {
        version: String,
        #[serde(default)]
        features: Vec<String>,
    },
}

impl JudgeCrate {
    /// The version, unless it is not known.
    pub fn version(&self) -> Option<&str> {
        let (Self::Version(version) | Self::Detailed { version, .. }) = self;
        (version != "*").then_some(version.trim_start_matches('='))
    }

    pub fn features(&self) -> &[String] {
        match self {
            Self::Version(_) => &[],
            Self::Detailed { features, .. } => features,
        }
    }
}

/// Users store these, so a key never changes its meaning.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    hosts: Option<Vec<String>>,
    rustc: Option<String>,
    rustc_path: Option<PathBuf>,
    editions: Option<Vec<Edition>>,
    edition_unknown: Option<bool>,
    cfg: Option<Vec<String>>,
    source_limit: Option<usize>,
    crates: Option<BTreeMap<String, JudgeCrate>>,
}

impl Row {
    fn or(self, built_in: Self) -> Self {
        let editions_given = self.editions.as_ref().map(|_| false);
        Self {
            hosts: self.hosts.or(built_in.hosts),
            rustc: self.rustc.or(built_in.rustc),
            rustc_path: self.rustc_path,
            editions: self.editions.or(built_in.editions),
            edition_unknown: self
                .edition_unknown
                .or(editions_given)
                .or(built_in.edition_unknown),
            cfg: self.cfg.or(built_in.cfg),
            source_limit: self.source_limit.or(built_in.source_limit),
            crates: self.crates.or(built_in.crates),
        }
    }

    fn serves(&self, host: &str) -> bool {
        let covers = |own: &String| host == own || host.ends_with(&format!(".{own}"));
        self.hosts.iter().flatten().any(covers)
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judges {
    #[serde(default)]
    judges: BTreeMap<String, Row>,
    #[serde(skip)]
    file: PathBuf,
}

impl Judges {
    pub fn load(workspace_root: &Path) -> Result<Self> {
        let mut all: Self =
            toml::from_str(include_str!("judges.toml")).expect("the built-in rows are valid");
        all.file = workspace_root.join(FILE_NAME);
        for (name, row) in load_toml::<Self>(&all.file)?.judges {
            let built_in = all.judges.remove(&name).unwrap_or_default();
            all.judges.insert(name, row.or(built_in));
        }
        Ok(all)
    }

    /// The judge that a problem's URL belongs to.
    pub fn name_for_url(&self, url: &str) -> Option<&str> {
        let address = url.split_once("://").map_or(url, |(_, rest)| rest);
        let host = address.split(['/', ':', '?', '#']).next()?.to_lowercase();
        let found = self.judges.iter().find(|(_, row)| row.serves(&host));
        found.map(|(name, _)| name.as_str())
    }

    /// The judge called `name`, or else the default one.
    pub fn take(mut self, name: Option<&str>) -> Result<Judge> {
        let name = name.unwrap_or(DEFAULT_JUDGE);
        let Some(row) = self.judges.remove(name) else {
            let known = self.judges.keys().map(String::as_str);
            return Err(text::unknown("judge", name, known));
        };
        let file = self.file.display();
        let fit_for_a_path = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        ensure!(
            !name.is_empty() && name.chars().all(fit_for_a_path),
            "{file}: a judge's name is made of letters, digits, `-` and `_`, unlike `{name}`"
        );
        let editions = row.editions.unwrap_or_else(|| vec![Edition::RUST_2021]);
        ensure!(
            !editions.is_empty() && !editions.contains(&Edition::RUST_2015),
            "{file}: `{name}` needs one or more editions, from 2018 on"
        );
        Ok(Judge {
            name: name.to_owned(),
            rustc: row.rustc,
            rustc_path: row
                .rustc_path
                .map(|path| self.file.with_file_name("").join(path)),
            editions,
            edition_unknown: row.edition_unknown.unwrap_or(false),
            cfg: row.cfg.unwrap_or_default(),
            source_limit: row.source_limit,
            crates: row.crates.unwrap_or_default(),
        })
    }
}
