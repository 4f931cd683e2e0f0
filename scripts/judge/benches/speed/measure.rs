//! Timing contenders in turns, so that a change in the machine's load reaches them all.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::Project;

pub struct Contender<'a> {
    name: &'a str,
    time: Box<dyn FnMut() -> Duration + 'a>,
}

impl<'a> Contender<'a> {
    pub fn new(name: &'a str, time: impl FnMut() -> Duration + 'a) -> Self {
        Self {
            name,
            time: Box::new(time),
        }
    }

    /// A command that must end with `code`: one that fails early would look fast.
    pub fn command(name: &'a str, mut command: Command, code: i32) -> Self {
        Self::new(name, move || time(&mut command, code))
    }
}

pub fn time(command: &mut Command, code: i32) -> Duration {
    let started = Instant::now();
    let output = command.stdin(Stdio::null()).output().unwrap();
    let elapsed = started.elapsed();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}\n{stderr}");
    elapsed
}

/// Prints a row for each contender, with its ratio to the first. One round warms the caches.
pub fn race(task: &str, rounds: usize, mut contenders: Vec<Contender>) {
    let mut times = vec![Vec::new(); contenders.len()];
    for round in 0..=rounds {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            times.extend(Some((contender.time)()).filter(|_| round > 0));
        }
    }
    let medians = times
        .iter_mut()
        .map(|times| times.select_nth_unstable(rounds / 2).1.as_secs_f64());
    let medians: Vec<_> = medians.collect();
    for (index, (Contender { name, .. }, median)) in contenders.iter().zip(&medians).enumerate() {
        let task = if index == 0 { task } else { "" };
        println!(
            "| {task} | {name} | {:.0} ms | {:.2} |",
            median * 1e3,
            median / medians[0]
        );
    }
}

pub fn program(project: &Project, name: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(name);
    command.args(arguments).current_dir(project.root());
    command
}

pub fn shell(project: &Project, script: &str) -> Command {
    program(project, "sh", &["-c", script])
}

pub fn is_installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|dir| dir.join(program).is_file())
}
