//! What a stress test prints.

use super::args::Args;
use super::generator::Generator;
use super::save::Saved;
use super::schedule::Schedule;
use super::search::Statistics;
use super::trial::{Failure, Trial};
use crate::terminal::{self, BAD, CAUTION, FAINT, GOOD, STRONG};
use crate::test::report::evidence;
use crate::test::suite::Suite;
use crate::text;

pub fn success(suite: &Suite, trial: &Trial, schedule: Schedule, statistics: &Statistics) {
    let runs = text::count(statistics.runs, "run");
    let outcome = if statistics.checked_answers {
        format!("{GOOD}{runs} passed{GOOD:#}")
    } else {
        format!("{CAUTION}{runs} with no crash or timeout{CAUTION:#}")
    };
    summary(suite, &outcome, schedule, statistics);
    if !statistics.checked_answers {
        terminal::result("there is no brute force, so no answer was checked");
    }
    let (probe, usage) = statistics.slowest;
    terminal::result(format_args!(
        "slowest  {}\n  input  {}",
        evidence::usage(usage),
        trial.generator.command_for(probe)
    ));
}

pub fn first_failure(
    suite: &Suite,
    schedule: Schedule,
    statistics: &Statistics,
    failure: &Failure,
) {
    let outcome = format!(
        "{BAD}{} in run {}{BAD:#}, at size {} with {}",
        failure.judgement.verdict(),
        statistics.runs,
        failure.probe.size,
        text::count(failure.input.len(), "byte"),
    );
    summary(suite, &outcome, schedule, statistics);
}

pub fn shortest_failure(generator: &Generator, failure: &Failure, saved: Option<&Saved>) {
    let name = saved.map_or("unsaved", |saved| &saved.case.name);
    terminal::result(format_args!(
        "{}{}\nshortest  {}, from {}",
        evidence::headline(name, 0, &failure.judgement),
        evidence::details(&failure.judgement),
        text::count(failure.input.len(), "byte"),
        generator.command_for(failure.probe),
    ));
}

pub fn how_to_reproduce(args: &Args, Saved { case, is_new }: &Saved) {
    let remark = match (is_new, &case.expected) {
        (false, _) => ", which was already there",
        (true, Some(_)) => ", with the right answer",
        (true, None) => ", without an answer",
    };
    let mut words = ["test", &args.problem, "--case", &case.name]
        .map(String::from)
        .to_vec();
    words.extend(args.release.then(|| "--release".to_owned()));
    words.extend(args.overrides.as_flags());
    terminal::result(format_args!(
        "saved as  {}{remark}\nrun again {STRONG}{} {}{STRONG:#}",
        terminal::path(&case.input),
        terminal::tool_name(),
        terminal::command(&words),
    ));
}

fn summary(suite: &Suite, outcome: &str, schedule: Schedule, statistics: &Statistics) {
    terminal::result(format_args!(
        "{STRONG}{}{STRONG:#}  {outcome}  {FAINT}{:.0} runs/s, --seed {}{FAINT:#}",
        text::escape(&suite.problem),
        statistics.runs_per_second(),
        schedule.first_seed,
    ));
}
