//! The rewriting of a path's first segments, and of `pub(crate)`.

use super::{Context, Rewriter};
use crate::graph::{CrateId, Extern};
use crate::link::compat;
use crate::link::names::escape;
use crate::resolve::{Def, space};
use crate::tree::ROOT;
use contest_base::syntax::{Token, Tokens, item, quote_at, replace};
use smol_str::SmolStr;

/// What to write in place of the start of a path.
pub struct NewStart {
    /// How many segments it replaces. A leading `::` counts as one.
    pub segments: usize,
    pub text: String,
}

/// Where a path stands. Edition 2015 resolves the two differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Import,
    Code,
}

impl Rewriter<'_> {
    /// Narrows a `pub(crate)` at `at` to the crate's module. Longer paths are left to [`Self::path`].
    pub(super) fn visibility(
        &self,
        tokens: &mut [Token],
        at: usize,
        context: Context,
    ) -> Option<usize> {
        let [keyword, scope, ..] = &mut tokens[at..] else { return None };
        if !keyword.is("pub") || !scope.is("(") {
            return None;
        }
        let is_rooted = self.decided.graph.crates[context.krate].edition() == 2015;
        match &scope.inner[..] {
            [name] if name.is("crate") => {}
            [keyword, name] if keyword.is("in") && name.is("crate") => {}
            // In edition 2015 the path starts at the crate's root without saying so.
            [keyword, head, ..]
                if keyword.is("in")
                    && is_rooted
                    && head.is_ident()
                    && !head.is_any(&["crate", "self", "super"]) =>
            {
                let rooted = format!("crate::{}", head.text);
                replace(&mut scope.inner, 1..2, &rooted);
                return None;
            }
            _ => return None,
        }
        let krate = context.expanding_crate();
        if krate.is_library() {
            let is_child = self.decided.index.parent(context.module) == Some(self.roots[krate]);
            let narrowed = if is_child && !context.in_rules && !context.is_nested {
                "super".into()
            } else {
                format!("in {}", self.decided.names.root_path(krate))
            };
            scope.inner = quote_at(&narrowed, &scope.inner[0]);
        }
        Some(at + ["pub", "("].len())
    }

    /// Rewrites the start of a path, if one is at `at`.
    pub(super) fn path(&self, tokens: &mut Vec<Token>, at: usize, context: Context) -> usize {
        if tokens[at].is("crate") && tokens.back(at, 1).is("$") {
            if context.krate.is_solution() {
                return at + 1;
            }
            let module = &self.decided.names.modules[context.krate];
            return replace(tokens, at..at + 1, &format!("crate::{module}"));
        }
        if self.aliases.kept.contains(&tokens[at].place) {
            return at + 1;
        }
        let is_absolute = item::starts_absolute_path(tokens, at) && tokens.at(at + 1).is_ident();
        let has_more_segments = tokens.at(at + 1).is("::") && !tokens.at(at + 2).is("<");
        if !(is_absolute || item::starts_path(tokens, at) && has_more_segments) {
            return at + 1;
        }
        let (segments, end) = item::path(tokens, at);
        let role = if tokens.back(at, 1).is("use") { Role::Import } else { Role::Code };
        let Some(start) = self.new_start(&segments, role, context) else { return end };
        // Each segment that stays is two tokens: `::` and its name.
        let kept = 2 * (segments.len() - start.segments);
        replace(tokens, at..end - kept, &start.text) + kept
    }

    /// `None` if the path may stay as it is.
    pub(super) fn new_start(
        &self,
        path: &[SmolStr],
        role: Role,
        context: Context,
    ) -> Option<NewStart> {
        let is_absolute = path.first()?.is_empty();
        let named = &path[usize::from(is_absolute)..];
        let head = named.first()?;
        let names = self.decided.names;
        let for_head = |text| NewStart { segments: 1 + usize::from(is_absolute), text };
        if let Some(name) = compat::backport(named, self.decided.rustc) {
            let segments = ["std", "sync", name].len() + usize::from(is_absolute);
            return Some(NewStart {
                segments,
                text: format!("crate::{}::{name}", names.backports),
            });
        }
        match &**head {
            "crate" => {
                let krate = context.expanding_crate();
                return krate.is_library().then(|| for_head(names.root_path(krate)));
            }
            "self" | "super" | "Self" => return None,
            _ => {}
        }
        // At the root, a library's module is in scope just as the crate was.
        let is_at_root = !is_absolute && self.is_surely_at_root(context);
        let is_rooted = self.decided.graph.crates[context.krate].edition() == 2015;
        if is_rooted && (is_absolute || role == Role::Import) {
            let is_builtin = ["std", "core"].contains(&&**head)
                && !self.root_binds(context.krate, head, space::PREFIX);
            let text = format!("{}::{}", names.root_path(context.krate), escape(head));
            return (!is_builtin && !is_at_root).then(|| for_head(text));
        }
        let mut named_crate = self.extern_named(head, context);
        if named_crate.is_some() && !is_absolute && self.hides_crate(head, role, context) {
            named_crate = None;
        }
        match named_crate {
            Some(Extern::Inlined(krate)) => {
                let is_unchanged =
                    is_at_root && krate.is_library() && names.modules[krate] == *head;
                (!is_unchanged).then(|| for_head(names.root_path(krate)))
            }
            Some(Extern::Provided(name)) => (name != *head).then(|| for_head(format!("::{name}"))),
            None => {
                let would_start_at_root = self.decided.edition == 2015 && role == Role::Import;
                (would_start_at_root && !is_absolute && !is_at_root)
                    .then(|| for_head(format!("self::{}", escape(head))))
            }
        }
    }

    fn root_binds(&self, krate: CrateId, name: &SmolStr, spaces: space::Spaces) -> bool {
        !self.decided.index.bound(self.roots[krate], name, spaces).defs.is_empty()
    }

    /// Whether the tokens stay in the bundle's root module, wherever a macro may put them.
    fn is_surely_at_root(&self, context: Context) -> bool {
        let may_move = context.in_rules || context.is_nested;
        context.module == ROOT && !(may_move && self.decided.graph.solution().names.contains("mod"))
    }

    pub(super) fn extern_named(&self, name: &SmolStr, context: Context) -> Option<Extern> {
        let of = |krate: CrateId| self.decided.graph.crates[krate].externs.get(name).cloned();
        match context.exported.map(|exported| exported.caller) {
            None => of(context.krate),
            // Of a library's dependencies, we know only those that its own text names.
            Some(caller) if caller.is_library() => {
                [caller, context.krate, CrateId::SOLUTION].into_iter().find_map(of)
            }
            Some(solution) => of(solution),
        }
    }

    /// Whether a module or a type in scope hides the crate called `head`.
    fn hides_crate(&self, head: &SmolStr, role: Role, context: Context) -> bool {
        if self.shadowed.contains(head) {
            return true;
        }
        let index = self.decided.index;
        let found = index.bound(context.module, head, space::PREFIX);
        // `use dijkstra::dijkstra;` hides the crate only if it surely imports a module or a type.
        let is_from_the_crate =
            found.imports.iter().any(|&id| index.imports[id].leaf.path().first() == Some(head));
        // An exported macro is expanded where its own module's names are not in scope.
        context.exported.is_none()
            && !found.defs.is_empty()
            && !(is_from_the_crate && (role == Role::Import || found.defs == [Def::Foreign]))
    }
}
