//! Marks what a piece of live code may refer to.
//!
//! ```text
//! let n = math::gcd(a, b).pow(2);    // `math`, `gcd`, and every method called `pow`
//! println!("{n:WIDTH$}");            // `WIDTH`
//! square!(side);                     // `square`, all that its rules name, and anything called `side`
//! ```

use super::Pruner;
use super::logic::{Fact, View};
use crate::resolve::space::{self, Spaces};
use crate::resolve::{Def, Found};
use crate::tree::{ItemId, ModuleId, Tree};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Kind, Token, Tokens, macros};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Code,
    /// An attribute or a standard macro's arguments: names in strings and names of macros count.
    Arguments,
    /// Tokens that a macro may rearrange, or imports in a block. Any name may be a method's or a
    /// macro's, and any module that is named may be looked into for any name in the same scope.
    Loose,
}

/// What scanning has done already, and what it has put off to keep the stack shallow.
#[derive(Default)]
pub struct Reading {
    /// By module.
    scopes: Vec<Scope>,
    /// The modules whose open modules are searched for the names of every scope.
    shared: Vec<ModuleId>,
    searches: Vec<Search>,
    expansions: Vec<Expansion>,
}

/// What the live code of one module has led to.
#[derive(Clone, Default)]
struct Scope {
    /// The paths that have been resolved.
    referred: FxHashSet<Reference>,
    /// The names in those paths.
    mentioned: FxHashSet<SmolStr>,
    /// The modules that loose code names. Each mentioned name is looked for in them too.
    open: FxHashSet<ModuleId>,
    /// The macros whose rules have been read as this module's code.
    expanded: FxHashSet<ItemId>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Reference {
    path: Vec<SmolStr>,
    spaces: Spaces,
    is_loose: bool,
}

/// A name from `scope` that is yet to be looked for in `module`.
struct Search {
    scope: ModuleId,
    module: ModuleId,
    name: SmolStr,
}

/// A macro, or a call that defines one, whose rules are yet to be read as code of `scope`.
struct Expansion {
    scope: ModuleId,
    definition: ItemId,
}

impl Reading {
    pub fn new(tree: &Tree) -> Self {
        Self { scopes: vec![Scope::default(); tree.modules.len()], ..Self::default() }
    }

    fn mention(&mut self, name: SmolStr, scope: ModuleId) {
        let Scope { mentioned, open, .. } = &mut self.scopes[scope];
        let is_new = mentioned.insert(name.clone());
        if is_new {
            let search = |&module| Search { scope, module, name: name.clone() };
            self.searches.extend(open.iter().map(search));
            for index in 0..self.shared.len() {
                self.mention(name.clone(), self.shared[index]);
            }
        }
    }

    /// Notes that a macro makes glob imports in `scope`, which any other module may look through.
    pub fn share(&mut self, scope: ModuleId) {
        if !self.shared.contains(&scope) {
            let names = self.scopes.iter().flat_map(|other| &other.mentioned);
            FxHashSet::from_iter(names.cloned())
                .into_iter()
                .for_each(|name| self.mention(name, scope));
            self.shared.push(scope);
        }
    }

    /// Returns whether the module was not open before.
    fn open(&mut self, module: ModuleId, scope: ModuleId) -> bool {
        let Scope { mentioned, open, .. } = &mut self.scopes[scope];
        let is_new = open.insert(module);
        if is_new {
            let search = |name: &SmolStr| Search { scope, module, name: name.clone() };
            self.searches.extend(mentioned.iter().map(search));
        }
        is_new
    }

    fn expand(&mut self, definition: ItemId, scope: ModuleId) {
        let is_new = self.scopes[scope].expanded.insert(definition);
        if is_new {
            self.expansions.push(Expansion { scope, definition });
        }
    }
}

impl Pruner<'_> {
    /// Like macros themselves, this resolves names in `scope`, wherever `tokens` were written.
    pub(super) fn scan(&mut self, tokens: &[Token], scope: ModuleId, outer: Mode) {
        let mut import_end = 0;
        let mut at = 0;
        while at < tokens.len() {
            let (token, previous) = (&tokens[at], tokens.back(at, 1));
            if token.is("use") && !tokens.at(at + 1).is("<") {
                import_end = tokens.seek(at, ";");
            }
            let mode = if at < import_end { Mode::Loose } else { outer };
            match token.kind {
                // `pub(in crate::kit)` names a module around the item, and looks nothing up there.
                Kind::Group if previous.is("pub") && is_visibility(&token.inner) => {}
                Kind::Group => {
                    self.scan(&token.inner, scope, mode.max(self.mode_of_group(tokens, at)))
                }
                Kind::Literal if mode > Mode::Code => captures(&token.text)
                    .for_each(|name| self.refer(&[name], scope, space::VALUE, Mode::Code)),
                Kind::Ident if previous.is("fn") => self.logic.assert(Fact::Defined(token.name())),
                Kind::Ident if item::starts_path(tokens, at) => {
                    let (path, end) = item::path(tokens, at);
                    let spaces = match mode {
                        Mode::Loose => space::ALL,
                        _ if tokens.calls_macro(end - 1) => space::MACRO,
                        Mode::Arguments => space::ALL.without(space::MODULE),
                        Mode::Code => space::TYPE | space::VALUE,
                    };
                    self.refer(&path, scope, spaces, mode);
                    at = end - 1;
                }
                Kind::Ident if previous.is("::") => {
                    self.reading.mention(token.name(), scope);
                    self.logic.assert(Fact::Called(token.name()));
                }
                Kind::Ident
                    if previous.is(".")
                        && (mode == Mode::Loose || tokens.at(at + 1).is_any(&["(", "::"])) =>
                {
                    self.logic.assert(Fact::Called(token.name()));
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn mode_of_group(&self, tokens: &[Token], at: usize) -> Mode {
        if let Some(callee) = tokens.callee(at) {
            let is_standard =
                macros::is_standard(&callee.text) && !self.macro_names.contains(&callee.text);
            if is_standard { Mode::Arguments } else { Mode::Loose }
        } else if tokens.back(at, 2).is("mod") || tokens.back(at, 3).is("macro_rules") {
            Mode::Loose
        } else if tokens.back(at, 1).is("#") {
            Mode::Arguments
        } else {
            Mode::Code
        }
    }

    /// Marks what a path may mean. Its later segments may be members, unless it leads to a free item.
    fn refer(&mut self, path: &[SmolStr], scope: ModuleId, spaces: Spaces, mode: Mode) {
        let reference = Reference { path: path.to_vec(), spaces, is_loose: mode == Mode::Loose };
        let is_new = self.reading.scopes[scope].referred.insert(reference);
        if !is_new {
            return;
        }
        path.iter().for_each(|name| self.reading.mention(name.clone(), scope));
        let found = self.index.path(scope, path, spaces);
        let is_free_item = !found.defs.is_empty()
            && found.defs.iter().all(|def| matches!(def, Def::Module(_) | Def::Item(..)));
        if mode == Mode::Loose || !is_free_item {
            let members = if mode == Mode::Loose { path } else { &path[1..] };
            members.iter().for_each(|name| self.logic.assert(Fact::Called(name.clone())));
        }
        self.reach(&found, scope, mode == Mode::Loose);
        // The tokens may be in a module that we do not know of, one level further in.
        if mode == Mode::Loose && path[0] == "super" {
            let inner = if path.len() == 1 { &["self".into()] } else { &path[1..] };
            self.refer(inner, scope, spaces, mode);
        }
    }

    /// Marks what a path led to, and reads the macros among that as if they were called in `scope`.
    fn reach(&mut self, found: &Found, scope: ModuleId, opens_modules: bool) {
        self.mark(found);
        // A scope's own names are resolved as they come, but not those after `$alias::` for itself.
        let is_elsewhere = |module| module != scope || !found.imports.is_empty();
        for &def in &found.defs {
            match def {
                Def::Module(module)
                    if opens_modules
                        && is_elsewhere(module)
                        && self.reading.open(module, scope) =>
                {
                    self.expose(View::inside(module))
                }
                Def::Item(id, ItemKind::MacroRules) => self.reading.expand(id, scope),
                Def::Item(id, _) if self.is_call_that(id, |call| !call.macro_names.is_empty()) => {
                    self.reading.expand(id, scope)
                }
                _ => {}
            }
        }
    }

    /// Does one piece of the work that scanning put off, and returns whether there was any.
    pub(super) fn catch_up(&mut self) -> bool {
        if let Some(Search { scope, module, name }) = self.reading.searches.pop() {
            let found = self.index.bound(module, &name, space::ALL);
            self.reach(&found, scope, true);
        } else if let Some(Expansion { scope, definition }) = self.reading.expansions.pop() {
            let tree = self.tree;
            let (tokens, head) = (&tree[definition].tokens, tree[definition].head());
            if head.kind == ItemKind::MacroRules {
                macros::expansions(tokens).for_each(|rule| self.scan(rule, scope, Mode::Loose));
            } else {
                self.scan(tokens, scope, Mode::Loose);
            }
        } else {
            return false;
        }
        true
    }
}

/// Whether the group after a `pub` is part of it, and not the type of a tuple's field.
fn is_visibility(group: &[Token]) -> bool {
    group.at(0).is("in") || group.len() == 1 && group[0].is_any(&["crate", "super", "self"])
}

/// The names that a format string may capture, as in `{name}` and `{:width$}`.
fn captures(literal: &str) -> impl Iterator<Item = SmolStr> {
    let placeholders = literal.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let words =
        placeholders.flat_map(|inside| inside.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words
        .map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|word| !word.is_empty())
        .map(SmolStr::new)
}
