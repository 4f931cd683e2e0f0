//! Looking for a shorter failing input. Every candidate comes from the generator, so it is valid:
//! cutting pieces out of an input would break its format or its constraints.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;

use super::schedule::Schedule;
use super::trial::{Failure, Trial};
use crate::process::{Pool, Runner};
use crate::terminal::{self, Progress};
use crate::text;

const RUNS_PER_ROUND: usize = 400;
const MOST_ROUNDS: usize = 6;

/// How long the solution and the brute force may run in all. Only slow ones get near it.
const TIME_BUDGET: Duration = Duration::from_secs(20);

/// Each round tries fresh seeds on the sizes up to the best failure's. The first round that finds
/// nothing shorter is the last.
pub fn run(trial: &Trial, pool: &mut Pool, mut schedule: Schedule, first: Failure) -> Failure {
    let mut shrinker = Shrinker {
        best: first,
        budget: TIME_BUDGET,
        progress: Progress::line(),
    };
    for _ in 0..MOST_ROUNDS {
        let length = shrinker.best.input.len();
        schedule = schedule.followed_by(RUNS_PER_ROUND, shrinker.best.probe.size);
        if let Err(error) = shrinker.round(trial, pool, schedule) {
            // The failure in hand stands, whatever happens on other inputs.
            let warn = || terminal::warning(format_args!("shrinking stopped: {error:#}"));
            shrinker.progress.suspend(warn);
            break;
        }
        if shrinker.best.input.len() == length || shrinker.budget.is_zero() {
            break;
        }
    }
    shrinker.best
}

struct Shrinker {
    best: Failure,
    budget: Duration,
    progress: Progress,
}

impl Shrinker {
    fn round(&mut self, trial: &Trial, pool: &mut Pool, schedule: Schedule) -> Result<()> {
        let length_to_beat = self.best.input.len() as u64;
        let attempt_if_shorter = |runner: &mut Runner, run| {
            let probe = schedule.probe(run);
            let input = trial.generator.generate(runner, probe)?;
            let is_shorter = input.metadata()?.len() < length_to_beat;
            (is_shorter.then(|| trial.attempt(runner, probe, &input))).transpose()
        };
        pool.run(schedule.runs, attempt_if_shorter, |run, attempt| {
            let size = schedule.probe(run).size;
            if size > self.best.probe.size || self.budget.is_zero() {
                return ControlFlow::Break(());
            }
            if let Some(attempt) = attempt {
                self.budget = self.budget.saturating_sub(attempt.cost);
                if let Some(failure) = attempt.failure
                    && failure.input.len() < self.best.input.len()
                {
                    self.best = failure;
                }
            }
            let shortest = text::count(self.best.input.len(), "byte");
            (self.progress).set_message(&format!("shrinking: {shortest}; trying size {size}"));
            ControlFlow::Continue(())
        })?;
        Ok(())
    }
}
