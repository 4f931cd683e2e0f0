//! Emitting: the solution's own text, and below it one module for each inlined crate.

mod format;
mod minify;
mod notice;
pub mod seal;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::edits::Edits;
use super::graph::{CrateId, Graph};
use super::load::{Loaded, Loader};
use super::prune::Pruned;
use notice::Notices;

/// Cargo silences the lints of dependencies. `static_mut_refs` is an error from edition 2024 on.
const NO_LINTS: &str = "#[allow(warnings, static_mut_refs)]";

#[derive(Clone, Copy)]
pub enum Style {
    /// As many crates are formatted as this many bytes allow.
    FormattedWithin(usize),
    Minified,
}

#[derive(Clone)]
pub struct Bundle {
    /// All but the seal.
    pub code: String,
    /// How many bytes at the start are the solution's.
    pub solution_size: usize,
    pub inlined: Vec<Inlined>,
    /// The crates that the bundle takes from the judge.
    pub provided: BTreeSet<CrateId>,
}

#[derive(Clone)]
pub struct Inlined {
    pub title: String,
    pub size: usize,
    pub is_minified: bool,
}

struct Section<'a> {
    library: &'a Pruned,
    is_third_party: bool,
    notice: String,
    module: String,
    is_minified: bool,
}

impl Bundle {
    pub fn emit(loader: &Loader, solution: &Loaded, libraries: &[Pruned], style: Style) -> Self {
        let mut notices = Notices::default();
        let section = |library| Section::new(loader, library, &mut notices, style);
        let mut sections: Vec<_> = libraries.iter().map(section).collect();
        let mut code = format!("{}\n", solution.text.trim_end());
        let solution_size = code.len();
        if let Style::FormattedWithin(limit) = style {
            minify_to_fit(&mut sections, limit.saturating_sub(pasted_size(&code)));
        }
        code.extend(sections.iter().map(Section::text));

        let named = libraries.iter().flat_map(|library| &library.uses);
        let named = named.chain(&solution.uses).copied();
        Self {
            code,
            solution_size,
            inlined: sections
                .iter()
                .map(|one| one.summary(loader.graph))
                .collect(),
            provided: named.filter(|&id| loader.module(id).is_none()).collect(),
        }
    }

    /// The same with some ranges of inlined code replaced.
    pub fn amended(&self, changes: impl IntoIterator<Item = (Range<usize>, String)>) -> Self {
        let mut edits = Edits::new(&self.code);
        for (range, text) in changes {
            edits.replace(range, text);
        }
        Self {
            code: edits.apply(),
            ..self.clone()
        }
    }

    /// The text to submit.
    pub fn source(&self) -> String {
        seal::apply(&self.code)
    }

    pub fn size(&self) -> usize {
        self.source().len()
    }
}

impl<'a> Section<'a> {
    fn new(loader: &Loader, library: &'a Pruned, notices: &mut Notices, style: Style) -> Self {
        let package = &loader.graph.crates[library.id];
        let is_third_party = loader.is_third_party(library.id);
        let formatted = match style {
            Style::FormattedWithin(_) => format::format(library.module.clone()),
            Style::Minified => None,
        };
        Self {
            library,
            is_third_party,
            notice: match is_third_party {
                true => notices.of(package),
                false => String::new(),
            },
            is_minified: formatted.is_none(),
            module: formatted.unwrap_or_else(|| minify::minify(library.module.clone())),
        }
    }

    fn text(&self) -> String {
        format!("\n{}{NO_LINTS}\n{}\n", self.notice, self.module.trim_end())
    }

    fn summary(&self, graph: &Graph) -> Inlined {
        let package = &graph.crates[self.library.id];
        Inlined {
            title: match self.is_third_party {
                true => format!("{} {}", package.package, package.version),
                false => graph.library(self.library.id).name.clone(),
            },
            size: self.text().len(),
            is_minified: self.is_minified,
        }
    }
}

/// Other people's crates go first, and of those the largest.
fn minify_to_fit(sections: &mut [Section], room: usize) {
    let size = |sections: &[Section]| {
        let text: String = sections.iter().map(Section::text).collect();
        pasted_size(&seal::apply(&text))
    };
    while size(sections) > room {
        let formatted = sections.iter_mut().filter(|one| !one.is_minified);
        let Some(next) =
            formatted.min_by_key(|one| Reverse((one.is_third_party, one.module.len())))
        else {
            return;
        };
        next.module = minify::minify(next.library.module.clone());
        next.is_minified = true;
    }
}

/// A browser sends each line of a form with a two-byte end.
fn pasted_size(text: &str) -> usize {
    text.len() + text.lines().count()
}
