//! One run: the brute force and the solution on one generated input.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use super::generator::Generator;
use super::helper::Helper;
use super::schedule::Probe;
use crate::process::{Runner, Usage};
use crate::test::examiner::Examiner;
use crate::test::stored;
use crate::test::verdict::{Judgement, Verdict};

pub struct Trial {
    pub generator: Generator,
    pub brute_force: Option<Helper>,
    pub examiner: Examiner,
}

pub struct Attempt {
    pub verdict: Verdict,
    pub solution: Usage,
    /// The time that the solution and the brute force took together.
    pub cost: Duration,
    pub failure: Option<Failure>,
}

pub struct Failure {
    pub probe: Probe,
    pub input: Vec<u8>,
    /// What the brute force printed.
    pub answer: Option<Vec<u8>>,
    pub judgement: Judgement,
}

impl Trial {
    /// Judges the solution on `input`, which the generator made from `probe`.
    pub fn attempt(&self, runner: &mut Runner, probe: Probe, input: &Path) -> Result<Attempt> {
        let occasion = || format!("on the input from `{}`", self.generator.command_for(probe));
        let (mut answer, mut cost) = (None, Duration::ZERO);
        if let Some(brute_force) = &self.brute_force {
            // The examiner cleans the solution's input, and both must read the same bytes.
            let input = stored::cleaned(input, runner.scratch("clean-generated"))?;
            let output = answer.insert(runner.scratch("answer"));
            let launch = brute_force.launch();
            cost += (brute_force.run(runner, launch, Some(&input), output, occasion)?).cpu;
        }
        let judgement = self.examiner.judge(runner, input, answer.as_deref())?;
        let (verdict, solution) = (judgement.verdict(), judgement.usage);
        cost += match verdict {
            Verdict::TimeLimit => solution.wall,
            _ => solution.cpu,
        };
        let failure = match verdict {
            Verdict::Accepted | Verdict::Unjudged => None,
            Verdict::CheckerFailed => bail!("{}, {}", judgement.ruling.reason, occasion()),
            _ => Some(Failure {
                probe,
                input: fs::read(input)?,
                answer: answer.map(fs::read).transpose()?,
                judgement,
            }),
        };
        Ok(Attempt {
            verdict,
            solution,
            cost,
            failure,
        })
    }
}
