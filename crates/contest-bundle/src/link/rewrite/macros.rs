//! The rewriting of `macro_rules!` definitions, and of calls by a bare name.

use super::{Context, Exported, Rewriter, Textual};
use crate::graph::CrateId;
use crate::resolve::space;
use contest_base::syntax::item::Attribute;
use contest_base::syntax::macros::{self, Definition};
use contest_base::syntax::{Token, Tokens, item, quote, replace};
use smol_str::SmolStr;

impl Rewriter<'_> {
    /// Rewrites a definition's rules. `unique` is the macro's new name, if it gets one.
    pub(super) fn definition(
        &mut self,
        tokens: &mut Vec<Token>,
        definition: Definition,
        context: Context,
        unique: Option<&SmolStr>,
    ) -> usize {
        let name = tokens[definition.name].name();
        let start = item::start(tokens, definition.keyword);
        let mark = if context.krate.is_library() {
            item::find_attribute(tokens, start, |attribute| attribute.at(0).is("macro_export"))
        } else {
            None
        };
        let has_local_inner_macros =
            mark.is_some_and(|mark| tokens[mark.brackets()].inner.mentions("local_inner_macros"));
        self.textual.push(Textual { name: name.clone(), unique: unique.cloned() });
        let rules = &mut tokens[definition.rules].inner;
        let mut inner = Context { in_rules: true, ..context };
        for at in 0..rules.len() {
            let is_matcher = macros::is_matcher(rules, at);
            if mark.is_some() && (is_matcher || at == 0) {
                let caller = self.decided.graph.callers.of_rule(&name, &rules[at].inner);
                inner.exported = Some(Exported {
                    caller: caller.unwrap_or(context.krate),
                    has_local_inner_macros,
                });
            }
            // A library's calls have their `crate` rewritten, so a matcher that spells it out must follow.
            if !is_matcher
                || inner.expanding_crate().is_library() && rules[at].inner.mentions("crate")
            {
                self.group(&mut rules[at], inner);
            }
        }
        let is_made_by_macro = context.in_rules || context.is_nested;
        match mark {
            Some(mark) if is_made_by_macro && self.decided.edition > 2015 => {
                import_in_place(tokens, definition, mark)
            }
            _ => definition.end(tokens),
        }
    }

    pub(super) fn textual_named(&self, name: &str) -> Option<&Textual> {
        self.textual.iter().rfind(|known| known.name == name.trim_start_matches("r#"))
    }

    /// Rewrites the `name` of a `name!` at `at`.
    pub(super) fn bare_call(&self, tokens: &mut Vec<Token>, at: usize, context: Context) -> usize {
        match self.macro_path(&tokens[at].name(), context) {
            Some(path) => replace(tokens, at..at + 1, &path),
            None => at + 1,
        }
    }

    /// `None` if the bare name still means the same macro.
    fn macro_path(&self, name: &SmolStr, context: Context) -> Option<String> {
        let exports = self.decided.exports;
        match context.exported {
            Some(exported) if exported.has_local_inner_macros => {
                return Some(format!(
                    "$crate::{}::{name}",
                    self.decided.names.modules[context.krate]
                ));
            }
            Some(exported) if self.decided.graph.callers.contested.contains(name) => {
                return self.path_for_caller(name, exported.caller, context.krate);
            }
            _ => {}
        }
        let unique = exports.unique_for(context.krate, name);
        if let Some(unique) = unique
            && context.in_rules
            && context.krate.is_library()
        {
            return Some(format!("$crate::{unique}"));
        }
        if let Some(textual) = self.textual_named(name) {
            let prefix = if context.in_rules { "$crate::" } else { "" };
            return textual.unique.as_ref().map(|unique| format!("{prefix}{unique}"));
        }
        let is_imported =
            || !self.decided.index.bound(context.module, name, space::MACRO).defs.is_empty();
        // The import that stands in for `#[macro_use]` does not reach into a module inside a function.
        if let Some(unique) = unique
            && context.in_inner_module
            && !is_imported()
        {
            return Some(format!("crate::{unique}"));
        }
        let may_be_defined_later = context.in_rules && exports.is_private(context.krate, name);
        if !self.leaked.contains(name) || may_be_defined_later {
            return None;
        }
        // The solution has a macro of this name, which must not capture the library's call.
        let unique = if unique.is_none() && !macros::is_standard(name) {
            exports.any_named(name)
        } else {
            unique
        };
        Some(match unique {
            _ if is_imported() => format!("self::{name}"),
            Some(unique) => format!("crate::{unique}"),
            None => format!("::std::{name}"),
        })
    }

    /// The same for a name in a macro that `home` exports, which is looked up in the crate that calls it.
    fn path_for_caller(&self, name: &SmolStr, caller: CrateId, home: CrateId) -> Option<String> {
        let (exports, from_root) = (self.decided.exports, |unique| format!("$crate::{unique}"));
        if self.decided.graph.callers.private[caller].contains(name) {
            return None;
        }
        let imported = self.decided.index.macros_named_in(caller, name);
        let is_hidden_by_solution = caller.is_library() && self.leaked.contains(name);
        let unique = match (exports.unique_for(caller, name), &imported[..]) {
            (Some(unique), _) => Some(unique),
            (None, [_, ..]) if !is_hidden_by_solution => return None,
            (None, [definition, ..]) => exports.unique_of(*definition),
            (None, []) if macros::is_standard(name) => None,
            (None, []) => exports.unique_for(home, name),
        };
        let is_standard = is_hidden_by_solution && macros::is_standard(name);
        unique.map(from_root).or_else(|| is_standard.then(|| format!("::std::{name}")))
    }
}

/// An export that comes out of another macro has no name that we could make unique, and cannot be
/// imported from the root. So it loses its `mark`, and is imported where it is made.
fn import_in_place(tokens: &mut Vec<Token>, definition: Definition, mark: Attribute) -> usize {
    let conditions = item::conditions(&tokens[item::start(tokens, definition.keyword)..]);
    let name = tokens[definition.name..definition.rules].text();
    let import = quote(&format!("\n{conditions}#[allow(unused_imports)] pub(crate) use {name};"));
    let (end, length) = (definition.end(tokens), import.len());
    tokens.splice(end..end, import);
    tokens[mark.brackets()].inner = quote("allow(unused_macros)");
    end + length
}
