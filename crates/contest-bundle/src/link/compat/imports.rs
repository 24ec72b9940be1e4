//! In edition 2015 an import starts at the crate's root, and in later ones where it stands. The
//! rewriter spells that out for each path that it can read. This does it for a path that a macro is given.
//!
//! ```text
//! // Edition 2021                                  // For a judge of edition 2015
//! ($m:ident) => { use $m::f; };                    ($m:ident) => { use self::$m::f; };
//! ($p:path) => { use $p; };    import!(a::f);      ($p:path) => { use $p; };    import!(self::a::f);
//! ```

use crate::graph::{Blocker, Crate, Extern, Graph};
use contest_base::syntax::matcher::{self, Definitions};
use contest_base::syntax::{Place, Token, Tokens, find, item, macros, quote_at};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// A `use`, or a path after a leading `::`, that starts with one of its macro's variables.
struct Import {
    /// The `$` after `use`, or the `::`.
    start: Place,
    is_absolute: bool,
    /// The variable is one word, which has no room for a prefix. So the prefix goes in the rule.
    is_word: bool,
    /// What the calls need before their paths. An empty prefix is for a path that is plain already.
    prefixes: FxHashSet<&'static str>,
}

pub fn keep(graph: &mut Graph, edition: u16) {
    let (mut imports, importers) = variable_imports(graph);
    if imports.is_empty() {
        return;
    }
    let definitions = Definitions::of(graph.crates.values().map(|krate| &krate.tokens[..]));
    let mut prefixes = FxHashMap::default();
    for krate in graph.crates.values() {
        macros::each_call(&krate.tokens, |name, arguments| {
            let bound =
                importers.contains(&name.text).then(|| definitions.bind(&name.text, arguments));
            for binding in bound.into_iter().flatten() {
                let head = binding.tokens.at(0);
                // A crate's name is the rewriter's to spell out, and only a path's start needs anything.
                let is_inside_path = |list: &[Token], at: usize| {
                    list[at].place == head.place && list.back(at, 1).is_any(&["::", "as", "$"])
                };
                let needs_nothing = krate.externs.contains_key(&head.text)
                    && krate.edition() > 2015
                    || find(arguments, is_inside_path).is_some();
                let Some(uses) = imports.get_mut(&binding.variable.name.place) else { continue };
                for import in uses {
                    let prefix = if import.is_absolute {
                        absolute_prefix(head, krate)
                    } else {
                        prefix(head, krate, edition)
                    };
                    if import.is_word {
                        import.prefixes.insert(prefix);
                    } else if head.is_ident() && !head.is("as") && !needs_nothing {
                        prefixes.insert(head.place, prefix);
                    }
                }
            }
        });
    }
    for import in imports.into_values().flatten() {
        match Vec::from_iter(import.prefixes)[..] {
            [] => {}
            [prefix] => _ = prefixes.insert(import.start, prefix),
            _ => graph.blockers.push(Blocker {
                place: import.start,
                cause: "this path is given names that the bundle has to look up in different places, as modules and crates are in edition 2015\nTo mean the same in every edition, pass whole paths that start with `self::` or `crate::`.".into(),
            }),
        }
    }
    prefixes.retain(|_, prefix| !prefix.is_empty());
    if prefixes.is_empty() {
        return;
    }
    for krate in graph.crates.values_mut() {
        insert_prefixes(&mut krate.tokens, &prefixes);
    }
}

/// The imports by the place where their variable is declared, and the macros that have any.
fn variable_imports(graph: &Graph) -> (FxHashMap<Place, Vec<Import>>, FxHashSet<SmolStr>) {
    let (mut imports, mut importers) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
    for krate in graph.crates.values() {
        macros::walk_in_rules(&krate.tokens, &[], &mut |list, at, matchers| {
            let [keyword, dollar, next, ..] = &list[at..] else { return };
            let is_absolute = item::starts_absolute_path(list, at) && next.is_ident();
            if !dollar.is("$") || !keyword.is("use") && !is_absolute {
                return;
            }
            let name = if next.is("(") { next.inner.at(1) } else { next };
            let Some(variable) = matcher::declaration(name, matchers) else { return };
            let is_word = next.is_ident() && variable.fragment.is_any(&["ident", "tt"]);
            let start = if is_absolute { keyword.place } else { dollar.place };
            let import = Import { start, is_absolute, is_word, prefixes: FxHashSet::default() };
            if is_word || !is_absolute {
                imports.entry(variable.name.place).or_default().push(import);
            }
        });
        if !imports.is_empty() {
            macros::each_definition(&krate.tokens, |name, rules| {
                let imports_here = find(rules, |list, at| imports.contains_key(&list[at].place));
                importers.extend(imports_here.map(|_| name.name()))
            });
        }
    }
    (imports, importers)
}

/// What an import that starts with `head`, as written in `krate`, needs before it in the bundle.
fn prefix(head: &Token, krate: &Crate, edition: u16) -> &'static str {
    let is_provided = matches!(krate.externs.get(&head.text), Some(Extern::Provided(_)));
    match (krate.edition(), edition) {
        _ if head.is_any(&["crate", "$crate", "self", "super"]) || is_provided => "",
        (2015, _) => "crate::",
        (_, 2015) => "self::",
        _ => "",
    }
}

/// The same for `::head`, which is a crate, or in edition 2015 anything at the crate's root.
fn absolute_prefix(head: &Token, krate: &Crate) -> &'static str {
    match krate.externs.get(&head.text) {
        Some(Extern::Provided(_)) => "",
        None if krate.edition() > 2015 => "",
        _ => "crate",
    }
}

fn insert_prefixes(tokens: &mut Vec<Token>, prefixes: &FxHashMap<Place, &str>) {
    for at in (0..tokens.len()).rev() {
        insert_prefixes(&mut tokens[at].inner, prefixes);
        if let Some(prefix) = prefixes.get(&tokens[at].place) {
            let prefix = quote_at(prefix, &tokens[at]);
            tokens[at].before = "".into();
            tokens.splice(at..at, prefix);
        }
    }
}
