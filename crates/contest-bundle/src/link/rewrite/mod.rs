//! Walks every crate in the order of its text, making each path mean in the bundle what it meant
//! in the crate. In a library `kit` that depends on `base`:
//!
//! ```text
//! crate::f()           crate::kit::f()           see `paths`
//! $crate::f()          $crate::kit::f()
//! extern crate base;   use crate::base;          see `imports`
//! gather!(crate)       gather!(kit_root)         see `arguments`
//! max!(1, 2)           kit_max!(1, 2)            see `macros`
//! ```

mod arguments;
mod imports;
mod macros;
mod paths;

use super::exports::Exports;
use super::names::Names;
use super::nest::Hoisted;
use crate::Version;
use crate::graph::{Blocker, ByCrate, CrateId, Graph};
use crate::resolve::Index;
use crate::tree::{ItemId, ModuleId, Tree};
use contest_base::syntax::macros::{call_at, definition_at, is_standard};
use contest_base::syntax::{Place, Token, Tokens, item};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

/// What the earlier steps of linking found and decided.
#[derive(Clone, Copy)]
pub struct Decisions<'a> {
    pub graph: &'a Graph<'a>,
    pub index: &'a Index,
    pub exports: &'a Exports,
    pub names: &'a Names,
    /// The judge's edition and compiler.
    pub edition: u16,
    pub rustc: Option<Version>,
}

/// Where the tokens at hand stand.
#[derive(Clone, Copy, Default)]
struct Context {
    module: ModuleId,
    krate: CrateId,
    /// In the rules of a macro, which may be expanded in any module.
    in_rules: bool,
    /// In the rules of an exported macro.
    exported: Option<Exported>,
    /// In a macro's arguments or a module inside a function, where `module` may not be the scope.
    is_nested: bool,
    /// In a module inside a function.
    in_inner_module: bool,
}

#[derive(Clone, Copy)]
struct Exported {
    /// The crate that these rules are expanded in.
    caller: CrateId,
    has_local_inner_macros: bool,
}

impl Context {
    /// The crate that the tokens end up in, which is what `crate` means among them.
    fn expanding_crate(self) -> CrateId {
        self.exported.map_or(self.krate, |exported| exported.caller)
    }
}

/// A macro that is in scope because its definition came earlier in the text.
struct Textual {
    name: SmolStr,
    /// Its new name, if it gets one.
    unique: Option<SmolStr>,
}

/// What is known and wanted for crates as macros' arguments.
#[derive(Default)]
struct Aliases {
    /// The macros that may start a path with an argument.
    path_builders: FxHashSet<SmolStr>,
    /// The macros that may match a path's first segment by itself, as `$first:ident::$second:ident` does.
    path_splitters: FxHashSet<SmolStr>,
    /// By crate, what its module of aliases imports: `path as alias`.
    imports: BTreeMap<CrateId, BTreeSet<String>>,
    /// The names of crates that stay as they are, even at the start of a path.
    kept: FxHashSet<Place>,
}

struct Rewriter<'a> {
    decided: Decisions<'a>,
    roots: ByCrate<ModuleId>,
    rewritten: Rewritten,
    /// Latest last.
    textual: Vec<Textual>,
    /// The solution's macros that are still in textual scope where the libraries begin.
    leaked: FxHashSet<SmolStr>,
    /// Names of crates that an enclosing block gives to something else.
    shadowed: Vec<SmolStr>,
    /// The modules and types that the enclosing blocks of a function declare.
    block_items: Vec<SmolStr>,
    aliases: Aliases,
}

#[derive(Default)]
pub struct Rewritten {
    /// What the crates' imports need at the root.
    pub hoisted: BTreeMap<CrateId, Hoisted>,
    pub blockers: Vec<Blocker>,
}

pub fn rewrite(tree: &mut Tree, decided: Decisions) -> Rewritten {
    let mut rewriter = Rewriter {
        decided,
        roots: tree.roots.clone(),
        rewritten: Rewritten::default(),
        block_items: Vec::new(),
        textual: Vec::new(),
        leaked: FxHashSet::default(),
        shadowed: Vec::new(),
        aliases: Aliases::new(tree),
    };
    for krate in tree.roots.ids() {
        rewriter.module(tree, tree.roots[krate]);
        let in_scope = rewriter.textual.drain(..);
        let leaked = in_scope.filter(|known| krate.is_solution() && known.unique.is_none());
        rewriter.leaked.extend(leaked.map(|known| known.name));
    }
    rewriter.aliases.declare(tree, decided.names);
    rewriter.rewritten
}

impl Rewriter<'_> {
    fn module(&mut self, tree: &mut Tree, module: ModuleId) {
        let context = Context { module, krate: tree.crate_of(module), ..Context::default() };
        for position in 0..tree.modules[module].items.len() {
            let id = ItemId { module, position };
            let item = &mut tree[id];
            let mut comments = SmolStr::new("\n");
            self.list(&mut item.tokens, &mut comments, context, self.decided.exports.unique_of(id));
            if item.tokens.is_empty() && !comments.trim().is_empty() {
                // The item is gone, and an empty token carries the comments that were before it.
                item.tokens.push(Token { before: comments, ..Token::default() });
            }
            if let Some(child) = item.child {
                let outer = self.textual.len();
                self.module(tree, child);
                let is_macro_use = tree.modules[child].macro_reach != child;
                if !is_macro_use {
                    self.textual.truncate(outer);
                }
            }
        }
    }

    /// `after` is the spacing that follows `tokens`. `unique` is the new name of the macro that they
    /// define, if they do and it has one.
    fn list(
        &mut self,
        tokens: &mut Vec<Token>,
        after: &mut SmolStr,
        context: Context,
        unique: Option<&SmolStr>,
    ) {
        // Each step handles what starts at `at`, and returns the index to go on from.
        let mut at = 0;
        while at < tokens.len() {
            let call = call_at(tokens, at);
            at = if let Some(definition) = definition_at(tokens, at) {
                self.definition(tokens, definition, context, unique)
            } else if let Some(call) = call
                && tokens[at].is("stringify")
            {
                call.end()
            } else if let Some(next) = self.visibility(tokens, at, context) {
                next
            } else if let Some(next) = self.import(tokens, at, after, context) {
                next
            } else if tokens[at].is_group() {
                let callee = tokens.callee(at).map(Token::name).filter(|name| !is_standard(name));
                if let Some(callee) = &callee {
                    self.alias_crates(&mut tokens[at].inner, callee, context);
                }
                let in_inner_module = context.in_inner_module || item::is_module_body(tokens, at);
                let is_nested = context.is_nested || callee.is_some() || in_inner_module;
                self.group(&mut tokens[at], Context { is_nested, in_inner_module, ..context });
                at + 1
            } else if let Some(call) = call
                && item::starts_path(tokens, at)
            {
                // By the time we reach the arguments, the macro may have its new name.
                let callee = tokens[at].name();
                self.alias_crates(&mut tokens[call.arguments].inner, &callee, context);
                self.bare_call(tokens, at, context)
            } else {
                self.path(tokens, at, context)
            };
        }
    }

    fn group(&mut self, group: &mut Token, context: Context) {
        let (textual, shadowed) = (self.textual.len(), self.shadowed.len());
        let block_items = self.block_items.len();
        if group.is("{") {
            self.note_shadowing(&group.inner, context);
        }
        self.list(&mut group.inner, &mut group.before_close, context, None);
        self.textual.truncate(textual);
        self.shadowed.truncate(shadowed);
        self.block_items.truncate(block_items);
    }
}
