//! A trait can be needed without being named: being in scope is what lets its methods be called.
//!
//! ```text
//! use std::ops::{Add, Neg};                       use std::ops::Add;
//! fn twice(n: u8) -> u8 { n.add(n) }              fn twice(n: u8) -> u8 { n.add(n) }
//! ```

use super::Pruner;
use super::logic::{Fact, View};
use crate::resolve::{Def, Import};
use crate::tree::ItemId;
use contest_base::syntax::item::{ItemKind, Visibility};
use contest_base::syntax::uses::Leaf;
use smol_str::SmolStr;

/// Names from the standard library that are not traits. An import of any other is kept in case.
const STANDARD_TYPES: &[&str] = &[
    "Arc",
    "BTreeMap",
    "BTreeSet",
    "BinaryHeap",
    "Bound",
    "BufReader",
    "BufWriter",
    "Cell",
    "Cow",
    "DefaultHasher",
    "Duration",
    "Entry",
    "Equal",
    "Excluded",
    "File",
    "Formatter",
    "Greater",
    "HashMap",
    "HashSet",
    "Included",
    "Infallible",
    "Instant",
    "LazyCell",
    "LazyLock",
    "Less",
    "LinkedList",
    "LocalKey",
    "ManuallyDrop",
    "MaybeUninit",
    "Mutex",
    "MutexGuard",
    "NonNull",
    "Once",
    "OnceCell",
    "OnceLock",
    "Ordering",
    "ParseFloatError",
    "ParseIntError",
    "Peekable",
    "PhantomData",
    "Range",
    "RangeFrom",
    "RangeFull",
    "RangeInclusive",
    "RangeTo",
    "RangeToInclusive",
    "Rc",
    "Ref",
    "RefCell",
    "RefMut",
    "Reverse",
    "RwLock",
    "SplitAsciiWhitespace",
    "SplitWhitespace",
    "Stdin",
    "StdinLock",
    "Stdout",
    "StdoutLock",
    "SystemTime",
    "Unbounded",
    "UnsafeCell",
    "VecDeque",
    "Weak",
    "Wrapping",
];

/// Standard traits whose methods are few, beyond the operators, whose method is their own name.
const STANDARD_TRAITS: &[(&str, &[&str])] = &[
    ("Debug", &["fmt"]),
    ("Display", &["fmt"]),
    ("FromIterator", &["from_iter"]),
    ("FromStr", &["from_str"]),
    ("Hash", &["hash", "hash_slice"]),
    ("Product", &["product"]),
    ("Sum", &["sum"]),
    ("TryFrom", &["try_from"]),
    ("TryInto", &["try_into"]),
    ("RangeBounds", &["start_bound", "end_bound", "contains"]),
];
const OPERATORS: &[&str] = &[
    "Add", "Sub", "Mul", "Div", "Rem", "Neg", "Not", "BitAnd", "BitOr", "BitXor", "Shl", "Shr",
    "Index", "Deref",
];

/// The methods that an import from outside the bundle may bring into scope. `None` if unknown.
fn foreign_methods(leaf: &Leaf) -> Option<Vec<SmolStr>> {
    if leaf.is_glob() {
        return None;
    }
    let path = leaf.path();
    let name = path.last()?;
    let is_constant = name.len() > 1 && !name.contains(char::is_lowercase);
    let is_standard = path
        .iter()
        .find(|segment| !segment.is_empty())
        .is_some_and(|head| ["std", "core", "alloc"].contains(&&**head));
    if !name.starts_with(char::is_uppercase)
        || is_standard
            && (is_constant || name.starts_with("Atomic") || STANDARD_TYPES.contains(&&**name))
    {
        return Some(Vec::new());
    }
    let operator = [("", ""), ("Assign", "_assign"), ("Mut", "_mut")].into_iter().find_map(
        |(suffix, ending)| {
            let stem = name.strip_suffix(suffix).filter(|stem| OPERATORS.contains(stem))?;
            Some(vec![format!("{}{ending}", stem.to_lowercase()).into()])
        },
    );
    let listed = STANDARD_TRAITS
        .iter()
        .find(|(known, _)| known == name)
        .map(|(_, methods)| methods.iter().map(SmolStr::new).collect());
    if is_standard { operator.or(listed) } else { None }
}

/// When an item or an import is needed for the sake of a trait.
enum Need {
    Always,
    /// Once any one of these holds.
    When(Vec<Fact>),
}

const NEVER: Need = Need::When(Vec::new());

impl Pruner<'_> {
    /// Keeps, as they become wanted, the traits that a module has in scope and the imports that
    /// bring them.
    pub(super) fn expose(&mut self, view: View) {
        let (tree, index) = (self.tree, self.index);
        let mut pending = vec![view];
        while let Some(view) = pending.pop() {
            let is_new = self.exposed.insert(view);
            if !is_new {
                continue;
            }
            for (id, _) in tree.items_of(view.module) {
                self.keep_when(self.need_of_item(id, view), Fact::Item(id), view);
            }
            for &id in index.imports_of(view.module) {
                let import = &index.imports[id];
                if view.is_inside || import.visibility != Visibility::Private {
                    for &def in &import.found.defs {
                        let need = self.need_of_import(import, def, &mut pending);
                        self.keep_when(need, Fact::Import(id), view);
                    }
                }
            }
        }
    }

    fn keep_when(&mut self, need: Need, kept: Fact, view: View) {
        for conclusion in [kept, Fact::Offers(view)] {
            match &need {
                Need::Always => self.logic.assert(conclusion),
                Need::When(facts) => facts
                    .iter()
                    .for_each(|fact| self.logic.rule([fact.clone()], conclusion.clone())),
            }
        }
    }

    fn need_of_item(&self, id: ItemId, view: View) -> Need {
        let head = self.tree[id].head();
        let is_hidden = !view.is_inside
            && head.kind == ItemKind::Trait
            && head.visibility == Visibility::Private;
        if self.is_call_that(id, |call| call.is_opaque) {
            Need::Always
        } else if is_hidden {
            NEVER
        } else {
            self.need_of_trait(id)
        }
    }

    /// `def` is one thing that the import may mean. A module that it globs is added to `pending`.
    fn need_of_import(&self, import: &Import, def: Def, pending: &mut Vec<View>) -> Need {
        match def {
            Def::Module(module) if import.leaf.is_glob() => {
                let view =
                    View { module, is_inside: self.index.is_within(import.item.module, module) };
                pending.push(view);
                Need::When(vec![Fact::Offers(view)])
            }
            Def::Foreign => foreign_methods(&import.leaf).map_or(Need::Always, |methods| {
                Need::When(methods.into_iter().map(Fact::Called).collect())
            }),
            Def::Item(_, ItemKind::Type) | Def::Module(_) => NEVER,
            // Only the compiler knows what is in a module or an enum that a macro makes.
            _ if import.leaf.is_glob() => Need::Always,
            Def::Item(id, _) | Def::Inside(id) => self.need_of_trait(id),
        }
    }

    /// A trait, or a call that may define one, is needed once a method of it may be called.
    fn need_of_trait(&self, id: ItemId) -> Need {
        let is_trait = self.tree[id].head().kind == ItemKind::Trait
            || self.is_call_that(id, |call| call.has_trait);
        if is_trait { Need::When(vec![Fact::Wanted(id)]) } else { NEVER }
    }
}
