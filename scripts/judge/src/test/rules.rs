//! How a problem is judged: flags override `problem.toml`, which overrides the defaults.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::compare::Comparison;
use crate::process::Limits;
use crate::units::{Bytes, Megabytes, Seconds, Tolerance};
use crate::workspace::Workspace;
use crate::workspace::config::{Compare, ProblemConfig, Protocol};
use crate::workspace::source::Source;

const DEFAULT_LIMITS: Limits = Limits {
    time: Duration::from_secs(2),
    memory: Bytes::megabytes(1024),
    output: Bytes::megabytes(256),
};

const DEFAULT_CHECKER_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Overriding problem.toml")]
pub struct Overrides {
    /// CPU time for each case [default: 2]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    /// Memory and stack for each case [default: 1024]
    #[arg(long, value_name = "MB")]
    memory_limit: Option<Megabytes>,
    /// Output for each case [default: 256]
    #[arg(long, value_name = "MB")]
    output_limit: Option<Megabytes>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", conflicts_with_all = ["checker", "interactor"])]
    float: Option<Tolerance>,
    /// Let this program decide whether an output is right
    #[arg(long, value_name = "CMD")]
    checker: Option<String>,
    /// Let the solution talk to this program
    #[arg(long, value_name = "CMD")]
    interactor: Option<String>,
    /// How the checker or interactor is called [default: testlib]
    #[arg(long)]
    protocol: Option<Protocol>,
}

impl Overrides {
    /// The flags as they were given, for a command that must judge in the same way.
    pub fn as_flags(&self) -> Vec<String> {
        fn flag(name: &str, value: Option<impl Display>) -> Option<[String; 2]> {
            value.map(|value| [format!("--{name}"), value.to_string()])
        }
        let protocol = self
            .protocol
            .and_then(|protocol| protocol.to_possible_value());
        let flags = [
            flag("time-limit", self.time_limit),
            flag("memory-limit", self.memory_limit),
            flag("output-limit", self.output_limit),
            flag("float", self.float),
            flag("checker", self.checker.as_ref()),
            flag("interactor", self.interactor.as_ref()),
            flag("protocol", protocol.as_ref().map(|value| value.get_name())),
        ];
        flags.into_iter().flatten().flatten().collect()
    }
}

pub struct Rules {
    pub limits: Limits,
    pub comparison: Comparison,
    pub interactive: bool,
    pub checker: Option<Source>,
    pub interactor: Option<Source>,
    pub protocol: Protocol,
    pub checker_time: Duration,
}

impl Rules {
    pub fn load(
        problem: &str,
        cases_dir: &Path,
        workspace: Option<&Workspace>,
        flags: &Overrides,
    ) -> Result<Self> {
        let config = ProblemConfig::load(cases_dir)?;
        let file = || {
            cases_dir
                .join(ProblemConfig::FILE_NAME)
                .display()
                .to_string()
        };
        if config.float.is_some() && matches!(config.compare, Some(Compare::Exact | Compare::Lines))
        {
            bail!(
                "{}: `float` compares token by token; remove it or `compare`",
                file()
            );
        }
        let referee =
            |role: &str, flag: &Option<String>, stored: &Option<String>| match (flag, stored) {
                (Some(command), _) => Source::of_command(command, Path::new("."), workspace)
                    .context(format!("--{role}"))
                    .map(Some),
                (None, Some(command)) => Source::of_command(command, cases_dir, workspace)
                    .with_context(file)
                    .map(Some),
                (None, None) => {
                    Ok(workspace
                        .and_then(|workspace| Source::by_convention(workspace, problem, role)))
                }
            };
        let interactor = referee("interactor", &flags.interactor, &config.interactor)?;
        let checker = referee("checker", &flags.checker, &config.checker)?;
        let size = |chosen: Option<Megabytes>, default| chosen.map_or(default, Megabytes::bytes);
        Ok(Self {
            limits: Limits {
                time: flags
                    .time_limit
                    .or(config.time_limit)
                    .map_or(DEFAULT_LIMITS.time, Seconds::duration),
                memory: size(
                    flags.memory_limit.or(config.memory_limit),
                    DEFAULT_LIMITS.memory,
                ),
                output: size(
                    flags.output_limit.or(config.output_limit),
                    DEFAULT_LIMITS.output,
                ),
            },
            comparison: Comparison {
                mode: config.compare.unwrap_or(Compare::Lines),
                float: flags.float.or(config.float),
            },
            interactive: interactor.is_some() || config.interactive == Some(true),
            // `--float` asks for the built-in comparison, whatever is stored.
            checker: checker.filter(|_| flags.float.is_none()),
            interactor,
            protocol: flags.protocol.or(config.protocol).unwrap_or_default(),
            checker_time: config
                .checker_time_limit
                .map_or(DEFAULT_CHECKER_TIME, Seconds::duration),
        })
    }

    pub fn referees(&self) -> impl Iterator<Item = &Source> {
        self.checker.iter().chain(&self.interactor)
    }

    /// Limits for a program that is not on trial, such as a checker or a generator.
    pub fn helper_limits(&self, time: Duration) -> Limits {
        Limits {
            time,
            memory: self.limits.memory.max(Bytes::megabytes(2048)),
            output: self.limits.output.max(DEFAULT_LIMITS.output),
        }
    }
}
