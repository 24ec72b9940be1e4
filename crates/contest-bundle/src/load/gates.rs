//! Conditions that a macro's argument names. The macro cannot look a feature up on the judge, so each
//! call hands it the answer: `all` or `any`, since `all()` is true and `any()` false everywhere.
//!
//! ```text
//! macro_rules! gated {                        macro_rules! gated {
//!     ($flag:literal) => {                        ($flag_is:ident $flag:literal) => {
//!         #[cfg(feature = $flag)] fn f() {}           #[cfg($flag_is())] fn f() {}
//!     }                                           }
//! }                                           }
//! gated!("small");                            gated!(all "small");
//! ```

use super::cfg::Config;
use crate::graph::{Blocker, Crate, Graph};
use crate::units::Units;
use contest_base::syntax::macros;
use contest_base::syntax::matcher::{self, Binding, Definitions};
use contest_base::syntax::{Place, Token, Tokens, find, quote_at, replace, walk};
use rustc_hash::{FxHashMap, FxHashSet};

const NAMED_FEATURE: &[&str] = &["feature", "=", "$"];

/// The edits to make, each by the place of a token. A variable's place is that of its name.
#[derive(Default)]
struct Edits {
    /// The variables of matchers that take an answer with their feature.
    carriers: FxHashSet<Place>,
    /// Their uses in conditions.
    tested: FxHashSet<Place>,
    /// Their uses as arguments that go to another carrier.
    forwarded: FxHashSet<Place>,
    /// The literals that go to a carrier, and whether each names an enabled feature.
    answers: FxHashMap<Place, bool>,
    /// Options of a build script that are passed as a `meta`, each with its length in tokens.
    options: FxHashMap<Place, usize>,
    blockers: FxHashSet<Place>,
}

pub fn resolve(graph: &mut Graph, units: &Units) {
    let is_gate = |list: &[Token], at: usize| list.spells(at, NAMED_FEATURE);
    let has_options = |krate: &Crate| !Config::of(&units[krate.unit]).flags.is_empty();
    let has_gates =
        |krate: &Crate| krate.names.contains("feature") && find(&krate.tokens, is_gate).is_some();
    if !graph.crates.values().any(|krate| has_gates(krate) || has_options(krate)) {
        return;
    }
    let texts = || graph.crates.values().map(|krate| &krate.tokens[..]);
    let definitions = Definitions::of(texts());
    let gated = macros::with_property(texts(), |rules| find(rules, is_gate).is_some());
    let conditional =
        macros::with_property(texts(), |rules| rules.mentions("cfg") || rules.mentions("cfg_attr"));
    let mut edits = Edits::default();
    for krate in graph.crates.values() {
        macros::walk_in_rules(&krate.tokens, &[], &mut |list, at, matchers| {
            if is_gate(list, at) {
                let used = list.at(at + NAMED_FEATURE.len());
                match matcher::declaration(used, matchers).map(|variable| variable.name.place) {
                    Some(variable) => {
                        _ = (edits.carriers.insert(variable), edits.tested.insert(used.place))
                    }
                    None => _ = edits.blockers.insert(list[at].place),
                }
            }
        });
    }

    // A variable that is passed on to a carrier is one too, so this goes on until there is no new one.
    let mut known = None;
    while known.replace(edits.carriers.len()) != Some(edits.carriers.len()) {
        for krate in graph.crates.values() {
            let config = Config::of(&units[krate.unit]);
            macros::walk_in_rules(&krate.tokens, &[], &mut |list, at, matchers| {
                let Some(call) = macros::call_at(list, at) else { return };
                let name = list[at].name();
                let (is_gated, takes_options) =
                    (gated.contains(&name), has_options(krate) && conditional.contains(&name));
                if !is_gated && !takes_options {
                    return;
                }
                for binding in &definitions.bind(&name, &list[call.arguments].inner) {
                    edits.note_options(binding, config);
                    if is_gated {
                        edits.note_feature(binding, matchers, krate);
                    }
                }
            });
        }
    }
    for krate in graph.crates.values_mut() {
        edits.apply(&mut krate.tokens);
    }
    let cause =
        "a feature that is named by a macro's argument must be a string literal in the call";
    graph
        .blockers
        .extend(edits.blockers.into_iter().map(|place| Blocker { place, cause: cause.into() }));
}

impl Edits {
    /// `matchers` are those of the rules that the call stands in.
    fn note_feature(&mut self, binding: &Binding, matchers: &[&[Token]], krate: &Crate) {
        let [token] = &binding.tokens[..] else { return };
        let is_carried = self.carriers.contains(&binding.variable.name.place);
        // A `tt` may be passed on among any number of others, so its path cannot be followed.
        let may_be_carried = |feature: &String| {
            binding.variable.fragment.is("tt") && krate.package.features.contains_key(feature)
        };
        if let Some(feature) =
            token.string().filter(|feature| is_carried || may_be_carried(feature))
        {
            self.answers.insert(token.place, krate.features.contains(&feature));
        } else if is_carried {
            let is_variable = token.text.starts_with('$');
            let declaration =
                if is_variable { matcher::declaration(token, matchers) } else { None };
            match declaration {
                // Any number of tokens are passed on, with the answers among them.
                Some(outer) if outer.is_repeated_tt(matchers) => {}
                Some(outer) => {
                    self.carriers.insert(outer.name.place);
                    self.forwarded.insert(token.place);
                }
                None => _ = self.blockers.insert(token.place),
            }
        }
    }

    fn note_options(&mut self, binding: &Binding, config: Config) {
        if binding.variable.fragment.is("meta") {
            walk(&binding.tokens, &mut |list, at| {
                self.options
                    .extend(config.flag_at(list, at).map(|length| (list[at].place, length)));
            });
        }
    }

    fn apply(&self, tokens: &mut Vec<Token>) {
        // From the back, so that an edit moves nothing that is still to come.
        for at in (0..tokens.len()).rev() {
            self.apply(&mut tokens[at].inner);
            let (token, name) = (&tokens[at], tokens.at(at + 1));
            let addition = if let Some(&length) = self.options.get(&token.place) {
                replace(tokens, at..at + length, "all()");
                continue;
            } else if tokens.spells(at, NAMED_FEATURE) {
                let used = tokens.at(at + NAMED_FEATURE.len());
                if self.tested.contains(&used.place) {
                    let predicate = format!("${}_is()", used.text);
                    replace(tokens, at..at + NAMED_FEATURE.len() + 1, &predicate);
                }
                continue;
            } else if let Some(&is_enabled) = self.answers.get(&token.place) {
                String::from(if is_enabled { "all" } else { "any" })
            } else if token.is("$") && self.carriers.contains(&name.place) {
                format!("${}_is:ident", name.text)
            } else if token.is("$") && self.forwarded.contains(&name.place) {
                format!("${}_is", name.text)
            } else {
                continue;
            };
            let addition = quote_at(&addition, token);
            tokens[at].before = " ".into();
            tokens.splice(at..at, addition);
        }
    }
}
