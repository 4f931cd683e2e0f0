//! What the user is told about a bundle.

use std::cmp::Reverse;

use anyhow::anyhow;

use super::deliver::Destination;
use super::edition::Edition;
use super::emit::Bundle;
use super::judges::Judge;
use super::rejection::Rejection;
use super::verify::Verification;
use crate::terminal::{self, CAUTION, FAINT, GOOD, STRONG};
use crate::text;
use crate::workspace::build::CompileError;

pub fn ready(bundle: &Bundle, proof: Option<&Verification>, to: &Destination, judge: &Judge) {
    let place = match to {
        Destination::Stdout => "stdout".to_owned(),
        Destination::File(path) | Destination::Device(path) => terminal::path(path),
    };
    let limit = judge
        .source_limit
        .map(|limit| format!(" of {}", grouped(limit)));
    let (size, limit, name) = (
        grouped(bundle.size()),
        limit.unwrap_or_default(),
        &judge.name,
    );
    say(
        to,
        &format!("{STRONG}{place}{STRONG:#}  {size}{limit} bytes for {name}"),
    );
    if !bundle.inlined.is_empty() {
        let titles = bundle.inlined.iter().map(|one| match one.is_minified {
            true => format!("{} (minified)", one.title),
            false => one.title.clone(),
        });
        detail(
            to,
            "inlined",
            &text::escape(Vec::from_iter(titles).join(", ")),
        );
    }
    let Some(proof) = proof else {
        return detail(
            to,
            "checked",
            &format!("{CAUTION}not compiled, and not run{CAUTION:#}"),
        );
    };
    detail(to, "compiled", &compiled(proof, judge));
    detail(to, "ran", &cases(proof));
    if proof.editions.len() < judge.editions.len() {
        let (working, name) = (editions(&proof.editions, "or"), &judge.name);
        let advice = match judge.edition_unknown {
            true => format!("it works only as Rust {working}, and {name}'s edition is not known"),
            false => format!("pick the language entry Rust {working}; it fails in the other"),
        };
        detail(to, "submit", &format!("{CAUTION}{advice}{CAUTION:#}"));
    }
    for name in &proof.unpinned {
        terminal::warning(format_args!(
            "{} may have another version of {name}",
            judge.name
        ));
    }
}

pub fn copied(to: &Destination) {
    detail(to, "copied", "to the clipboard");
}

pub fn rejected(rejection: &Rejection, problem: &str, judge: &Judge) {
    let name = &judge.name;
    let show = |CompileError(errors): &CompileError| terminal::status(errors.trim_end());
    let cause = match rejection {
        Rejection::BrokenSolution(errors) => {
            show(errors);
            format!("{problem} does not compile")
        }
        Rejection::BrokenBundle { errors, rustc } => {
            show(errors);
            format!(
                "{problem} compiles with Cargo, but not as one file for {name} (rustc {rustc}, \
                 edition {}); rewrite what rustc points at",
                editions(&judge.editions, "or")
            )
        }
        Rejection::TooLarge { bundle, limit } => too_large(bundle, *limit, name),
        Rejection::FailsCases { failed, edition } => format!(
            "it fails {} in edition {edition}; `{} test {} --release` shows whether the \
             solution does too",
            text::count(*failed, "case"),
            terminal::tool_name(),
            terminal::command(&[problem.to_owned()])
        ),
    };
    terminal::error(&anyhow!("no bundle: {cause}"));
}

fn too_large(bundle: &Bundle, limit: usize, judge: &str) -> String {
    let mut shares = vec![(bundle.solution_size(), "the solution")];
    shares.extend(bundle.inlined.iter().map(|one| (one.size, &*one.title)));
    shares.sort_by_key(|&(size, _)| Reverse(size));
    let rows = shares
        .iter()
        .map(|&(size, title)| format!("\n{:>9}  {title}", grouped(size)));
    format!(
        "it is {} bytes, and {judge} takes {}; use less of the largest part{}",
        grouped(bundle.size()),
        grouped(limit),
        String::from_iter(rows)
    )
}

fn compiled(proof: &Verification, judge: &Judge) -> String {
    let used = format!(
        "rustc {}, edition {}",
        proof.rustc,
        editions(&proof.editions, "and")
    );
    match &judge.rustc {
        Some(wanted) if !proof.is_judges_rustc => {
            let wanted = text::escape(wanted);
            format!("{used}; {CAUTION}the judge has {wanted}{CAUTION:#}")
        }
        _ => used,
    }
}

fn cases(proof: &Verification) -> String {
    let passed = text::count(proof.tally.passed, "case");
    match (proof.tally.passed, proof.tally.unjudged) {
        (0, 0) => format!("{CAUTION}nothing: there are no cases{CAUTION:#}"),
        (_, 0) => format!("{GOOD}{passed} passed{GOOD:#}"),
        (_, unjudged) => format!("{passed} passed, {CAUTION}{unjudged} UNJUDGED{CAUTION:#}"),
    }
}

fn editions(editions: &[Edition], conjunction: &str) -> String {
    let years: Vec<_> = editions.iter().map(Edition::to_string).collect();
    years.join(&format!(" {conjunction} "))
}

fn grouped(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

fn detail(to: &Destination, label: &str, text: &str) {
    say(to, &format!("  {FAINT}{label:<9}{FAINT:#}{text}"));
}

/// Where the source itself may be going to stdout, nothing else does.
fn say(to: &Destination, line: &str) {
    match to {
        Destination::File(_) => terminal::result(line),
        Destination::Stdout | Destination::Device(_) => terminal::status(line),
    }
}
