//! A generator or a brute force: a program whose failure is no fault of the solution.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::process::{Launch, Limit, Limits, Program, Runner, Usage};
use crate::test::excerpt::Excerpt;
use crate::test::fault;
use crate::test::rules::Rules;
use crate::workspace::build::Build;
use crate::workspace::source::Source;

const LEAST_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub enum Role {
    Generator,
    BruteForce,
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Generator => "generator",
            Self::BruteForce => "brute force",
        })
    }
}

pub struct Helper {
    role: Role,
    program: Program,
    limits: Limits,
}

impl Helper {
    pub fn new(role: Role, source: &Source, build: &Build, rules: &Rules) -> Result<Self> {
        Ok(Self {
            role,
            program: source.helper(&role.to_string(), build)?,
            limits: rules.helper_limits(LEAST_TIME.max(rules.limits.time)),
        })
    }

    pub fn launch(&self) -> Launch {
        self.program.launch(self.limits)
    }

    /// Anything but a clean exit is an error. `occasion` says in it which input was in hand.
    pub fn run(
        &self,
        runner: &mut Runner,
        launch: Launch,
        input: Option<&Path>,
        output: &Path,
        occasion: impl Fn() -> String,
    ) -> Result<Usage> {
        let role = self.role;
        let outcome = runner.run(launch, input, output);
        let outcome = outcome.with_context(|| format!("the {role}"))?;
        let Some(fault) = fault::diagnose(&outcome, self.limits) else {
            return Ok(outcome.usage);
        };
        let mut message = format!("the {role} failed {}: {}", occasion(), fault.reason);
        if outcome.exceeded == Some(Limit::Cpu) {
            message += "; a lower --max-size keeps the inputs within its reach";
        }
        for line in Excerpt::of_message(&outcome.stderr).lines {
            message += "\n  | ";
            message += &String::from_utf8_lossy(&line.text);
        }
        bail!(message)
    }
}
