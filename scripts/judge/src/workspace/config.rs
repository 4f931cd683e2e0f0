//! `problem.toml`: what is known about a problem, and how its answers are checked.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::text;
use crate::units::{Megabytes, Seconds, Tolerance};

/// Every key is optional. Users store these files, so a key never changes its meaning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProblemConfig {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Seconds>,
    pub memory_limit: Option<Megabytes>,
    pub output_limit: Option<Megabytes>,
    pub compare: Option<Compare>,
    pub float: Option<Tolerance>,
    pub interactive: Option<bool>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub protocol: Option<Protocol>,
    pub checker_time_limit: Option<Seconds>,
}

/// What counts as the same output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    /// The same lines, apart from trailing spaces and trailing blank lines.
    Lines,
    /// The same bytes.
    Exact,
    /// The same tokens, whatever white space parts them.
    Tokens,
    /// As `Lines`, with upper and lower case alike.
    CaseBlind,
}

/// How a checker or an interactor is called, and what its exit code means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

impl ProblemConfig {
    pub const FILE_NAME: &str = "problem.toml";

    /// Reads the `problem.toml` in a folder of cases. A missing file leaves every key unset.
    pub fn load(cases_dir: &Path) -> Result<Self> {
        load_toml(&cases_dir.join(Self::FILE_NAME))
    }
}

/// Reads an optional TOML file, with errors of one line that say where and what.
pub fn load_toml<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    if path.symlink_metadata().is_err() {
        return Ok(T::default());
    }
    let source = text::read(path)?;
    toml::from_str(&source).or_else(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = source
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1;
        Err(explain(error.message())).with_context(|| format!("{}, line {line}", path.display()))
    })
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
fn explain(message: &str) -> anyhow::Error {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next() {
        Some(key) if message.starts_with("unknown field") => text::unknown("key", key, quoted),
        _ => {
            let plain = message.replace("unknown variant", "unknown value");
            anyhow!(plain.replace("expected f64", "expected a number"))
        }
    }
}
