//! Everything that a piece of code may refer to, read from its tokens.
//!
//! Without types, and with no regard for local variables, this errs on the side of too much.

use std::collections::BTreeSet;

use proc_macro2::{TokenStream, TokenTree};

use crate::bundle::imports::{self, Import};
use crate::bundle::tokens::{self, Tokens, before};

pub type Path = Vec<String>;

#[derive(Default)]
pub struct Mentions {
    pub paths: BTreeSet<Path>,
    /// The macro calls, each with its input.
    pub calls: Vec<(Path, TokenStream)>,
    /// Methods and associated constants, of whatever type.
    pub members: BTreeSet<String>,
    /// The `use` declarations and the modules inside the code.
    pub imports: Vec<Import>,
    pub modules: Vec<String>,
    /// The words that are passed to macros.
    pub macro_arguments: BTreeSet<String>,
    /// Whether it has a `.$name` or the like, which makes a member of a macro's argument.
    pub splices_members: bool,
    /// Whether it has a `$name!(..)`, which can call any macro that it names.
    pub splices_calls: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Top,
    Nested,
    InMacroCall,
}

impl Mentions {
    pub fn of(code: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(&tokens::list(code), Depth::Top);
        mentions
    }

    /// Of what a macro makes, which may be the members of an `impl`.
    pub fn of_expansion(code: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(&tokens::list(code), Depth::Nested);
        mentions
    }

    fn scan(&mut self, tokens: &[TokenTree], depth: Depth) {
        let mut at = 0;
        while at < tokens.len() {
            match &tokens[at] {
                TokenTree::Group(group) => {
                    let inside = match tokens.macro_arguments(before(at, 2)) {
                        Some(_) => Depth::InMacroCall,
                        None => depth.max(Depth::Nested),
                    };
                    self.scan(&tokens::list(group.stream()), inside);
                }
                TokenTree::Literal(_) => self.format_string(&tokens.string(at).unwrap_or_default()),
                TokenTree::Punct(punct) if punct.as_char() == '$' => {
                    self.splices_members |= names_member(tokens, at) || defines_member(tokens, at);
                    self.splices_calls |= tokens.macro_arguments(at + 1).is_some();
                }
                TokenTree::Punct(_) => {}
                TokenTree::Ident(_) => at = self.word(tokens, at, depth),
            }
            at += 1;
        }
    }

    /// Reads what starts with the word at `at`, and returns the position of its last token.
    fn word(&mut self, tokens: &[TokenTree], mut at: usize, depth: Depth) -> usize {
        let name = tokens::name(tokens.ident(at).expect("the caller saw a word"));
        if tokens.is_punct(before(at, 1), '$') || tokens.is_punct(before(at, 1), '\'') {
            return at;
        }
        if name == "use"
            && let Some((imports, end)) = imports::at(tokens, at)
        {
            self.imports.extend(imports);
            return end;
        }
        if depth == Depth::InMacroCall {
            self.macro_arguments.insert(name.clone());
        }
        // A nested definition may be part of an `impl`, whose trait must then declare it.
        if depth != Depth::Top && defines_member(tokens, at) {
            self.members.insert(name.clone());
        }
        if tokens.is_word(before(at, 1), "mod") {
            self.modules.push(name);
        } else if names_member(tokens, at) {
            let is_field = tokens.follows_dot(at)
                && matches!(tokens.get(at + 1), Some(TokenTree::Punct(next)) if !":$".contains(next.as_char()));
            if !is_field {
                self.members.insert(name);
            }
        } else if !tokens.is_word(before(at, 1), "fn")
            && !tokens.ident(at).is_some_and(tokens::is_keyword)
        {
            let mut path = vec![name];
            while let (true, Some(next)) = (tokens.is_separator(at + 1), tokens.ident(at + 3)) {
                path.push(tokens::name(next));
                at += 3;
            }
            match tokens.macro_arguments(at) {
                Some(input) => self.calls.push((path, input.stream())),
                None => drop(self.paths.insert(path)),
            }
        }
        at
    }

    /// `{LIMIT}` and `{:WIDTH$}` name things. Any string may end up as a format string.
    fn format_string(&mut self, text: &str) {
        for after_brace in text.split('{').skip(1) {
            let placeholder = after_brace.split('}').next().unwrap_or_default();
            let words = placeholder.split(|c: char| !c.is_alphanumeric() && c != '_');
            // A width may have a flag before it: `{:0WIDTH$}`.
            let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
            let names = names.filter(|name| !name.is_empty());
            self.paths.extend(names.map(|name| vec![name.to_owned()]));
        }
    }
}

fn names_member(tokens: &[TokenTree], at: usize) -> bool {
    tokens.follows_dot(at) || tokens.is_separator(before(at, 2))
}

fn defines_member(tokens: &[TokenTree], at: usize) -> bool {
    tokens.is_word(before(at, 1), "fn") || tokens.is_word(before(at, 1), "const")
}
