//! How many cases got each verdict, and the exit status that follows.

use std::collections::BTreeMap;

use super::verdict::Verdict;
use crate::exit::Exit;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub unjudged: usize,
}

#[derive(Default)]
pub struct Verdicts(BTreeMap<Verdict, usize>);

impl Verdicts {
    pub fn add(&mut self, verdict: Verdict) {
        *self.0.entry(verdict).or_default() += 1;
    }

    pub fn counts(&self) -> impl Iterator<Item = (Verdict, usize)> {
        self.0.iter().map(|(&verdict, &count)| (verdict, count))
    }

    pub fn tally(&self) -> Tally {
        let count = |verdict| self.0.get(&verdict).copied().unwrap_or(0);
        let (passed, unjudged) = (count(Verdict::Accepted), count(Verdict::Unjudged));
        Tally {
            passed,
            failed: self.0.values().sum::<usize>() - passed - unjudged,
            unjudged,
        }
    }

    /// A run that judged nothing has not passed.
    pub fn exit(&self) -> Exit {
        let least = if self.tally().passed == 0 {
            Exit::SolutionFailed
        } else {
            Exit::Success
        };
        self.0
            .keys()
            .map(|verdict| verdict.exit())
            .fold(least, Exit::max)
    }
}
