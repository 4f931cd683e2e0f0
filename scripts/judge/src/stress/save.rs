//! Keeping a failing input as a case, so that `judge test` runs it from now on.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::trial::Failure;
use crate::test::suite::Suite;
use crate::workspace::cases::Case;

pub struct Saved {
    pub case: Case,
    /// False if an earlier run had stored the same input and answer.
    pub is_new: bool,
}

pub fn as_case(suite: &Suite, failure: &Failure) -> Result<Saved> {
    if let Some(case) = suite.cases.iter().find(|case| is_same(case, failure)) {
        return Ok(Saved {
            case: case.clone(),
            is_new: false,
        });
    }
    let dir = &suite.cases_dir;
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    let file = |name: &str, extension: &str| dir.join(name).with_extension(extension);
    let is_free = |name: &String| {
        let is_absent = |extension| file(name, extension).symlink_metadata().is_err();
        ["in", "out", "ans"].into_iter().all(is_absent)
    };
    let mut names = (1u64..).map(|number| format!("stress_{number}"));
    let name = names.find(is_free).expect("a folder is finite");
    let mut case = Case {
        input: file(&name, "in"),
        expected: None,
        name,
    };
    // The input comes last, because it is what makes a case, and a watcher may be looking.
    if let Some(answer) = &failure.answer {
        create(case.expected.insert(file(&case.name, "out")), answer)?;
    }
    create(&case.input, &failure.input)?;
    Ok(Saved { case, is_new: true })
}

fn is_same(case: &Case, failure: &Failure) -> bool {
    let holds = |file: &Path, bytes: &[u8]| {
        let same_length = |metadata: fs::Metadata| metadata.len() == bytes.len() as u64;
        file.metadata().is_ok_and(same_length) && fs::read(file).is_ok_and(|own| own == bytes)
    };
    holds(&case.input, &failure.input)
        && failure.answer.as_ref().is_none_or(|answer| {
            (case.expected.as_ref()).is_some_and(|expected| holds(expected, answer))
        })
}

fn create(path: &Path, contents: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| {
        file.write_all(contents).inspect_err(|_| {
            let _ = fs::remove_file(path);
        })
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}
