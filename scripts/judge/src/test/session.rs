//! One pass over some suites that have been built: judge every case in parallel, and report in order.

use std::convert::Infallible;
use std::ops::ControlFlow;

use anyhow::{Context, Result};

use super::examiner::Examiner;
use super::report::{Format, Report};
use super::suite::Suite;
use super::tally::Verdicts;
use crate::exit::Exit;
use crate::process::Pool;
use crate::terminal::{self, Progress};
use crate::workspace::build::Build;

pub struct Summary {
    pub verdicts: Verdicts,
    /// Whether some problem could not be judged, through no fault of its solution.
    pub incomplete: bool,
}

impl Summary {
    pub fn exit(&self) -> Exit {
        if self.incomplete {
            Exit::ToolFailed
        } else {
            self.verdicts.exit()
        }
    }
}

pub fn run(suites: &[Suite], build: &Build, pool: &mut Pool, format: Format) -> Summary {
    let mut report = Report::new(format, suites);
    let cases = suites.iter().map(|suite| suite.cases.len() as u64).sum();
    let progress = Progress::bar(cases);
    let mut incomplete = false;
    for suite in suites {
        progress.set_message(&suite.problem);
        let judged = suite.examiner(build).and_then(|examiner| match examiner {
            Ok(examiner) => judge_suite(suite, &examiner, pool, &mut report, &progress),
            Err(error) => {
                progress.suspend(|| report.compile_error(suite, &error));
                Ok(())
            }
        });
        if let Err(error) = judged.with_context(|| suite.problem.clone()) {
            progress.suspend(|| terminal::error(&error));
            incomplete = true;
        }
    }
    Summary {
        verdicts: report.total,
        incomplete,
    }
}

fn judge_suite(
    suite: &Suite,
    examiner: &Examiner,
    pool: &mut Pool,
    report: &mut Report,
    progress: &Progress,
) -> Result<()> {
    report.begin(suite);
    pool.run(
        suite.cases.len(),
        |runner, index| {
            let case = &suite.cases[index];
            examiner.judge(runner, &case.input, case.expected.as_deref())
        },
        |index, judgement| {
            progress.suspend(|| report.case(suite, &suite.cases[index], &judgement));
            progress.advance();
            ControlFlow::<Infallible>::Continue(())
        },
    )?;
    progress.suspend(|| report.end(suite));
    Ok(())
}
