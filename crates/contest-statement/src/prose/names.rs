//! Names the variables. Two values to which a statement gives one name, as `u` for an edge and for a
//! query, are kept apart by renaming the later one.

use super::{Description, items, values};
use crate::notation::Expr;
use crate::sentence::pattern;
use regex_lite::Captures;

impl Description {
    /// Adds a variable, and returns its name. Subscripts that count are left out of that, and
    /// labels such as the 1 of `x_1` become part of it.
    pub(super) fn declare(&mut self, written: &Expr, is_run: bool, depth: usize) -> Option<String> {
        let is_label = |part: &&Expr| {
            let is_index = matches!(part.as_name(), Some("i" | "j" | "k"));
            let counts = is_run || is_index && depth > 0;
            !counts && part.parts().is_empty()
        };
        let labels: Vec<_> = written.parts().iter().filter(is_label).cloned().collect();
        let (stem, has_subscript) = (written.as_name()?, !written.parts().is_empty());
        let name_for = |stem: &str| Expr::Name(stem.into(), labels.clone()).labelled_name();
        let mut name = name_for(stem)?;
        if self.structure.is_count_of_tests(&Expr::name(&name)) {
            self.rename_count_of_tests(&name);
        }
        if self.names.contains(&name) && !self.structure.is_only_in_forms(&name) {
            let is_free =
                |stem: &String| name_for(stem).is_some_and(|it| !self.names.contains(&it));
            let new_stem = (2..).map(|number| format!("{stem}{number}")).find(is_free)?;
            let is_told_apart = self.subscripted.contains(&name) != has_subscript;
            self.renames.add(stem, is_told_apart.then_some(has_subscript), &new_stem);
            name = name_for(&new_stem)?;
        }
        if has_subscript {
            self.subscripted.push(name.clone());
        }
        self.names.push(name.clone());
        Some(name)
    }

    /// Frees `t` for a value within the test cases.
    fn rename_count_of_tests(&mut self, old: &str) {
        const NEW: &str = "tests";
        let mut renames = Renames::default();
        renames.add(old, Some(false), NEW);
        for claim in &mut self.claims {
            claim.sentence.text = renames.apply(&claim.sentence.text);
        }
        self.names[0] = NEW.into();
        self.counts[0] = Expr::name(NEW);
        self.structure.rename_count_of_tests(Expr::name(NEW));
    }

    pub(super) fn rename_claims(&mut self, first: usize) {
        for claim in &mut self.claims[first..] {
            claim.sentence.text = self.renames.apply(&claim.sentence.text);
        }
    }

    /// A count with the format's names and indices. `None` if it has a name that is neither.
    pub(super) fn in_sight(&self, count: &Expr, depth: usize) -> Option<Expr> {
        let renamed = items::term(&self.renames.apply(&format!("⟨{count}⟩")), &self.names);
        let is_known = |name: &str| self.names.iter().any(|known| known == name);
        let placed = renamed.unwrap_or(count.clone()).map(&mut |part| match part.as_name() {
            Some(name @ ("i" | "j" | "k")) if !is_known(name) && depth > 0 => {
                values::index(depth - 1)
            }
            _ => part,
        });
        let is_in_sight = placed.names().all(|name| is_known(name) || name.starts_with('#'));
        is_in_sight.then_some(placed)
    }
}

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
