//! Several runners at work side by side.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::runner::Runner;

pub struct Pool {
    /// Each is started when it is first needed.
    runners: Vec<Option<Runner>>,
}

impl Pool {
    /// With `jobs` runners, or one for each core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        let jobs = jobs.or_else(|| thread::available_parallelism().ok());
        let size = jobs.map_or(1, NonZeroUsize::get).min(Self::MOST_RUNNERS);
        Self {
            runners: (0..size).map(|_| None).collect(),
        }
    }

    /// Each runner holds two pipes, and the usual limit on open files is 1024.
    const MOST_RUNNERS: usize = 256;

    /// Does `work` for `0..count` in parallel, and hands the results to `receive` in that order,
    /// so that no report depends on timing. It ends early on an error, or when `receive` breaks.
    pub fn run<T: Send, B>(
        &mut self,
        count: usize,
        work: impl Fn(&mut Runner, usize) -> Result<T> + Sync,
        mut receive: impl FnMut(usize, T) -> ControlFlow<B>,
    ) -> Result<Option<B>> {
        let next = AtomicUsize::new(0);
        let (sender, results) = mpsc::channel();
        thread::scope(|scope| {
            for slot in self.runners.iter_mut().take(count) {
                let (sender, next, work) = (sender.clone(), &next, &work);
                scope.spawn(move || {
                    loop {
                        let index = next.fetch_add(1, Ordering::Relaxed);
                        if index >= count {
                            break;
                        }
                        let result = started(slot).and_then(|runner| work(runner, index));
                        if sender.send((index, result)).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            let (mut early, mut due) = (BTreeMap::new(), 0);
            // Leaving this loop drops `results`, which is what stops the workers.
            for (index, result) in results {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    if let ControlFlow::Break(found) = receive(due, result?) {
                        return Ok(Some(found));
                    }
                    due += 1;
                }
            }
            Ok(None)
        })
    }
}

fn started(slot: &mut Option<Runner>) -> Result<&mut Runner> {
    match slot {
        Some(runner) => Ok(runner),
        None => Ok(slot.insert(Runner::start()?)),
    }
}
