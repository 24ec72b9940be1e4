//! Decides the conditions that depend on how cargo builds a crate. The rest are left to the judge.

use crate::units::Unit;
use contest_base::syntax::{Token, Tokens, replace};
use std::collections::BTreeSet;

/// Set in bundles, and in no other build.
pub const IN_BUNDLE: &str = "contest_bundle";
/// Never set for a submission.
const UNSET: &[&str] = &["test", "doc", "doctest", "docsrs", "miri", "clippy", "rustfmt"];

/// How many tokens `key = "value"` is.
const PAIR_LENGTH: usize = ["key", "=", "value"].len();

/// The options of one crate. The default is for code whose crate is not known yet.
#[derive(Clone, Copy, Default)]
pub struct Config<'a> {
    features: Option<&'a BTreeSet<String>>,
    /// What the build script set, as in `name` or `name="value"`.
    pub flags: &'a [String],
    keeps_local_aids: bool,
}

impl<'a> Config<'a> {
    pub fn of(unit: &'a Unit) -> Self {
        let flags = unit.script_output().map_or(&[][..], |script| &script.cfgs);
        Self { features: Some(&unit.features), flags, keeps_local_aids: unit.keeps_local_aids }
    }

    /// Whether the `feature = "name"` at `index` is enabled.
    fn feature_at(&self, tokens: &[Token], index: usize) -> Option<bool> {
        let [key, equals, value, ..] = &tokens[index..] else { return None };
        if !key.is("feature") || !equals.is("=") {
            return None;
        }
        Some(self.features?.contains(&value.string()?))
    }

    /// If the tokens at `index` are an option that the build script set, how many they are.
    pub fn flag_at(&self, tokens: &[Token], index: usize) -> Option<usize> {
        if self.flags.is_empty() {
            return None;
        }
        let (option, length) = match &tokens[index..] {
            [key, equals, value, ..] if equals.is("=") => {
                (format!("{}={:?}", key.text, value.string()?), PAIR_LENGTH)
            }
            _ => (tokens[index].text.to_string(), 1),
        };
        self.flags.contains(&option).then_some(length)
    }

    /// If the tokens at `index` can only be an option that is set, how many they are.
    pub fn enabled_option(&self, tokens: &[Token], index: usize) -> Option<usize> {
        if self.feature_at(tokens, index) == Some(true) {
            return Some(PAIR_LENGTH);
        }
        tokens[index].is(IN_BUNDLE).then_some(1)
    }

    /// Replaces each option that we know with `all()` or `any()`, which are true and false anywhere.
    pub fn settle(&self, tokens: &mut Vec<Token>) {
        let mut index = 0;
        while index < tokens.len() {
            self.settle(&mut tokens[index].inner);
            let (token, has_value) = (&tokens[index], tokens.at(index + 1).is("="));
            let known = if tokens.back(index, 1).is("$") {
                None
            } else if self.flag_at(tokens, index).is_some() {
                Some(true)
            } else if has_value {
                self.feature_at(tokens, index)
            } else if token.is(IN_BUNDLE) {
                Some(!self.keeps_local_aids)
            } else if token.is("true") {
                Some(true)
            } else {
                (token.is("false") || token.is_any(UNSET)).then_some(false)
            };
            if let Some(known) = known {
                let length = if has_value { PAIR_LENGTH } else { 1 };
                replace(tokens, index..index + length, if known { "all()" } else { "any()" });
            }
            index += 1;
        }
    }
}

/// The value of a settled predicate, if it does not depend on the judge.
pub fn value(predicate: &[Token]) -> Option<bool> {
    let ([operator, operands] | [operator, operands, _]) = predicate else { return None };
    let operands = operands.is("(").then_some(&operands.inner)?;
    let values: Vec<_> = operands.parts().map(value).collect();
    let decisive = match &*operator.text {
        "not" => return values.first().copied().flatten().map(|value| !value),
        "all" => false,
        "any" => true,
        _ => return None,
    };
    if values.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!values.contains(&None)).then_some(!decisive)
    }
}
