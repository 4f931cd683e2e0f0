//! Following macro calls to the rules that they use, and dropping the other rules.
//!
//! If the matching here ever differed from rustc's, a call must not slip through to a later rule.
//! So an unused rule before a used one keeps its pattern, with a body that cannot compile.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

use super::expand;
use super::mentions::Mentions;
use super::tree::{Kind, NodeId, Tree};
use crate::bundle::tokens::{self, Tokens};

/// Past this many bytes of input from one piece of code, macros are taken whole. That ends any
/// recursion.
const INPUT_BUDGET: usize = 200_000;

/// The calls that one piece of code leads to.
#[derive(Default)]
pub struct MacroCalls {
    /// Each macro with its input, where that is known.
    pending: Vec<(NodeId, Option<TokenStream>)>,
    seen: HashSet<(NodeId, Option<String>)>,
    spent: usize,
}

#[derive(Default)]
pub struct RulesInUse {
    chosen: HashMap<NodeId, BTreeSet<usize>>,
    /// The macros that have a call whose rule is not known.
    whole: HashSet<NodeId>,
}

impl MacroCalls {
    pub fn add(&mut self, definition: NodeId, input: Option<&TokenStream>) {
        let is_known = |input: &&TokenStream| {
            let has_variable = |at: &[TokenTree]| at.is_punct(0, '$');
            !tokens::contains(&tokens::list((*input).clone()), &has_variable)
        };
        let input = input.filter(|input| self.spent < INPUT_BUDGET && is_known(input));
        let text = input.map(TokenStream::to_string);
        let cost = text.as_ref().map_or(0, String::len);
        if self.seen.insert((definition, text)) {
            self.spent += cost;
            self.pending.push((definition, input.cloned()));
        }
    }

    /// What the next call becomes, or else the whole of its macro.
    pub fn expand_next(&mut self, tree: &Tree, in_use: &mut RulesInUse) -> Option<Rc<Mentions>> {
        let (definition, input) = self.pending.pop()?;
        let Kind::Macro(rules) = &tree.node(definition).kind else {
            unreachable!("only a macro is called");
        };
        let Some((rule, expansion)) = input.and_then(|input| rules.expand(input)) else {
            in_use.keep_whole(definition);
            return Some(tree.mentions(definition));
        };
        in_use.chosen.entry(definition).or_default().insert(rule);
        Some(Rc::new(Mentions::of_expansion(expansion)))
    }
}

impl RulesInUse {
    pub fn keep_whole(&mut self, id: NodeId) {
        self.whole.insert(id);
    }

    /// A macro's definition with only the rules in use.
    pub fn prune(&self, id: NodeId, definition: &TokenStream) -> TokenStream {
        if self.whole.contains(&id) {
            return definition.clone();
        }
        let chosen = self.chosen.get(&id).cloned().unwrap_or_default();
        let mut code = tokens::list(definition.clone());
        let at = (0..code.len()).rfind(|&at| code.group(at).is_some());
        if let Some(TokenTree::Group(body)) = at.map(|at| &mut code[at]) {
            let needed = chosen.last().map_or(1, |last| last + 1);
            let rules = expand::split_rules(body.stream()).into_iter().take(needed);
            let kept =
                rules
                    .enumerate()
                    .map(|(rule, (pattern, template))| match chosen.contains(&rule) {
                        true => quote!(#pattern => #template;),
                        false => quote!(#pattern => { ? };),
                    });
            *body = Group::new(body.delimiter(), kept.collect());
        }
        code.into_iter().collect()
    }
}
