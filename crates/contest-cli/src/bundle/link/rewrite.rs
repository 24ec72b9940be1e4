//! Walks every crate in the order of its text, making each path mean in the bundle what it meant
//! in the crate. Imports are in [`super::imports`], macros in [`super::macro_scope`].

use super::exports::Exports;
use super::imports::{self, Change};
use super::{Hoisted, compat};
use crate::bundle::load::{Extern, Graph};
use crate::bundle::resolve::{Def, Index, space};
use crate::bundle::syntax::{Token, Tokens, item, macros, quote_at, remove};
use crate::bundle::tree::{ModuleId, Tree};
use crate::workspace::judge::Version;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

#[derive(Clone, Copy, Default)]
pub struct Context {
    pub module: ModuleId,
    pub krate: usize,
    /// In the rules of a macro, which may be expanded in any module.
    pub in_rules: bool,
    /// In the rules of an exported macro.
    pub exported: Option<Exported>,
    /// In a macro's arguments or a module inside a function, where `module` may not be the scope.
    pub is_nested: bool,
    pub in_inner_module: bool,
}

#[derive(Clone, Copy)]
pub struct Exported {
    pub is_called_by_solution: bool,
    pub has_local_inner_macros: bool,
}

pub struct Rewriter<'a> {
    pub graph: &'a Graph<'a>,
    pub index: &'a Index,
    pub exports: &'a Exports,
    pub roots: &'a [ModuleId],
    /// By crate, the name of its module.
    pub modules: &'a [SmolStr],
    pub edition: u16,
    pub rustc: Option<Version>,
    pub backports: &'a str,
    pub hoisted: &'a mut Hoisted,
    /// The macros in textual scope, latest last, each with its new name if it has one.
    pub textual: Vec<(SmolStr, Option<SmolStr>)>,
    /// The solution's macros that are still in textual scope where the libraries begin.
    pub leaked: FxHashSet<SmolStr>,
    /// Names of crates that an enclosing block gives to something else.
    pub shadowed: Vec<SmolStr>,
}

impl Rewriter<'_> {
    pub fn run(&mut self, tree: &mut Tree) {
        for (krate, &root) in self.roots.iter().enumerate() {
            self.module(tree, root);
            let names = self.textual.drain(..).filter(|(_, unique)| krate == 0 && unique.is_none());
            self.leaked.extend(names.map(|(name, _)| name));
        }
    }

    fn module(&mut self, tree: &mut Tree, module: ModuleId) {
        let context = Context { module, krate: tree.modules[module].krate, ..Context::default() };
        for number in 0..tree.modules[module].items.len() {
            let item = &mut tree.modules[module].items[number];
            let unique =
                self.exports.by_item.get(&(module, number)).map(|export| export.unique.clone());
            let mut comments = SmolStr::new("\n");
            self.list(&mut item.tokens, &mut comments, context, unique);
            if item.tokens.is_empty() && !comments.trim().is_empty() {
                item.tokens.push(Token { before: comments, ..Token::default() });
            }
            if let Some(child) = item.child {
                let outer = self.textual.len();
                self.module(tree, child);
                if tree.modules[child].macro_reach == child {
                    self.textual.truncate(outer);
                }
            }
        }
    }

    /// `unique` is the new name of the macro that `tokens` define, if they do and it has one.
    fn list(
        &mut self,
        tokens: &mut Vec<Token>,
        after: &mut SmolStr,
        context: Context,
        unique: Option<SmolStr>,
    ) {
        let mut index = 0;
        while index < tokens.len() {
            index = if let Some(rules) = macros::rules_at(tokens, index) {
                self.definition(tokens, index, rules, context, unique.clone())
            } else if tokens.spells(index, &["stringify", "!"]) {
                index + 3
            } else if tokens.spells(index, &["pub", "("])
                && tokens[index + 1].inner.text() == "crate"
            {
                // In an exported macro it is the caller's crate, and the whole bundle is the safe guess.
                if context.krate != 0 && context.exported.is_none() {
                    let is_child = self.index.parent(context.module)
                        == Some(self.roots[context.krate])
                        && !context.in_rules
                        && !context.is_nested;
                    let scope = if is_child {
                        "super".into()
                    } else {
                        format!("in {}", self.root_path(context.krate))
                    };
                    tokens[index + 1].inner = quote_at(&scope, &tokens[index + 1].inner[0]);
                }
                index + 2
            } else if let Some(change) = self.import(tokens, index, context) {
                let (start, end) = (item::start(tokens, index), tokens.seek(index, ";"));
                match change {
                    Change::None => end,
                    Change::Remove => {
                        remove(tokens, start..end + 1, after);
                        start
                    }
                    Change::Replace(text) => {
                        let new = quote_at(&text, &tokens[index]);
                        let end_of_new = index + new.len();
                        tokens.splice(index..end, new);
                        imports::drop_crate_attributes(tokens, start, end_of_new)
                    }
                }
            } else if tokens[index].is_group() {
                let is_input = tokens.calls_macro(index.wrapping_sub(2))
                    && !macros::is_standard(&tokens[index - 2].text);
                let in_inner_module =
                    context.in_inner_module || item::is_module_body(tokens, index);
                let is_nested = context.is_nested || is_input || in_inner_module;
                self.group(&mut tokens[index], Context { is_nested, in_inner_module, ..context });
                index + 1
            } else if item::starts_path(tokens, index) && tokens.calls_macro(index) {
                self.bare_call(tokens, index, context)
            } else {
                self.path(tokens, index, context)
            };
        }
    }

    pub(super) fn group(&mut self, group: &mut Token, context: Context) {
        let outer = (self.textual.len(), self.shadowed.len());
        if group.is("{") {
            self.note_shadowing(&group.inner, context);
        }
        self.list(&mut group.inner, &mut group.before_close, context, None);
        self.textual.truncate(outer.0);
        self.shadowed.truncate(outer.1);
    }

    /// Rewrites the start of a path if one is at `index`, and returns the index to go on from.
    fn path(&mut self, tokens: &mut Vec<Token>, index: usize, context: Context) -> usize {
        let (token, previous) = (&tokens[index], tokens.back(index, 1));
        let is_absolute = token.is("::")
            && tokens.at(index + 1).is_ident()
            && (!previous.is_ident() || previous.is_any(item::BEFORE_PATHS) && !tokens.back(index, 2).is("$"))
            // After `>` or a macro's repetition, only a further segment tells a path from a member.
            && (tokens.at(index + 2).is("::") && !tokens.at(index + 3).is("<") || !previous.is_any(&[">", "*", "+", "?"]));
        if token.is("crate") && previous.is("$") {
            if context.krate == 0 {
                return index + 1;
            }
            let mut suffix = quote_at(&format!("::{}", self.modules[context.krate]), token);
            suffix[0].before = SmolStr::default();
            tokens.splice(index + 1..index + 1, suffix);
            return index + 3;
        }
        if !(is_absolute
            || item::starts_path(tokens, index)
                && tokens.at(index + 1).is("::")
                && !tokens.at(index + 2).is("<"))
        {
            return index + 1;
        }
        let (segments, end) = item::path(tokens, index);
        let Some((count, start)) = self.new_start(&segments, previous.is("use"), context) else {
            return end;
        };
        let new = quote_at(&start, token);
        let length = new.len();
        let old = 2 * count - 1 - usize::from(is_absolute);
        tokens.splice(index..index + old, new);
        end + length - old
    }

    /// How many segments of a path to replace, and with what. Paths in `use` are `is_import`.
    pub(super) fn new_start(
        &self,
        path: &[SmolStr],
        is_import: bool,
        context: Context,
    ) -> Option<(usize, String)> {
        let is_absolute = path.first()?.is_empty();
        let count = 1 + usize::from(is_absolute);
        let head = path.get(count - 1)?;
        let own_edition = self.graph.crates[context.krate].target.edition();
        if let Some(name) = compat::backport(&path[count - 1..], self.rustc) {
            return Some((count + 2, format!("crate::{}::{name}", self.backports)));
        }
        let root = self.root_path(context.krate);
        if head == "crate" {
            // In an exported macro it is the caller's crate.
            let binds = |krate: usize| {
                path.get(1).is_some_and(|name| {
                    !self.index.bound(self.roots[krate], name, space::ALL).defs.is_empty()
                })
            };
            let is_solutions = context.exported.is_some_and(|macro_| {
                macro_.is_called_by_solution && (binds(0) || !binds(context.krate))
            });
            return (context.krate != 0 && !is_solutions).then_some((1, root));
        }
        if ["self", "super", "Self"].contains(&&**head) {
            return None;
        }
        let is_at_root = context.module == 0
            && (!context.in_rules && !context.is_nested
                || !self.graph.crates[0].names.contains("mod"));
        if own_edition == 2015 && (is_absolute || is_import) {
            let is_builtin = ["std", "core"].contains(&&**head)
                && self.index.bound(self.roots[context.krate], head, space::PREFIX).defs.is_empty();
            let is_unchanged = is_builtin || is_at_root && !is_absolute;
            return (!is_unchanged).then(|| (count, format!("{root}::{}", escape(head))));
        }
        match self
            .extern_named(head, context)
            .filter(|_| is_absolute || !self.is_local(head, is_import, context))
        {
            Some(Extern::Inlined(krate)) => {
                let is_unchanged =
                    is_at_root && !is_absolute && krate != 0 && self.modules[krate] == *head;
                (!is_unchanged).then(|| (count, self.root_path(krate)))
            }
            Some(Extern::Provided(name)) => (name != *head).then(|| (count, format!("::{name}"))),
            None => (self.edition == 2015 && is_import && !is_absolute && !is_at_root)
                .then(|| (1, format!("self::{}", escape(head)))),
        }
    }

    pub(super) fn root_path(&self, krate: usize) -> String {
        if krate == 0 { "crate".into() } else { format!("crate::{}", self.modules[krate]) }
    }

    pub(super) fn extern_named(&self, name: &SmolStr, context: Context) -> Option<Extern> {
        let of = |krate: usize| self.graph.crates[krate].externs.get(name).cloned();
        of(context.krate).or_else(|| context.exported.and_then(|_| of(0)))
    }

    /// Whether a module or a type in scope hides the crate called `head`.
    fn is_local(&self, head: &SmolStr, is_import: bool, context: Context) -> bool {
        if self.shadowed.contains(head) {
            return true;
        }
        let found = self.index.bound(context.module, head, space::PREFIX);
        // `use dijkstra::dijkstra;` hides the crate only if it surely imports a module or a type.
        let is_from_the_crate = found
            .imports
            .iter()
            .any(|&id| self.index.imports[id].leaf.path().first() == Some(head));
        // An exported macro is expanded where its own module's names are not in scope.
        context.exported.is_none()
            && !found.defs.is_empty()
            && !(is_from_the_crate && (is_import || found.defs == [Def::Foreign]))
    }
}

/// An identifier as it has to be written.
pub fn escape(name: &str) -> String {
    let is_plain = name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok();
    if is_plain { name.into() } else { format!("r#{name}") }
}
