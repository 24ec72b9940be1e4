//! Guards: values such as a `RefCell`'s borrow, for which it matters when they are dropped.
//!
//! A call makes one if it is a method of the standard library that does, or if what the bundle
//! defines under that name says so by its signature. A wrong yes only costs a rewriting that keeps the
//! meaning anyway.

use crate::graph::Graph;
use contest_base::syntax::macros;
use contest_base::syntax::{Token, Tokens, find, item, walk};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// A standard type that hands out guards.
struct Owner {
    name: &'static str,
    methods: &'static [&'static str],
    guards: &'static [&'static str],
}

const OWNERS: [Owner; 4] = [
    Owner {
        name: "RefCell",
        methods: &["borrow", "borrow_mut", "try_borrow", "try_borrow_mut"],
        guards: &["Ref", "RefMut"],
    },
    Owner { name: "Mutex", methods: &["lock", "try_lock"], guards: &["MutexGuard"] },
    Owner {
        name: "RwLock",
        methods: &["read", "write", "try_read", "try_write"],
        guards: &["RwLockReadGuard", "RwLockWriteGuard"],
    },
    Owner { name: "BinaryHeap", methods: &["peek_mut"], guards: &["PeekMut"] },
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kinds {
    All,
    /// Those whose early release a program could notice: its own, and the standard ones if it ever
    /// asks whether they are held.
    Observable,
}

#[derive(Default)]
pub struct Guards {
    owners: Vec<&'static Owner>,
    /// The types that are or hold a guard.
    types: FxHashSet<SmolStr>,
    /// The functions, closures and macros that may return one.
    makers: FxHashSet<SmolStr>,
    /// The macros whose arguments may make one.
    pub macros_given_guards: FxHashSet<SmolStr>,
}

impl Guards {
    pub fn new(graph: &Graph, kinds: Kinds) -> Self {
        let is_named = |name: &str| graph.crates.values().any(|krate| krate.names.contains(name));
        let own = || graph.crates.values().filter(|krate| !krate.package.is_from_registry());
        let is_asked = |method: &&str| {
            method.starts_with("try_") && own().any(|krate| krate.names.contains(*method))
        };
        let counts = |owner: &&Owner| {
            is_named(owner.name) && (kinds == Kinds::All || owner.methods.iter().any(is_asked))
        };
        let mut guards = Self { owners: OWNERS.iter().filter(counts).collect(), ..Self::default() };
        guards.types.extend(guards.owners.iter().flat_map(|owner| owner.guards).map(SmolStr::new));
        // The destructors of a published crate only free memory, as far as its users can tell.
        for krate in own() {
            walk(&krate.tokens, &mut |list, at| {
                if list.spells(at, &["Drop", "for"]) {
                    guards.types.extend(item::path(list, at + ["Drop", "for"].len()).0.pop());
                }
            });
        }
        let mut known = 0;
        while known < guards.types.len() + guards.makers.len() {
            known = guards.types.len() + guards.makers.len();
            for krate in graph.crates.values() {
                walk(&krate.tokens, &mut |list, at| guards.learn(list, at));
            }
        }
        if known > 0 {
            let texts = graph.crates.values().map(|krate| &krate.tokens[..]);
            guards.macros_given_guards =
                macros::given(texts, |arguments| guards.is_anywhere_in(arguments));
        }
        guards
    }

    /// Looks at the definition that starts at `at`, if one does.
    fn learn(&mut self, list: &[Token], at: usize) {
        if !list[at].is_ident() {
            return;
        }
        let name = list.at(at + 1 + usize::from(list.at(at + 1).is_any(&["mut", "!"])));
        let names_guard = |tokens: &[Token]| {
            find(tokens, |list, at| self.types.contains(&list[at].text)).is_some()
        };
        let rest = &list[at + 1..];
        let (is_type, is_maker) = match &*list[at].text {
            "struct" | "enum" | "type" => {
                (names_guard(&list[at..at + item::head(&list[at..]).end]), false)
            }
            "fn" => {
                let (signature, body) = rest.split_at(item::body(rest, 0));
                let result = &signature[signature.seek(0, "->")..];
                let is_hidden = result.mentions("impl") || result.mentions("dyn");
                (false, names_guard(result) || is_hidden && self.is_anywhere_in(&body.at(0).inner))
            }
            "let" => {
                let statement = &rest[..rest.seek(0, ";")];
                let is_closure = statement.at(statement.seek(0, "=") + 1).is_any(&["|", "move"]);
                (false, is_closure && self.is_anywhere_in(statement))
            }
            _ => (
                false,
                macros::definition_at(list, at)
                    .is_some_and(|found| self.is_anywhere_in(&list[found.rules].inner)),
            ),
        };
        if is_type && name.is_ident() {
            self.types.insert(name.name());
        }
        if is_maker && name.is_ident() {
            self.makers.insert(name.name());
        }
    }

    /// Whether the call or the constructor at `at` makes a guard.
    fn is_made_at(&self, list: &[Token], at: usize) -> bool {
        let (name, next) = (&list[at], list.at(at + 1));
        if !name.is_ident() {
            return false;
        }
        let is_standard = |owner: &&Owner| {
            let is_method = list.back(at, 1).is(".") && next.inner.is_empty();
            name.is_any(owner.methods)
                && next.is("(")
                && (is_method || list.back(at, 2).is(owner.name))
        };
        self.owners.iter().any(is_standard)
            || self.makers.contains(&name.text)
                && next.is_any(&["(", "::", "!"])
                && !list.back(at, 1).is("fn")
            || self.types.contains(&name.text) && next.is_any(&["(", "::", "{", "."])
    }

    fn is_anywhere_in(&self, tokens: &[Token]) -> bool {
        find(tokens, |list, at| self.is_made_at(list, at)).is_some()
    }

    /// Whether a guard may be a temporary of this expression, and not of a closure or a statement in
    /// it. In the rules of one of the [`Self::macros_given_guards`], any variable may bring one.
    pub fn is_temporary_of(&self, expression: &[Token], is_given_guard: bool) -> bool {
        (0..expression.len()).any(|at| {
            let (token, inner) = (&expression[at], &expression[at].inner);
            let has_own_scope = inner.at(0).is_any(&["|", "move"])
                || token.is("{") && inner.iter().any(|token| token.is_any(&[";", "=>"]));
            self.is_made_at(expression, at)
                || is_given_guard && token.is("$") && !expression.at(at + 1).is("crate")
                || !has_own_scope && self.is_temporary_of(inner, is_given_guard)
        })
    }
}
