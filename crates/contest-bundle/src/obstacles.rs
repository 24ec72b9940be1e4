//! Finds what is left in a bundle that cannot work on the judge.
//!
//! ```text
//! #[link(name = "gmp")] extern "C" { ... }    // native code
//! #[derive(Serialize)] struct Point;          // a procedural macro of an inlined crate
//! ```
//!
//! In code that has been pruned away, none of this matters. Nor does native code for a system that
//! the judge does not run.

use super::graph::{Blocker, Crate, CrateId, Graph};
use super::load::procedural;
use super::render::Text;
use super::systems::Target;
use crate::JudgeSetup;
use contest_base::syntax::{Place, Token, Tokens, find, macros, walk};
use rustc_hash::FxHashSet;

/// An inlined crate.
pub struct Library<'t> {
    pub krate: CrateId,
    /// Its `mod` item.
    pub tokens: &'t [Token],
}

/// The first obstacle in `tokens`, which have been written as `text` and end with `libraries`.
pub fn first(
    graph: &Graph,
    judge: &JudgeSetup,
    tokens: &[Token],
    libraries: &[Library],
    text: &Text,
) -> Option<Blocker> {
    let mut obstacles = kept_blockers(graph, text);
    obstacles.extend(uses_of_drivers(graph, tokens));
    for library in libraries {
        // The backports are ours, and are no crate.
        let Some(krate) = graph.crates.get(library.krate) else { continue };
        obstacles.extend(procedural_macro(krate, library.tokens, tokens));
        obstacles.extend(native_code(krate, library.tokens, judge));
    }
    obstacles.into_iter().min()
}

/// What loading could not inline.
fn kept_blockers(graph: &Graph, text: &Text) -> Vec<Blocker> {
    if graph.blockers.is_empty() {
        return Vec::new();
    }
    let kept: FxHashSet<_> = text.map.iter().map(|&(_, place)| place).collect();
    graph.blockers.iter().filter(|blocker| kept.contains(&blocker.place)).cloned().collect()
}

fn uses_of_drivers(graph: &Graph, tokens: &[Token]) -> impl Iterator<Item = Blocker> {
    let drivers = graph.provided.iter().filter(|(_, package)| package.is_driver());
    drivers.filter_map(|(name, _)| {
        let place = find(tokens, |list, at| list[at].text == *name)?;
        let cause = format!(
            "`{name}` is for local runs only: it may be called at the top level of a solution, and nowhere else"
        );
        Some(Blocker { place, cause })
    })
}

fn native_code(krate: &Crate, own: &[Token], judge: &JudgeSetup) -> Option<Blocker> {
    let targets = Target::of_judges().filter(|target| target.is_windows() == judge.is_on_windows);
    let search = NativeSearch {
        targets: targets.collect(),
        has_libraries: !krate.native_libraries.is_empty(),
    };
    let name = &krate.package.name;
    let cause = format!("the crate `{name}` links to native code, which cannot be inlined");
    Some(Blocker { place: search.in_list(own)?, cause })
}

/// Looks for native code that the judge's system would have to link.
struct NativeSearch {
    /// What the judge may run.
    targets: Vec<Target>,
    /// The crate's build script links to something, so any `extern` block may need that.
    has_libraries: bool,
}

impl NativeSearch {
    fn in_list(&self, list: &[Token]) -> Option<Place> {
        // The first link since the current item began. A `#[cfg]` after it still applies to it.
        let mut found = None;
        let (mut is_absent, mut is_chosen) = (false, false);
        for (at, token) in list.iter().enumerate() {
            let is_inner = list.back(at, 1).is("!") && list.back(at, 2).is("#");
            if token.is("[") && (is_inner || list.back(at, 1).is("#")) {
                let (name, arguments) = (token.inner.at(0), &token.inner.at(1).inner);
                let value = if name.is("cfg") { self.value(arguments) } else { None };
                if is_inner && value == Some(false) {
                    return None;
                }
                is_absent |= value == Some(false);
                is_chosen |= value == Some(true);
                if found.is_none() && self.is_link(&token.inner) {
                    found = Some(token.place);
                }
                continue;
            }
            let opens_block =
                token.is("extern") && (list.at(at + 1).is("{") || list.at(at + 2).is("{"));
            if found.is_none() && self.has_libraries && opens_block {
                found = Some(token.place);
            }
            found = found.or_else(|| self.in_list(&token.inner));
            if token.is_any(&["{", ";"]) || at + 1 == list.len() {
                if found.is_some() && !is_absent {
                    return found;
                }
                // In `cfg_if!`, a branch that is taken rules out all after it.
                is_chosen &= list.at(at + 1).is("else");
                (found, is_absent) = (None, is_chosen);
            }
        }
        None
    }

    fn is_link(&self, attribute: &[Token]) -> bool {
        let mut parts = attribute.at(1).inner.parts();
        attribute.at(0).is("link")
            || attribute.at(0).is("cfg_attr")
                && parts.next().is_some_and(|predicate| self.value(predicate) != Some(false))
                && parts.any(|inner| self.is_link(inner))
    }

    /// The predicate's value, if it is the same on every target.
    fn value(&self, predicate: &[Token]) -> Option<bool> {
        let values = self.targets.iter().map(|target| target.value(predicate));
        values.reduce(|first, next| if first == next { first } else { None }).flatten()
    }
}

fn procedural_macro(krate: &Crate, own: &[Token], tokens: &[Token]) -> Option<Blocker> {
    let token = use_of_stub(krate, own, tokens)?;
    let cause = format!(
        "`{}` is a procedural macro of the crate `{}`, which cannot be inlined",
        token.text, krate.package.name
    );
    Some(Blocker { place: token.place, cause })
}

/// The first attribute, derive or call in `tokens` that names one of the crate's stubs, `own`.
fn use_of_stub<'a>(krate: &Crate, own: &[Token], tokens: &'a [Token]) -> Option<&'a Token> {
    let mut stubs: Vec<_> =
        krate.procedural.iter().filter(|name| own.mentions(name)).cloned().collect();
    if stubs.is_empty() {
        return None;
    }
    macros::each_definition(own, |name, _| stubs.push(name.name()));
    let aliases = procedural::aliases(&stubs, [tokens].into_iter());
    let mut used = None;
    walk(tokens, &mut |list, at| {
        let attribute = if list.back(at, 1).is("#") { &list[at].inner[..] } else { &[] };
        let mut names = Vec::from_iter(attribute);
        if attribute.mentions("derive") {
            names.extend(attribute.iter().flat_map(|token| &token.inner));
        }
        if list.calls_macro(at) {
            names.push(&list[at]);
        }
        used = used.or(names.into_iter().find(|token| aliases.contains_key(&token.text)));
    });
    used
}

#[cfg(test)]
mod tests {
    use crate::Shape;
    use crate::testing::Fixture;

    #[test]
    fn native_code_matters_only_on_the_judges_system() {
        // A library, and whether it is refused for a judge on Linux and for one on Windows.
        let table = [
            ("LINK", [true, true]),
            ("#[cfg(windows)] LINK", [false, true]),
            ("#[cfg(unix)] mod m { LINK } #[cfg(unix)] use m::*;", [true, false]),
            ("mod m { #![cfg(target_os = \"haiku\")] LINK } use m::*;", [false, false]),
            ("#[cfg(windows)] fn other() {} #[cfg(ONLINE_JUDGE)] LINK", [true, true]),
            ("#[cfg(target_arch = \"x86\")] LINK", [true, true]),
            ("#[link(name = \"c\")] #[cfg(windows)] extern { pub fn g(); }", [false, true]),
            ("#[cfg_attr(windows, link(name = \"c\"))] extern { pub fn g(); }", [false, true]),
            ("pick! { if #[cfg(unix)] {} else if #[cfg(own)] {} else { LINK } }", [false, true]),
        ];
        for (kit, expected) in table {
            let kit = kit.replace("LINK", "#[link(name = \"c\")] extern { pub fn g(); }");
            let is_refused = ["", "is_on_windows = true"].map(|judge| {
                let fixture = Fixture::with_kit(
                    "fn main() { kit::f() }",
                    &format!("{kit} pub fn f() {{ g() }}"),
                );
                fixture.judge(judge).bundle(Shape { is_pruned: true, is_minified: false }).is_err()
            });
            assert_eq!(is_refused, expected, "{kit}");
        }
    }
}
