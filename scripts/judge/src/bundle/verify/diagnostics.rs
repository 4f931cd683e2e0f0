//! rustc's errors, and the changes that it proposes with them.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::workspace::build::CompileError;

/// A fault in a bundle can repeat hundreds of times.
const SHOWN_ERRORS: usize = 5;

pub struct Diagnostics(Vec<Diagnostic>);

#[derive(Default, Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<IgnoredAny>,
    rendered: Option<String>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Span {
    byte_start: usize,
    byte_end: usize,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
}

impl Diagnostics {
    pub fn parse(stderr: &str) -> Self {
        let plain = |line: &str| Diagnostic {
            level: "error".to_owned(),
            rendered: Some(format!("{line}\n")),
            ..Diagnostic::default()
        };
        let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| plain(line));
        let all = stderr.lines().map(parse);
        Self(all.filter(|one| one.level.starts_with("error")).collect())
    }

    pub fn rendered(&self) -> CompileError {
        let texts = self.0.iter().filter_map(|error| error.rendered.as_deref());
        CompileError(texts.take(SHOWN_ERRORS).collect())
    }

    /// The changes after byte `start` that bring an older edition's code to a newer one, as
    /// `cargo fix --edition` would make them.
    ///
    /// Those errors have no code. Errors that pruning can cause all have one, and what rustc
    /// proposes for them might compile and mean something else.
    pub fn migration(&self, start: usize) -> Vec<(Range<usize>, String)> {
        let uncoded = self.0.iter().filter(|error| error.code.is_none());
        let mut changes: Vec<_> = uncoded
            .filter_map(|error| error.migration(start))
            .flatten()
            .collect();
        // An error in a macro is reported for each call.
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        changes.dedup();
        changes
    }
}

impl Diagnostic {
    fn migration(&self, start: usize) -> Option<Vec<(Range<usize>, String)>> {
        // The one error of this kind that comes without a proposal.
        if self.message == "extern blocks must be unsafe" {
            let at = Some(self.spans.first()?.byte_start).filter(|&at| at >= start)?;
            return Some(vec![(at..at, "unsafe ".to_owned())]);
        }
        self.children.iter().find_map(|help| help.changes(start))
    }

    fn changes(&self, start: usize) -> Option<Vec<(Range<usize>, String)>> {
        let change = |span: &Span| {
            let is_sure = span.suggestion_applicability.as_deref() == Some("MachineApplicable");
            let text = span.suggested_replacement.clone()?;
            (is_sure && span.byte_start >= start).then_some((span.byte_start..span.byte_end, text))
        };
        let changes: Vec<_> = self.spans.iter().map(change).collect::<Option<_>>()?;
        (!changes.is_empty()).then_some(changes)
    }
}
