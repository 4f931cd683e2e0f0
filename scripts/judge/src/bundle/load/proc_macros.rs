//! Procedural macros, which cannot run on a judge that lacks them.
//!
//! proconio's two attributes become calls of declarative macros with the same names and effects.
//! Any other crate of them is loaded as a list of its names, so that pruning can tell whether one
//! is used.

use anyhow::Result;
use proc_macro2::{Delimiter, TokenTree};

use super::attributes::{self, Attribute};
use crate::bundle::edits::{self, Edits};
use crate::bundle::imports::{self, Binding};
use crate::bundle::tokens::{self, Tokens};

pub const PROCONIO_DERIVE: &str = "proconio-derive";
pub const DECLARATIVE_PROCONIO_DERIVE: &str = include_str!("proconio_derive.rs.txt");
pub const PROCONIO_ATTRIBUTES: [&str; 2] = [FASTOUT, DERIVE_READABLE];

const FASTOUT: &str = "fastout";
const DERIVE_READABLE: &str = "derive_readable";

/// The names of the macros that a crate's root file defines.
pub fn names(tokens: &[TokenTree]) -> Vec<String> {
    let name = |(run, item): (Vec<Attribute>, usize)| {
        run.iter().find_map(|attribute| {
            if attribute.is("proc_macro_derive") {
                return attributes::arguments(&attribute.meta)
                    .ident(0)
                    .map(tokens::name);
            }
            let is_macro = attribute.is("proc_macro") || attribute.is("proc_macro_attribute");
            tokens
                .ident(item + 2)
                .filter(|_| is_macro)
                .map(tokens::name)
        })
    };
    attributes::items(tokens).filter_map(name).collect()
}

/// Turns `#[fastout] fn f() { .. }` into `fn f() { fastout! { .. }}`, and `#[derive_readable] ..`
/// into `derive_readable! { .. }`.
pub fn call_proconio_attributes(text: String) -> Result<String> {
    if !PROCONIO_ATTRIBUTES.iter().any(|name| text.contains(name)) {
        return Ok(text);
    }
    let mut edits = Edits::new(&text);
    convert(&tokens::lex(&text)?, &[], &mut edits);
    Ok(edits.apply())
}

/// `renames` pairs each name that an import gives with the name that it stands for.
fn convert(tokens: &[TokenTree], renames: &[(String, String)], edits: &mut Edits) {
    let mut renames = renames.to_vec();
    let declarations = (0..tokens.len()).filter(|&at| tokens.is_word(at, "use"));
    for import in declarations
        .filter_map(|at| imports::at(tokens, at))
        .flat_map(|(all, _)| all)
    {
        if let Binding::Name(name) = &import.binding {
            renames.push((name.clone(), import.last_segment().to_owned()));
        }
    }
    for (run, item) in attributes::items(tokens) {
        for attribute in &run {
            let last = attribute.meta.ident(before_end(&attribute.meta));
            let Some(written) = last.map(tokens::name) else {
                continue;
            };
            let renamed = renames.iter().rfind(|(name, _)| *name == written);
            let meaning = renamed.map_or(&written, |(_, original)| original);
            if PROCONIO_ATTRIBUTES.contains(&meaning.as_str()) {
                wrap(&tokens[item..], &run, attribute, meaning == FASTOUT, edits);
            }
        }
    }
    for group in (0..tokens.len()).filter_map(|at| tokens.group(at)) {
        convert(&tokens::list(group.stream()), &renames, edits);
    }
}

fn before_end(tokens: &[TokenTree]) -> usize {
    tokens::before(tokens.len(), 1)
}

fn wrap(
    item: &[TokenTree],
    run: &[Attribute],
    attribute: &Attribute,
    body_only: bool,
    edits: &mut Edits,
) {
    let is_last =
        |&at: &usize| item.is_punct(at, ';') || item.delimited(at, Delimiter::Brace).is_some();
    let Some(last) = (0..item.len()).find(is_last) else {
        return;
    };
    let last = item[last].span().byte_range();
    let path = edits.original(edits::extent(&attribute.meta));
    if body_only {
        edits.remove(attribute.bytes());
        edits.insert(last.start + 1, format!(" {path}! {{"));
        edits.insert(last.end, "}");
    } else {
        edits.insert(run[0].bytes().start, format!("{path}! {{\n"));
        edits.remove(attribute.bytes());
        edits.insert(last.end, "\n}");
    }
}
