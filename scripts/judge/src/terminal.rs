//! Colours, messages and progress bars. Colour reaches a terminal only, and honours `NO_COLOR`.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::text;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// Prints a result and a newline to stdout. A reader that has gone (`| head`) is not an error.
pub fn result(text: impl Display) {
    let _ = anstream::stdout().write_all(format!("{text}\n").as_bytes());
}

/// Prints progress and a newline to stderr.
pub fn status(text: impl Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Clears the screen of a terminal on stdout.
pub fn clear() {
    let mut stdout = std::io::stdout();
    let _ = stdout
        .write_all(b"\x1b[H\x1b[2J")
        .and_then(|()| stdout.flush());
}

pub fn warning(message: impl Display) {
    status(format_args!(
        "{CAUTION}warning{CAUTION:#}: {}",
        escape_lines(message)
    ));
}

pub fn error(error: &anyhow::Error) {
    status(format_args!(
        "{BAD}error{BAD:#}: {}",
        escape_lines(format_args!("{error:#}"))
    ));
}

fn escape_lines(message: impl Display) -> String {
    message
        .to_string()
        .lines()
        .map(text::escape)
        .collect::<Vec<_>>()
        .join("\n")
}

/// A path as the user would type it: relative if it lies below the current folder.
pub fn path(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let short = path
        .strip_prefix(here)
        .ok()
        .filter(|short| !short.as_os_str().is_empty());
    text::escape(short.unwrap_or(path).as_os_str().as_encoded_bytes())
}

/// A command line that can be pasted into a shell.
pub fn command(words: &[String]) -> String {
    let line = shlex::Quoter::new()
        .allow_nul(true)
        .join(words.iter().map(String::as_str));
    text::escape(line.expect("only a NUL is ever refused"))
}

/// How the user starts this tool, for the commands that it suggests.
pub fn tool_name() -> &'static str {
    let run_by_cargo = std::env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "judge");
    if run_by_cargo { "cargo judge" } else { "judge" }
}

/// A progress bar on stderr that appears only once the work has proved to be long.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    const QUIET_PERIOD: Duration = Duration::from_millis(300);

    pub fn bar(steps: u64) -> Self {
        Self::new(steps, "[{bar:30}] {pos}/{len} {wide_msg}")
    }

    /// A message alone, for work of unknown length.
    pub fn line() -> Self {
        Self::new(0, "{wide_msg}")
    }

    fn new(steps: u64, template: &'static str) -> Self {
        let style = ProgressStyle::with_template(template).expect("templates are constants");
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_style(style.progress_chars("=> ")),
            started: Instant::now(),
        }
    }

    /// A line that names some slow work, until it is dropped.
    pub fn announce(work: &str) -> Self {
        let progress = Self::line();
        progress.bar.set_draw_target(ProgressDrawTarget::stderr());
        progress.set_message(work);
        progress
    }

    pub fn advance(&self) {
        self.reveal_when_due();
        self.bar.inc(1);
    }

    pub fn set_message(&self, message: &str) {
        self.reveal_when_due();
        self.bar.set_message(text::escape(message));
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    fn reveal_when_due(&self) {
        if self.bar.is_hidden() && self.started.elapsed() > Self::QUIET_PERIOD {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
