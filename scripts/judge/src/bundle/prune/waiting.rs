//! The nodes that are needed without being named. Each waits for a condition:
//!
//! - an `impl` of a trait, until every type and trait of the bundle in its header is reached;
//! - a method, until its type or trait is reached and some code names a member like it;
//! - a method in an `impl` of a trait, until the trait's own is reached, or at once if the trait
//!   is not in the bundle, since `Drop`, operators and overrides are called unseen;
//! - the import of a trait, until code in its scope names one of the trait's members.

use super::mentions::Path;
use super::resolve::Resolver;
use super::tree::{Kind, NodeId, ScopeId, Tree};
use crate::bundle::graph::CrateId;

/// Nodes that are reached once a condition holds.
pub struct Waiting {
    pub nodes: Vec<NodeId>,
    /// One node of each of these lists must be reached.
    pub needs: Vec<Vec<NodeId>>,
    pub call: Option<Call>,
}

pub enum Call {
    /// Code that can know of the library names such a member.
    OfMember(String, CrateId),
    /// Code in the scope names any member of the trait.
    OfTrait(NodeId, ScopeId),
}

/// What a node of a library waits for, unless only a path can reach it.
pub fn condition(tree: &Tree, id: NodeId) -> Option<Waiting> {
    let node = tree.node(id);
    let library = tree.scope(node.scope).library?;
    let mut needs = vec![vec![tree.libraries[&library].module]];
    let mut wait_for = |subjects| add_subjects(tree, node.scope, subjects, &mut needs, &mut vec![]);
    let mut call = None;
    match &node.kind {
        Kind::Indispensable => {}
        Kind::Impl {
            of_trait: Some(_),
            subjects,
        } => wait_for(subjects),
        Kind::Member(name) => {
            let container = node.parent?;
            call = name.clone().map(|name| Call::OfMember(name, library));
            match &tree.node(container).kind {
                Kind::Impl {
                    of_trait: None,
                    subjects,
                } => wait_for(subjects),
                Kind::Impl {
                    of_trait: Some(path),
                    ..
                } => {
                    let traits = Resolver::new(tree).resolve_type(node.scope, path);
                    let members = traits.into_iter().flat_map(|one| tree.members(one));
                    let declared = members.filter(|(own, _)| Some(*own) == name.as_deref());
                    let declared: Vec<_> = declared.map(|(_, member)| member).collect();
                    needs.push(vec![container]);
                    needs.extend((!declared.is_empty()).then_some(declared));
                    call = None;
                }
                _ => needs.push(vec![container]),
            }
        }
        _ => return None,
    }
    Some(Waiting {
        nodes: vec![id],
        needs,
        call,
    })
}

/// An alias need not be reached for its type to be, so what it stands for takes its place.
fn add_subjects(
    tree: &Tree,
    scope: ScopeId,
    subjects: &[Path],
    needs: &mut Vec<Vec<NodeId>>,
    seen_aliases: &mut Vec<NodeId>,
) {
    for path in subjects {
        let candidates = Resolver::new(tree).resolve_type(scope, path);
        let parts = |id: NodeId| match &tree.node(id).kind {
            Kind::Alias(parts) => Some(parts),
            _ => None,
        };
        if let [alias] = candidates[..]
            && let Some(parts) = parts(alias)
            && !seen_aliases.contains(&alias)
        {
            seen_aliases.push(alias);
            add_subjects(tree, tree.node(alias).scope, parts, needs, seen_aliases);
        } else if !candidates.is_empty() && candidates.iter().all(|&id| parts(id).is_none()) {
            needs.push(candidates);
        }
    }
}
