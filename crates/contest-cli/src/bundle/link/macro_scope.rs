//! The rewriting of `macro_rules!` definitions, and of calls by a bare name.

use super::rewrite::{Context, Exported, Rewriter};
use crate::bundle::resolve::space;
use crate::bundle::syntax::{Token, Tokens, item, macros, quote, quote_at};
use smol_str::SmolStr;

impl Rewriter<'_> {
    /// Handles the definition at `index`, and returns the index after it.
    pub(super) fn definition(
        &mut self,
        tokens: &mut Vec<Token>,
        index: usize,
        rules: usize,
        context: Context,
        unique: Option<SmolStr>,
    ) -> usize {
        let name = tokens[index + 2].name();
        let start = item::start(tokens, index);
        let mark =
            item::find_attribute(tokens, start, |attribute| attribute.at(0).is("macro_export"))
                .filter(|_| context.krate != 0);
        let exported = context.exported.or(mark.map(|at| Exported {
            is_called_by_solution: self.graph.crates[0].names.contains(&name),
            has_local_inner_macros: tokens[at + 1].inner.mentions("local_inner_macros"),
        }));
        self.textual.push((name, unique));
        let list = &mut tokens[rules].inner;
        for at in 0..list.len() {
            if !macros::is_matcher(list, at) {
                self.group(&mut list[at], Context { in_rules: true, exported, ..context });
            } else if exported.is_none() && context.krate != 0 && list[at].inner.mentions("crate") {
                // The crate's own calls have their `crate` rewritten, so a rule that spells it out must follow.
                self.group(&mut list[at], Context { in_rules: true, ..context });
            }
        }

        // An export that comes out of another macro has no name that we could make unique, and
        // cannot be imported from the root. It is imported where it is made instead.
        let Some(at) =
            mark.filter(|_| (context.in_rules || context.is_nested) && self.edition > 2015)
        else {
            return rules + 1;
        };
        let end = rules + 1 + usize::from(tokens.at(rules + 1).is(";"));
        let conditions = item::conditions(&tokens[start..]);
        let import = quote(&format!(
            "\n{conditions}#[allow(unused_imports)] pub(crate) use {};",
            tokens[index + 2..rules].text()
        ));
        let length = import.len();
        tokens.splice(end..end, import);
        tokens[at + 1].inner = quote("allow(unused_macros)");
        end + length
    }

    /// Handles `name!` at `index`, and returns the index of the `!`.
    pub(super) fn bare_call(
        &mut self,
        tokens: &mut Vec<Token>,
        index: usize,
        context: Context,
    ) -> usize {
        let Some(path) = self.macro_path(&tokens[index].name(), context) else { return index + 1 };
        let new = quote_at(&path, &tokens[index]);
        let length = new.len();
        tokens.splice(index..=index, new);
        index + length
    }

    fn macro_path(&self, name: &SmolStr, context: Context) -> Option<String> {
        if let Some(exported) = context.exported {
            if exported.has_local_inner_macros {
                return Some(format!("$crate::{}::{name}", self.modules[context.krate]));
            }
            // A bare name is looked up where the macro is called, so the caller's own macro wins.
            if exported.is_called_by_solution && self.leaked.contains(name) {
                return None;
            }
        }
        let exported = self.exports.unique_for(context.krate, name);
        if let Some(unique) = exported.filter(|_| context.in_rules && context.krate != 0) {
            return Some(format!("$crate::{unique}"));
        }
        if let Some((_, unique)) = self.textual.iter().rfind(|(known, _)| known == name) {
            return unique.as_ref().map(|unique| {
                if context.in_rules { format!("$crate::{unique}") } else { unique.to_string() }
            });
        }
        // The import that stands in for `#[macro_use]` does not reach into a module inside a function.
        if context.in_inner_module
            && self.index.bound(context.module, name, space::MACRO).defs.is_empty()
            && let Some(unique) = exported
        {
            return Some(format!("crate::{unique}"));
        }
        let may_be_defined_later = context.in_rules && self.exports.is_private(context.krate, name);
        if !self.leaked.contains(name) || context.exported.is_some() || may_be_defined_later {
            return None;
        }
        // The solution has a macro of this name, which must not capture the library's call.
        Some(if !self.index.bound(context.module, name, space::MACRO).defs.is_empty() {
            format!("self::{name}")
        } else if let Some(unique) =
            exported.or_else(|| self.exports.any_named(name).filter(|_| !macros::is_standard(name)))
        {
            format!("crate::{unique}")
        } else {
            format!("::std::{name}")
        })
    }
}
