//! Keeps apart two values to which a statement gives one name, as `u` for an edge and a query.

use crate::sentence::pattern;
use regex_lite::Captures;

#[derive(Default)]
pub(super) struct Renames(Vec<Rename>);

struct Rename {
    old: String,
    /// `Some(true)` if only `x_i` is meant and a bare `x` is the earlier value, or the reverse.
    has_subscript: Option<bool>,
    new: String,
}

impl Renames {
    pub fn add(&mut self, old: &str, has_subscript: Option<bool>, new: &str) {
        self.0.push(Rename { old: old.into(), has_subscript, new: new.into() });
    }

    /// The sentence with the new names in all of its TeX.
    pub fn apply(&self, text: &str) -> String {
        let rename = |word: &Captures| {
            let (name, subscript) = (&word[1], &word[2]);
            let is_meant = |rename: &&Rename| {
                rename.old == name
                    && rename.has_subscript.is_none_or(|it| it != subscript.is_empty())
            };
            match self.0.iter().rev().find(is_meant) {
                Some(rename) => format!("{}{subscript}", rename.new),
                None => word[0].to_owned(),
            }
        };
        let words = pattern!(r"(\\?[A-Za-z][A-Za-z0-9]*)((?: *[_\[])?)");
        let renamed = pattern!("<m>")
            .replace_all(text, |tex: &Captures| words.replace_all(&tex[0], rename).into_owned());
        renamed.into_owned()
    }
}
