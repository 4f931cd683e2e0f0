//! Tells the user what arrived, which file to open and what to run next.

use super::problem::Problem;
use super::scaffold::Scaffold;
use crate::terminal::{self, FAINT, GOOD, STRONG};
use crate::text;

pub fn print(problem: &Problem, scaffold: &Scaffold) {
    let name = &scaffold.name;
    let outcome = match scaffold.files_added {
        _ if scaffold.is_new => format!("{GOOD}created{GOOD:#} {STRONG}{name}{STRONG:#}"),
        0 => format!("nothing to add to {STRONG}{name}{STRONG:#}"),
        added => format!(
            "{GOOD}added{GOOD:#} {} to {STRONG}{name}{STRONG:#}",
            text::count(added, "file")
        ),
    };
    terminal::result(outcome + &summary(problem).unwrap_or_default());
    for warning in problem.warnings.iter().chain(&scaffold.warnings) {
        terminal::warning(warning);
    }
    if problem.config.interactive == Some(true) {
        terminal::warning(format_args!(
            "this problem is interactive, so its samples are not cases; to test it, write \
             examples/{name}_interactor.rs"
        ));
    }

    let mut lines = Vec::new();
    for path in [&scaffold.solution]
        .into_iter()
        .chain(&scaffold.stress_helpers)
    {
        lines.push(format!("  {FAINT}open{FAINT:#}  {}", terminal::path(path)));
    }
    if !scaffold.has_cases {
        let case = terminal::path(&scaffold.cases_dir.join("1.in"));
        let is_interactive = problem.config.interactive == Some(true);
        let answer = if is_interactive { "" } else { " and 1.out" };
        lines.push(format!("  {FAINT}add{FAINT:#}   {case}{answer}"));
    }
    let has_helpers = !scaffold.stress_helpers.is_empty();
    let command = if has_helpers { "stress" } else { "test" };
    let tool = terminal::tool_name();
    lines.push(format!("  {FAINT}run{FAINT:#}   {tool} {command} {name}"));
    terminal::result(lines.join("\n"));
}

fn summary(problem: &Problem) -> Option<String> {
    let config = &problem.config;
    let title = text::escape(config.title.as_ref()?);
    let facts = [
        Some(text::count(problem.samples.len(), "sample")),
        (config.time_limit).map(|limit| format!("{} s", limit.duration().as_secs_f64())),
        config.memory_limit.map(|limit| limit.bytes().to_string()),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
    Some(format!(": {title} {FAINT}({facts}){FAINT:#}"))
}
