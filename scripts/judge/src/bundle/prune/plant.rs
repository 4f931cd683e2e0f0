//! Adding a parsed crate to the tree.

use std::collections::HashMap;
use std::mem::take;
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::{ImplItem, Item, TraitItem};

use super::expand::Rules;
use super::mentions::Path;
use super::tree::{Kind, NodeId, Scope, ScopeId, Tree};
use crate::bundle::graph::CrateId;
use crate::bundle::load::exported_name;
use crate::bundle::{imports, tokens};

/// rustc's own default.
const RECURSION_LIMIT: usize = 128;
/// Attributes that make an item part of the program although nothing names it.
const LINKED: [&str; 6] = [
    "export_name",
    "global_allocator",
    "link_section",
    "no_mangle",
    "unsafe",
    "used",
];

pub fn plant(tree: &mut Tree, id: CrateId, module: &str, file: syn::File) {
    let library = &tree.libraries[&id];
    let spot = Spot {
        scope: library.scope,
        parent: library.module,
        expansions: 0,
    };
    let (attributes, name) = (file.attrs, quote::format_ident!("{module}"));
    tree.node_mut(spot.parent).tokens = quote!(pub mod #name { #(#attributes)* });
    tree.scope_mut(spot.scope).is_opaque = false;
    let mut planter = Planter {
        tree,
        id,
        module,
        rules: HashMap::new(),
    };
    planter.items(file.items, spot);
}

struct Planter<'a> {
    tree: &'a mut Tree,
    id: CrateId,
    module: &'a str,
    /// The macros in textual scope. One that depends on the platform has no known rules.
    rules: HashMap<String, Option<Rc<Rules>>>,
}

#[derive(Clone, Copy)]
struct Spot {
    scope: ScopeId,
    parent: NodeId,
    /// How many macro calls deep this is.
    expansions: usize,
}

impl Planter<'_> {
    fn items(&mut self, items: Vec<Item>, spot: Spot) {
        for item in items {
            match item {
                Item::Mod(module) => self.module(module, spot),
                Item::Use(declaration) => self.imports(declaration, spot),
                Item::Trait(definition) => self.trait_definition(definition, spot),
                Item::Impl(block) => self.implementation(block, spot),
                Item::Macro(call) if call.ident.is_none() => self.macro_call(&call, spot),
                Item::Macro(definition) => self.macro_definition(&definition, spot),
                leaf => self.leaf(&leaf, spot),
            }
        }
    }

    fn add(&mut self, kind: Kind, code: &dyn ToTokens, spot: Spot) -> NodeId {
        let tokens = code.to_token_stream();
        self.tree
            .add_node(kind, tokens, spot.scope, Some(spot.parent))
    }

    fn name(&mut self, node: NodeId, name: &syn::Ident, visibility: &syn::Visibility) {
        self.tree.node_mut(node).is_public = is_public(visibility);
        let scope = self.tree.node(node).scope;
        self.tree.bind(scope, &tokens::name(name), node);
    }

    fn leaf(&mut self, item: &Item, spot: Spot) {
        let plain_type = || Kind::Type {
            variants: Vec::new(),
        };
        let value =
            |attributes: &[syn::Attribute]| match LINKED.iter().any(|one| has(attributes, one)) {
                true => Kind::Indispensable,
                false => Kind::Value,
            };
        let (kind, name, visibility) = match item {
            Item::Struct(it) => (plain_type(), &it.ident, &it.vis),
            Item::Union(it) => (plain_type(), &it.ident, &it.vis),
            Item::Enum(it) => {
                let variants = it
                    .variants
                    .iter()
                    .map(|one| tokens::name(&one.ident))
                    .collect();
                (Kind::Type { variants }, &it.ident, &it.vis)
            }
            Item::Type(it) => {
                let parts = subjects(&it.generics, |found| found.visit_type(&it.ty));
                (Kind::Alias(parts), &it.ident, &it.vis)
            }
            Item::Fn(it) => (value(&it.attrs), &it.sig.ident, &it.vis),
            Item::Static(it) => (value(&it.attrs), &it.ident, &it.vis),
            Item::Const(it) if it.ident != "_" => (Kind::Value, &it.ident, &it.vis),
            Item::ForeignMod(block) => return self.foreign_block(block, spot),
            _ => {
                self.add(Kind::Indispensable, item, spot);
                return;
            }
        };
        let node = self.add(kind, item, spot);
        self.name(node, name, visibility);
    }

    fn foreign_block(&mut self, block: &syn::ItemForeignMod, spot: Spot) {
        let node = self.add(Kind::Value, block, spot);
        for item in &block.items {
            let name = match item {
                syn::ForeignItem::Fn(it) => &it.sig.ident,
                syn::ForeignItem::Static(it) => &it.ident,
                _ => return self.give_up_on(node),
            };
            self.tree.bind(spot.scope, &tokens::name(name), node);
        }
    }

    /// Keeps a node that may define anything.
    fn give_up_on(&mut self, node: NodeId) {
        self.tree.node_mut(node).kind = Kind::Indispensable;
        let scope = self.tree.node(node).scope;
        self.tree.scope_mut(scope).is_opaque = true;
    }

    fn module(&mut self, mut module: syn::ItemMod, spot: Spot) {
        let items = module.content.as_mut().map(|(_, items)| take(items));
        let scope = self.tree.add_scope(Scope {
            library: Some(self.id),
            parent: Some(spot.scope),
            ..Scope::default()
        });
        let parent = self.add(Kind::Module(scope), &module, spot);
        self.name(parent, &module.ident, &module.vis);
        let outer_rules = (!has(&module.attrs, "macro_use")).then(|| self.rules.clone());
        let inside = Spot {
            scope,
            parent,
            ..spot
        };
        self.items(items.unwrap_or_default(), inside);
        if let Some(mut rules) = outer_rules {
            // An exported macro is called by a name that no other has, from anywhere.
            let prefix = exported_name(self.module, "");
            rules.extend(
                self.rules
                    .drain()
                    .filter(|(name, _)| name.starts_with(&prefix)),
            );
            self.rules = rules;
        }
    }

    fn imports(&mut self, declaration: syn::ItemUse, spot: Spot) {
        let (imports, is_public) = (imports::of_item(&declaration), is_public(&declaration.vis));
        let parent = self.add(Kind::Use(declaration.into()), &TokenStream::new(), spot);
        for import in imports {
            let node = self.tree.add_import(import, spot.scope, Some(parent));
            self.tree.node_mut(node).is_public = is_public;
        }
    }

    fn trait_definition(&mut self, mut definition: syn::ItemTrait, spot: Spot) {
        let members = take(&mut definition.items);
        let parent = self.add(Kind::Trait, &definition, spot);
        self.name(parent, &definition.ident, &definition.vis);
        for member in &members {
            let name = match member {
                TraitItem::Fn(it) => Some(tokens::name(&it.sig.ident)),
                TraitItem::Const(it) => Some(tokens::name(&it.ident)),
                _ => None,
            };
            self.add(Kind::Member(name), member, Spot { parent, ..spot });
        }
    }

    fn implementation(&mut self, mut block: syn::ItemImpl, spot: Spot) {
        let members = take(&mut block.items);
        let of_trait = block.trait_.as_ref().map(|(_, path, _)| path);
        let kind = Kind::Impl {
            of_trait: of_trait.map(segments),
            subjects: subjects(&block.generics, |found| {
                of_trait.inspect(|path| found.visit_path(path));
                found.visit_type(&block.self_ty);
            }),
        };
        let parent = self.add(kind, &block, spot);
        for member in &members {
            let name = match member {
                ImplItem::Fn(it) => Some(tokens::name(&it.sig.ident)),
                ImplItem::Const(it) => Some(tokens::name(&it.ident)),
                _ => None,
            };
            self.add(Kind::Member(name), member, Spot { parent, ..spot });
        }
    }

    fn macro_definition(&mut self, definition: &syn::ItemMacro, spot: Spot) {
        let name = definition
            .ident
            .as_ref()
            .map(tokens::name)
            .unwrap_or_default();
        let rules = Rc::new(Rules::parse(definition.mac.tokens.clone()));
        let node = self.add(Kind::Macro(rules.clone()), definition, spot);
        if has(&definition.attrs, "macro_export") {
            self.tree.bind(Tree::ROOT, &name, node);
        }
        let library = self.tree.libraries.get_mut(&self.id);
        let macros = &mut library.expect("it is being planted").macros;
        macros.entry(name.clone()).or_default().push(node);
        let rules = (!has(&definition.attrs, "cfg")).then_some(rules);
        self.rules.insert(name, rules);
    }

    fn macro_call(&mut self, call: &syn::ItemMacro, spot: Spot) {
        let parent = self.add(Kind::Expansion(segments(&call.mac.path)), call, spot);
        let expansion = self
            .expand(&call.mac)
            .filter(|_| spot.expansions < RECURSION_LIMIT);
        let Some(file) = expansion.and_then(|code| syn::parse2::<syn::File>(code).ok()) else {
            return self.give_up_on(parent);
        };
        let inside = Spot {
            parent,
            expansions: spot.expansions + 1,
            ..spot
        };
        self.items(file.items, inside);
    }

    fn expand(&self, call: &syn::Macro) -> Option<TokenStream> {
        let name = match segments(&call.path).as_slice() {
            [_, module, name] if module == self.module => exported_name(module, name),
            path => path.last()?.clone(),
        };
        let arguments = call.tokens.clone();
        match self.rules.get(&name) {
            Some(rules) => Some(rules.as_ref()?.expand(arguments)?.1),
            // Its arguments are the statics that it makes, but the last may lack its `;`.
            None if name == "thread_local" => match arguments.to_string().ends_with(';') {
                true => Some(arguments),
                false => Some(quote!(#arguments;)),
            },
            None => None,
        }
    }
}

fn has(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes
        .iter()
        .any(|attribute| attribute.path().is_ident(name))
}

fn is_public(visibility: &syn::Visibility) -> bool {
    !matches!(visibility, syn::Visibility::Inherited)
}

fn segments(path: &syn::Path) -> Path {
    let names = path
        .segments
        .iter()
        .map(|segment| tokens::name(&segment.ident));
    let leading_colons = path.leading_colon.map(|_| String::new());
    leading_colons.into_iter().chain(names).collect()
}

/// The paths in whatever `visit` visits, apart from the generic parameters.
fn subjects(generics: &syn::Generics, visit: impl FnOnce(&mut Subjects)) -> Vec<Path> {
    let mut found = Subjects(Vec::new());
    visit(&mut found);
    let is_parameter = |path: &Path| generics.type_params().any(|one| one.ident == path[0]);
    found.0.retain(|path| !is_parameter(path));
    found.0
}

struct Subjects(Vec<Path>);

impl Visit<'_> for Subjects {
    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(segments(path));
        visit::visit_path(self, path);
    }

    /// `<A as B>::C` can be a type that is in use although `A` and `B` are not.
    fn visit_type_path(&mut self, path: &syn::TypePath) {
        if path.qself.is_none() {
            self.visit_path(&path.path);
        }
    }

    fn visit_expr(&mut self, _: &syn::Expr) {}

    fn visit_macro(&mut self, _: &syn::Macro) {}
}
