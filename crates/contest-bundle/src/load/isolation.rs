//! Tells whether a module can matter to code that never names it. One that cannot is *isolated*.
//!
//! ```text
//! pub struct Sieve;  impl Sieve { ... }  impl Default for Sieve { ... }    // isolated
//! impl Tree { pub fn diameter(&self) { ... } }       // not: it adds to another module's type
//! #[macro_export] macro_rules! chmin { ... }         // not: this lands in the crate's root
//! ```

use crate::prune::{ENTRY_POINTS, Header, KEEP_MARKER};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{Kind, Token, Tokens, find, macros, walk};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// `module` is what is between the braces, with its own modules inlined. In doubt it is not isolated.
pub fn is_isolated(module: &[Token]) -> bool {
    let mut own_macros = FxHashSet::default();
    macros::each_definition(module, |name, _| _ = own_macros.insert(name.name()));
    let reaches_out = |list: &[Token], at: usize| {
        let token = &list[at];
        // Another module's macro may write anything. An error may stand for a file that is yet to come.
        let is_harmless_macro = own_macros.contains(&token.name())
            || macros::is_standard(&token.text) && !token.is("compile_error")
            || token.text.ends_with("_feature_detected");
        token.is_any(&["macro_export", "macro_use"])
            || token.is_any(ENTRY_POINTS)
            || token.before.contains(KEEP_MARKER)
            || list.calls_macro(at) && !is_harmless_macro
    };
    let may_not_exist = module[..item::inner_attributes(module)].mentions("cfg");
    !may_not_exist && find(module, reaches_out).is_none() && has_only_own_impls(module)
}

/// Whether each impl is of a trait or for a type that its own module defines.
fn has_only_own_impls(module: &[Token]) -> bool {
    let items: Vec<_> = item::split(module).into_iter().map(|range| &module[range]).collect();
    let mut own = FxHashSet::default();
    for head in items.iter().map(|item| item::head(item)) {
        if matches!(head.kind, ItemKind::Type | ItemKind::Trait) {
            own.insert(head.name);
        }
    }
    // An alias such as `type SumTree<T> = LazyTree<T, Sum>;` is as good as the type.
    for item in &items {
        let (head, value) = (item::head(item), item.seek(0, "=") + 1);
        let is_plain = item.at(value + 1).is_any(&["<", ";"]) && !item.mentions("::");
        if head.kind == ItemKind::Alias && is_plain && own.contains(&item.at(value).name()) {
            own.insert(head.name);
        }
    }
    items.iter().all(|item| match item::head(item).kind {
        ItemKind::Module => has_only_own_impls(&item.last_token().inner),
        _ => find(item, |list, at| is_foreign_impl(list, at, &own)).is_none(),
    })
}

fn is_foreign_impl(list: &[Token], at: usize, own: &FxHashSet<SmolStr>) -> bool {
    let previous = list.back(at, 1);
    let is_type =
        previous.is_any(&["->", ":", "&", "<", "=", "mut"]) || previous.kind == Kind::Lifetime;
    if !list[at].is("impl") || is_type {
        return false;
    }
    let end = item::body(list, at);
    // As in `&[impl Edge]`. In a macro's rules, a variable may bring the body.
    if !list.at(end).is("{") && !list[at..end].mentions("$") {
        return false;
    }
    let header = Header::new(&list[at + 1..end]);
    let is_own = |path: &[Token]| {
        !path.mentions("::") && !path.mentions("$") && own.contains(&path.last_token().name())
    };
    !is_own(header.trait_path()) && !is_own(header.outer_type())
}

/// Adds the names that `tokens` may use to reach into a module: those before `::` or `as`, and all
/// that a macro is given. A bare `use kit::sieve;` needs nothing that is in the module.
pub fn note_module_names(tokens: &[Token], names: &mut FxHashSet<SmolStr>) {
    walk(tokens, &mut |list, at| {
        if list[at].is_ident() && list.at(at + 1).is_any(&["::", "as", "$"]) {
            names.insert(list[at].name());
        } else if list.callee(at).is_some_and(|callee| !macros::is_standard(&callee.text)) {
            names.extend(list[at].inner.names());
        }
    });
}

#[cfg(test)]
mod tests {
    use super::is_isolated;
    use contest_base::syntax::quote;

    #[test]
    fn a_module_is_isolated_unless_it_adds_to_something_outside() {
        let table = [
            (
                "struct S<T>(T); impl<T> Mul for &S<T> {} fn f(_: impl Fn()) -> impl Copy { vec![] }",
                true,
            ),
            ("trait T {} macro_rules! m { ($t:ty) => { impl T for $t {} } } m!(u8);", true),
            ("struct S<T>(T); type A = S<u8>; impl A {} fn f(_: &[impl Copy]) {}", true),
            ("type A = Tree; impl A {}", false),
            ("use crate::Tree; impl Tree {}", false),
            ("struct Tree; impl crate::other::Tree {}", false),
            ("struct Tree; mod inner { use crate::Tree; impl Tree {} }", false),
            ("struct Key; impl Index<Key> for Table {}", false),
            ("fn f() { impl Drop for Tree {} }", false),
            ("struct S; macro_rules! m { ($S:ty) => { impl Drop for $S {} } }", false),
            ("fn f() { elsewhere!(); }", false),
            ("#[macro_export] macro_rules! m { () => {} }", false),
            ("#[global_allocator] static A: System = System;", false),
            ("// contest: keep\nfn f() {}", false),
        ];
        for (module, expected) in table {
            assert_eq!(is_isolated(&quote(module)), expected, "{module}");
        }
    }
}
