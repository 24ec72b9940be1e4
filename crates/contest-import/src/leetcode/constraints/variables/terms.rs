//! Puts a term of the page, such as `edges[i][0]` or `nums.length`, in the stored notation.

use super::{Holder, Variables};
use contest_statement::leetcode::signature::{Kind, same_name};
use contest_statement::sentence::{Regex, pattern};
use regex_lite::Captures;
use std::ops::RangeInclusive;

impl Variables {
    /// Matches a name, its subscripts, and `.length` or `.val`.
    pub fn term_pattern() -> &'static Regex {
        pattern!(r"\b([A-Za-z]\w*)((?:\[[^\[\]]*\])*)(\.length\b|\.val\b)?")
    }

    /// A formula with each of its terms in the stored notation.
    pub fn translate(&self, formula: &str) -> String {
        let translated = |found: &Captures| self.term(found).unwrap_or(found[0].into());
        Self::term_pattern().replace_all(formula, translated).into()
    }

    /// `None` if it is no term. One that stands for several variables becomes a list of them.
    pub fn term(&self, found: &Captures) -> Option<String> {
        let (name, suffix) = (&found[1], found.get(3).map_or("", |it| it.as_str()));
        let subscripts = found[2].split(['[', ']']).filter(|it| !it.is_empty());
        let subscripts: Vec<_> = subscripts.map(|it| self.subscript(it)).collect();
        if suffix == ".val" {
            return self.node_value(name);
        }
        let is_length = suffix == ".length";
        if let Some(holder) = self.holder(name) {
            return holder.term(&subscripts, is_length);
        }
        let columns = self.columns_called(name);
        if !columns.is_empty() && subscripts.is_empty() {
            let shown =
                columns.iter().map(|it| if is_length { format!("|{it}|") } else { it.clone() });
            return Some(shown.collect::<Vec<_>>().join(", "));
        }
        if is_length || !subscripts.is_empty() {
            return None;
        }
        // A square loses its superscript too.
        let squared = || Some(format!("{}^2", self.number_called(name.strip_suffix('2')?)?));
        self.number_called(name).or_else(squared)
    }

    /// Whether the sentence only names a row's columns, or states lengths that the arguments have
    /// been built on.
    pub fn is_definition(&self, sentence: &str) -> bool {
        if let Some(row) = pattern!(r"^(\w+)\[\w\] ?==? ?\[[\w, ]+\]$").captures(sentence) {
            return self.holder(&row[1]).is_some_and(|holder| !holder.column_names.is_empty());
        }
        let is_trivial = |equation: &str| {
            let sides = pattern!("==?").split(equation);
            let sides: Vec<_> =
                sides.map(|it| self.translate(it).replace([' ', '(', ')'], "")).collect();
            sides.len() > 1 && sides.iter().all(|side| *side == sides[0])
        };
        sentence.split(',').all(is_trivial)
    }

    pub fn mentions_wide(&self, sentence: &str) -> bool {
        let translated = self.translate(sentence);
        let mut words = translated.split(|c: char| !c.is_ascii_alphanumeric());
        words.any(|word| {
            self.range_of_type(word).is_some_and(|range| *range.end() > u32::MAX.into())
        })
    }

    /// What the Rust type of an integer variable can hold.
    pub fn range_of_type(&self, variable: &str) -> Option<RangeInclusive<i128>> {
        let holder = self.holder_of(variable).filter(|holder| holder.item == Kind::Integer)?;
        Some(match holder.parameter.written.trim_end_matches('>').rsplit('<').next()? {
            "i64" => i64::MIN.into()..=i64::MAX.into(),
            "u32" => 0..=u32::MAX.into(),
            "u64" | "usize" => 0..=u64::MAX.into(),
            _ => i32::MIN.into()..=i32::MAX.into(),
        })
    }

    pub fn holder_of(&self, variable: &str) -> Option<&Holder> {
        self.holders
            .iter()
            .find(|it| it.name == variable || it.columns.iter().any(|it| it == variable))
    }

    /// An index stays as it is, even where an argument has its name.
    fn subscript(&self, text: &str) -> String {
        if pattern!(r"^[ij](?: ?[-+] ?\d)?$").is_match(text) {
            text.into()
        } else {
            self.translate(text)
        }
    }

    fn node_value(&self, name: &str) -> Option<String> {
        if let Some(holder) = self.holder(name).filter(|holder| holder.has_nodes()) {
            return Some(format!("{}[0]", holder.name));
        }
        let holders = self.holders.iter().filter(|holder| holder.has_nodes());
        let values: Vec<_> = holders.flat_map(Holder::items).collect();
        let is_any_node = ["node", "treenode", "listnode"].contains(&name.to_lowercase().as_str());
        if is_any_node && !values.is_empty() { Some(values.join(", ")) } else { None }
    }

    fn number_called(&self, name: &str) -> Option<String> {
        if let Some(holder) = self.holder(name) {
            return if holder.parameter.kind == Kind::Integer {
                Some(holder.name.clone())
            } else {
                None
            };
        }
        self.page_names.iter().find(|(known, _)| known == name).map(|(_, meaning)| meaning.clone())
    }

    /// `u[i]` for `ui`, in each argument that has such a column.
    fn columns_called(&self, name: &str) -> Vec<String> {
        let mut found = Vec::new();
        for holder in &self.holders {
            for (column, called) in holder.columns.iter().zip(&holder.column_names) {
                let is_it = |index: &&str| same_name(name, &format!("{called}{index}"));
                let is_bare = same_name(name, called) && self.number_called(name).is_none();
                let index = ["i", "j", "k"].into_iter().find(is_it).or(if is_bare {
                    Some("i")
                } else {
                    None
                });
                found.extend(index.map(|index| format!("{column}[{}]", index.replace('k', "i"))));
            }
        }
        found
    }
}

impl Holder {
    fn term(&self, subscripts: &[String], is_length: bool) -> Option<String> {
        let with = |name: &str, subscripts: &[String]| {
            subscripts.iter().fold(name.to_owned(), |term, it| format!("{term}[{it}]"))
        };
        let depth = self.lengths.len();
        if is_length && subscripts.len() < depth {
            return Some(self.lengths[subscripts.len()].clone());
        }
        let terms = match (&self.columns[..], subscripts) {
            ([], [outer @ .., at]) if outer.len() == depth && self.item == Kind::Text => {
                vec![format!("char({}, {at} + 1)", with(&self.name, outer))]
            }
            ([], _) if subscripts.len() <= depth => vec![with(&self.name, subscripts)],
            ([], _) => return None,
            (_, []) => vec![self.name.clone()],
            (columns, [_]) if is_length => return Some(columns.len().to_string()),
            (columns, [_]) => {
                let row: Vec<_> = columns.iter().map(|it| with(it, subscripts)).collect();
                vec![format!("({})", row.join(", "))]
            }
            (columns, [_, column]) => match column.parse::<usize>() {
                Ok(at) => vec![with(columns.get(at)?, &subscripts[..1])],
                Err(_) => columns.iter().map(|it| with(it, &subscripts[..1])).collect(),
            },
            _ => return None,
        };
        if !is_length {
            return Some(terms.join(", "));
        }
        let lengths: Vec<_> = terms.iter().map(|term| format!("|{term}|")).collect();
        if self.item == Kind::Text { Some(lengths.join(", ")) } else { None }
    }
}
