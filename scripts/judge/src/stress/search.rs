//! Trying inputs of growing size until the solution fails on one.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::schedule::{Probe, Schedule};
use super::trial::{Failure, Trial};
use crate::process::{Pool, Usage};
use crate::terminal::Progress;
use crate::test::verdict::Verdict;

pub struct Statistics {
    pub runs: usize,
    pub elapsed: Duration,
    /// False if nothing could tell a right answer from a wrong one.
    pub checked_answers: bool,
    /// The run in which the solution used the most CPU time.
    pub slowest: (Probe, Usage),
}

impl Statistics {
    pub fn runs_per_second(&self) -> f64 {
        self.runs as f64 / self.elapsed.as_secs_f64()
    }
}

pub fn run(
    trial: &Trial,
    pool: &mut Pool,
    schedule: Schedule,
) -> Result<(Statistics, Option<Failure>)> {
    let started = Instant::now();
    let progress = Progress::bar(schedule.runs as u64);
    let mut statistics = Statistics {
        runs: 0,
        elapsed: Duration::ZERO,
        checked_answers: true,
        slowest: (schedule.probe(0), Usage::default()),
    };
    let failure = pool.run(
        schedule.runs,
        |runner, run| {
            let probe = schedule.probe(run);
            let input = trial.generator.generate(runner, probe)?;
            trial.attempt(runner, probe, &input)
        },
        |run, attempt| {
            let probe = schedule.probe(run);
            statistics.runs += 1;
            statistics.checked_answers &= attempt.verdict != Verdict::Unjudged;
            statistics.elapsed = started.elapsed();
            if attempt.solution.cpu > statistics.slowest.1.cpu {
                statistics.slowest = (probe, attempt.solution);
            }
            let speed = statistics.runs_per_second();
            progress.set_message(&format!("size {}, {speed:.0} runs/s", probe.size));
            progress.advance();
            (attempt.failure).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        },
    )?;
    Ok((statistics, failure))
}
