//! `crate` or a crate's name as a macro's argument. The macro may take it as one identifier and build
//! a path of it, so it cannot become `crate::kit`. It stays one word, which a small module of aliases
//! makes known throughout the crate, as the compiler made it known before.
//!
//! ```text
//! gather!(base, crate);       gather!(base, kit_root);
//!                             pub use crate::kit::crate_names::*;    // in each module
//!                             mod crate_names { pub use {crate::base as base, crate::kit as kit_root}; }
//! ```

use super::paths::Role;
use super::{Aliases, Context, Rewriter};
use crate::graph::{CrateId, Graph};
use crate::link::names::{self, escape};
use crate::tree::Tree;
use contest_base::syntax::matcher::{self, VARIABLE_LENGTH};
use contest_base::syntax::{Token, Tokens, find, item, macros, quote};
use smol_str::SmolStr;

impl Aliases {
    pub fn new(tree: &Tree) -> Self {
        let builds = |list: &[Token], at: usize| {
            let is_variable = list[at].is("$") && !list.at(at + 1).is("crate");
            let after = at
                + if list.at(at + 1).is("(") && !list.at(at + 2).is("::") {
                    ["$", "(", "*"].len()
                } else {
                    ["$", "name"].len()
                };
            is_variable && (list.at(after).is("::") || list.back(at, 1).is("use"))
        };
        let splits = |list: &[Token], at: usize| {
            matcher::variable_at(list, at).is_some() && list.at(at + VARIABLE_LENGTH).is("::")
        };
        let texts = || tree.items().map(|(_, item)| &item.tokens[..]);
        Self {
            path_builders: macros::with_property(texts(), |rules| find(rules, builds).is_some()),
            path_splitters: macros::with_property(texts(), |rules| find(rules, splits).is_some()),
            ..Self::default()
        }
    }

    /// Adds each crate's module of aliases. Its glob lets any other name of a module win.
    pub fn declare(self, tree: &mut Tree, names: &names::Names) {
        let name = names.unused("crate_names");
        for (krate, imports) in self.imports {
            let (quiet, root) = (names::quiet_import(krate), names.root_path(krate));
            let modules = (0..tree.modules.len()).filter(|&module| tree.crate_of(module) == krate);
            for module in Vec::from_iter(modules) {
                tree.add_item(module, quote(&format!("\n{quiet}pub use {root}::{name}::*;")));
            }
            let imports = Vec::from_iter(imports).join(", ");
            let module = format!("\nmod {name} {{ {quiet}pub use {{{imports}}}; }}");
            tree.add_item(tree.roots[krate], quote(&module));
        }
    }
}

impl Rewriter<'_> {
    /// Keeps each crate among the arguments of `callee` one word, if the macro may need that.
    pub(super) fn alias_crates(
        &mut self,
        arguments: &mut Vec<Token>,
        callee: &SmolStr,
        context: Context,
    ) {
        let builds = self.aliases.path_builders.contains(callee);
        let splits = self.aliases.path_splitters.contains(callee);
        if !builds && !splits {
            return;
        }
        for at in (0..arguments.len()).rev() {
            // The arguments of a call, and what `pub` is restricted to, are not the macro's own syntax.
            if !arguments.back(at, 1).is_ident() && arguments.callee(at).is_none() {
                self.alias_crates(&mut arguments[at].inner, callee, context);
            }
            let is_wanted = if arguments.at(at + 1).is("::") { splits } else { builds };
            if !is_wanted || !item::starts_path(arguments, at) || arguments.back(at, 1).is("extern")
            {
                continue;
            }
            if arguments[at].is("crate") {
                self.alias_root(arguments, at, context);
            } else {
                self.alias_extern(&arguments[at], context);
            }
        }
    }

    /// For `crate` or `$crate` at `at`.
    fn alias_root(&mut self, arguments: &mut Vec<Token>, at: usize, context: Context) {
        let has_dollar = arguments.back(at, 1).is("$");
        let krate = if has_dollar { context.krate } else { context.expanding_crate() };
        if krate.is_solution() {
            return;
        }
        let names = self.decided.names;
        let alias = names.unused(&format!("{}_root", names.modules[krate]));
        for user in users(self.decided.graph, context) {
            self.aliases
                .imports
                .entry(user)
                .or_default()
                .insert(format!("{} as {alias}", names.root_path(krate)));
        }
        arguments[at].text = alias;
        if has_dollar {
            arguments[at].before = arguments[at - 1].before.clone();
            arguments.remove(at - 1);
        }
    }

    fn alias_extern(&mut self, argument: &Token, context: Context) {
        let name = argument.name();
        let Some(start) = self
            .extern_named(&name, context)
            .and_then(|_| self.new_start(std::slice::from_ref(&name), Role::Code, context))
        else {
            return;
        };
        for user in users(self.decided.graph, context) {
            self.aliases.imports.entry(user).or_default().insert(format!(
                "{} as {}",
                start.text,
                escape(&name)
            ));
        }
        self.aliases.kept.insert(argument.place);
    }
}

/// The crates in which the tokens may end up. One copy of an exported macro's rules may serve many.
fn users(graph: &Graph, context: Context) -> Vec<CrateId> {
    let is_user = |&krate: &CrateId| match context.exported {
        Some(_) => graph.with_dependencies(krate).contains(&context.krate),
        None => krate == context.krate,
    };
    graph.crates.ids().filter(is_user).collect()
}
