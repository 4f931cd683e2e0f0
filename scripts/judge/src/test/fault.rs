//! What went wrong with a run, whatever its output was.

use super::verdict::{Ruling, Verdict};
use crate::process::{Ending, Limit, Limits, Outcome};
use crate::units::Bytes;

/// The ruling on a program that broke a limit, crashed or exited with a code other than 0.
pub fn diagnose(outcome: &Outcome, limits: Limits) -> Option<Ruling> {
    let seconds = limits.time.as_secs_f64();
    let (verdict, reason) = match (outcome.exceeded, &outcome.ending) {
        (None, Ending::Exited(0)) => return None,
        _ if overflowed_its_stack(outcome, limits) => (
            Verdict::RuntimeError,
            "stack overflow: is a recursion endless?".to_owned(),
        ),
        (Some(Limit::Cpu), _) => (
            Verdict::TimeLimit,
            format!("used more than {seconds} s of CPU time"),
        ),
        (Some(Limit::Wall), _) => (
            Verdict::TimeLimit,
            format!("slept or was blocked past the limit of {seconds} s"),
        ),
        (Some(Limit::Memory), _) => (
            Verdict::MemoryLimit,
            format!("used more than {} of memory", limits.memory),
        ),
        (Some(Limit::Output), _) => (
            Verdict::OutputLimit,
            format!("printed more than {}", limits.output),
        ),
        (None, _) if was_refused_memory(&outcome.stderr) => (
            Verdict::MemoryLimit,
            "asked for more memory than the machine has".to_owned(),
        ),
        (None, Ending::Crashed(crash)) => (
            Verdict::RuntimeError,
            panic_message(&outcome.stderr).unwrap_or_else(|| format!("killed by {}", crash.name)),
        ),
        (None, Ending::Exited(code)) => (
            Verdict::RuntimeError,
            panic_message(&outcome.stderr).unwrap_or_else(|| format!("exited with code {code}")),
        ),
    };
    Some(Ruling::new(verdict, reason))
}

/// The stack is as large as the memory limit, so an overflow usually breaks that limit too.
fn overflowed_its_stack(outcome: &Outcome, limits: Limits) -> bool {
    let nearly_all = |size: Bytes| size.0 >= limits.memory.0 / 10 * 9;
    match &outcome.ending {
        Ending::Crashed(crash) => {
            outcome.stderr.contains("has overflowed its stack")
                || crash.memory_fault && nearly_all(outcome.usage.memory.max(outcome.stack))
                || outcome.exceeded == Some(Limit::Memory) && nearly_all(outcome.stack)
        }
        Ending::Exited(_) => false,
    }
}

/// The last words of Rust, C++ and Python when an allocation fails.
fn was_refused_memory(stderr: &str) -> bool {
    stderr.lines().any(|line| {
        line.starts_with("memory allocation of ")
            || line.ends_with("std::bad_alloc")
            || line == "MemoryError"
    })
}

/// A Rust panic's place and the first line of its message.
fn panic_message(stderr: &str) -> Option<String> {
    let mut lines = stderr.lines();
    let place = lines
        .find_map(|line| line.strip_prefix("thread '")?.split_once(" panicked at "))?
        .1;
    let message: String = lines.next().unwrap_or_default().chars().take(120).collect();
    Some(format!("panicked at {place} {message}"))
}
