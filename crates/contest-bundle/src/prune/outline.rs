//! What a macro call at item level may define, judged from its tokens and its macros' rules.
//!
//! ```text
//! macro_rules! unit { ($name:ident) => { struct $name; impl Default for $name { ... } } }
//! unit!(Meters);    // may define `Meters`, and has an impl with the header `Default for $name`
//! ```

use super::header::is_primitive;
use crate::resolve::{Def, Index, space};
use crate::tree::{ItemId, ModuleId, Tree};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Token, Tokens, find, macros, walk};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// Attributes that make the compiler or the linker use an item that nothing names.
pub const ENTRY_POINTS: &[&str] =
    &["no_mangle", "used", "global_allocator", "export_name", "link_section"];

/// Words that any live code has. A call would be kept for nothing if it counted as defining one.
const KEYWORDS: &[&str] = &[
    "as", "const", "dyn", "else", "enum", "fn", "for", "if", "impl", "in", "let", "match", "mod",
    "mut", "pub", "self", "Self", "static", "struct", "trait", "type", "unsafe", "use", "where",
];

#[derive(Default)]
pub struct Outline<'a> {
    /// The names that it may give to items.
    pub names: FxHashSet<SmolStr>,
    /// The names that it may give to macros.
    pub macro_names: FxHashSet<SmolStr>,
    /// The names of its traits' members.
    pub members: FxHashSet<SmolStr>,
    /// The tokens between each `impl` and its body.
    pub impls: Vec<&'a [Token]>,
    /// The same for an `impl` with no body, which is usually part of a macro's own syntax.
    fragments: Vec<&'a [Token]>,
    /// The arguments of this call and of the calls in the rules that it uses.
    pub arguments: Vec<&'a [Token]>,
    /// It imports things, or calls a macro whose rules we cannot see.
    pub is_opaque: bool,
    /// One of its imports is a glob, so its module may offer names that nothing in it spells.
    pub has_glob: bool,
    /// It has one of the [`ENTRY_POINTS`].
    pub has_entry_point: bool,
    /// It may define a trait.
    pub has_trait: bool,
    /// It may define a type alias.
    pub has_alias: bool,
    /// The variables that name a type that it defines, as in `struct $name`.
    pub own_types: FxHashSet<SmolStr>,
    /// The types that it defines under fixed names.
    pub own_fixed_types: FxHashSet<SmolStr>,
    /// A name comes from its arguments.
    has_variable_name: bool,
    /// That is the name of something other than a new type or trait, so it may be `u8` or the like.
    may_shadow_primitive: bool,
    /// A macro's name comes from its arguments.
    has_variable_macro: bool,
    /// The paths of macros that it calls and that have not been looked into yet.
    calls: Vec<Vec<SmolStr>>,
    /// It calls a macro that its arguments name, as in `$callback!()`.
    calls_variable: bool,
    /// How many modules of its own the scan is inside.
    module_depth: usize,
}

impl<'a> Outline<'a> {
    /// `tokens` are one or more items in `module`.
    pub fn of(tree: &'a Tree, index: &Index, module: ModuleId, tokens: &'a [Token]) -> Self {
        let mut outline = Self::default();
        outline.scan(tokens);
        let mut seen = FxHashSet::<ItemId>::default();
        let mut tried = FxHashSet::default();
        while let Some(path) = outline.calls.pop() {
            let defs = index.path(module, &path, space::MACRO).defs;
            let rules: Vec<_> = defs
                .iter()
                .filter_map(|def| {
                    if let Def::Item(id, ItemKind::MacroRules) = def { Some(*id) } else { None }
                })
                .collect();
            outline.is_opaque |= rules.is_empty()
                && !tried.contains(&path[0])
                && !macros::is_standard(&path[path.len() - 1]);
            for id in rules {
                if seen.contains(&id) {
                    continue;
                }
                seen.insert(id);
                macros::expansions(&tree[id].tokens).for_each(|tokens| outline.scan(tokens));
            }
            if outline.calls_variable {
                for name in outline.argument_names() {
                    let is_new = tried.insert(name.clone());
                    if is_new {
                        outline.calls.push(vec![name]);
                    }
                }
            }
        }
        if outline.impls.is_empty() {
            outline.impls = std::mem::take(&mut outline.fragments);
        }

        let passed = outline.argument_names();
        if outline.has_variable_name || outline.is_opaque {
            let takes_any =
                outline.may_shadow_primitive || outline.has_variable_macro || outline.is_opaque;
            let possible = passed.iter().filter(|name| takes_any || !is_primitive(name));
            outline.names.extend(possible.cloned());
        }
        if outline.has_variable_macro {
            outline.macro_names.extend(passed.iter().cloned());
        }
        if outline.has_trait {
            outline.members.extend(passed);
        }
        outline
    }

    /// The identifiers in the arguments that could become the name of something.
    fn argument_names(&self) -> FxHashSet<SmolStr> {
        let mut names = FxHashSet::default();
        for arguments in &self.arguments {
            walk(arguments, &mut |list, at| {
                if list[at].is_ident()
                    && !list[at].is_any(KEYWORDS)
                    && !list.back(at, 1).is_any(&["$", "::", "."])
                    && !list.at(at + 1).is("::")
                {
                    names.insert(list[at].name());
                }
            });
        }
        names
    }

    /// Looks at everything but the bodies of functions, impls, traits and types.
    fn scan(&mut self, tokens: &'a [Token]) {
        let mut at = 0;
        while at < tokens.len() {
            let (token, next) = (&tokens[at], tokens.at(at + 1));
            let end = || item::body(tokens, at);
            match &*token.text {
                _ if tokens.back(at, 1).is("$") && !token.is("crate") && !token.is_group() => {
                    self.calls_variable |= next.is("!")
                }
                "#" => {
                    self.has_entry_point |=
                        ENTRY_POINTS.iter().any(|name| next.inner.mentions(name))
                }
                "impl" if !tokens.back(at, 1).is_any(&["->", ":", "&", "="]) => {
                    let list = if tokens.at(end()).is("{") {
                        &mut self.impls
                    } else {
                        &mut self.fragments
                    };
                    list.push(&tokens[at + 1..end()]);
                    at = end();
                }
                "use" => {
                    self.is_opaque |= self.module_depth == 0;
                    self.has_glob |= has_glob(&tokens[at..tokens.seek(at, ";")]);
                }
                "macro_rules" if next.is("!") => {
                    self.has_variable_macro |= tokens.at(at + 2).is("$");
                    self.macro_names.insert(tokens.at(at + 2).name());
                    self.names.insert(tokens.at(at + 2).name());
                    self.has_variable_name |= self.has_variable_macro;
                    at = macros::definition_at(tokens, at).map_or(at, |found| found.rules);
                }
                "fn" if next.is("(") => {}
                "const"
                    if next.is_any(&["fn", "unsafe", "{", "_"]) || tokens.back(at, 1).is("*") => {}
                "fn" | "struct" | "enum" | "union" | "type" | "trait" | "mod" | "const"
                | "static" => at = self.scan_definition(tokens, at),
                _ if item::starts_path(tokens, at) => {
                    let (path, end) = item::path(tokens, at);
                    if tokens.calls_macro(end - 1) {
                        self.calls.push(path);
                        self.arguments.push(&tokens[end + 1].inner);
                    }
                    at = end - 1;
                }
                "!" if tokens.back(at, 2).is("$") && next.is_group() => {
                    self.arguments.push(&next.inner)
                }
                _ => {
                    let is_module = usize::from(item::is_module_body(tokens, at));
                    self.module_depth += is_module;
                    self.scan(&token.inner);
                    self.module_depth -= is_module;
                }
            }
            at += 1;
        }
    }

    /// Notes the item whose keyword is at `at`, and returns the index of the last token to skip.
    fn scan_definition(&mut self, tokens: &'a [Token], at: usize) -> usize {
        let keyword = &tokens[at];
        let name = tokens.at(at + 1 + usize::from(tokens.at(at + 1).is_any(&["mut", "ref"])));
        self.has_variable_name |= !name.is_ident();
        self.may_shadow_primitive |=
            !name.is_ident() && !keyword.is_any(&["struct", "enum", "union", "trait"]);
        if name.is_ident() {
            self.names.insert(name.name());
        }
        match &*keyword.text {
            "struct" | "enum" | "union" if name.is("$") => {
                self.own_types.insert(tokens.at(at + ["struct", "$"].len()).name());
            }
            "struct" | "enum" | "union" => _ = self.own_fixed_types.insert(name.name()),
            "type" => self.has_alias = true,
            "trait" => {
                self.has_trait = true;
                self.members.extend(tokens.at(item::body(tokens, at)).inner.names());
            }
            _ => {}
        }
        // A bare keyword among the arguments is not followed by an item.
        let has_body = (name.is_ident() || name.is("$")) && keyword.is_any(&["fn", "trait"]);
        if has_body { item::body(tokens, at) } else { at }
    }
}

/// In a macro's rules, `*` also ends a repetition.
fn has_glob(import: &[Token]) -> bool {
    let is_glob = |list: &[Token], at: usize| list[at].is("*") && !list.back(at, 1).is("(");
    find(import, is_glob).is_some()
}
