//! One value for lengths that are equal.

use super::{Variables, variable_name};
use crate::leetcode::constraints::lengths::{Lengths, Side};
use contest_statement::sentence::pattern;

impl Variables {
    /// Gives lengths that are equal the one value that says most, and the page's names their meanings.
    pub(super) fn name_lengths(&mut self, lengths: &Lengths) {
        let formulas = lengths.sides().filter_map(|side| match side {
            Side::Formula(text) | Side::Name(text) => Some(text),
            _ => None,
        });
        for word in formulas.flat_map(|text| pattern!(r"[A-Za-z][\w.]*").find_iter(text)) {
            let name = word.as_str();
            if !name.contains('.')
                && self.holder(name).is_none()
                && self.page_names.iter().all(|(it, _)| it != name)
            {
                self.page_names.push((name.into(), variable_name(name)));
            }
        }
        // A formula may use a name or a length that a later set gives its value.
        for side in lengths.sides().chain(lengths.sides()) {
            let Some(value) = self.common_value(lengths.equals_of(side)) else { continue };
            match side {
                Side::Name(name) => {
                    let entry = self.page_names.iter_mut().find(|(known, _)| known == name);
                    entry.into_iter().for_each(|(_, meaning)| meaning.clone_from(&value));
                    if let Some(text) = value.strip_suffix("[i]|") {
                        self.implied_rules.push(format!("{text}[i - 1]| = {value}"));
                    }
                }
                Side::Length { argument, depth, is_text: false } => {
                    let holder = self.holders.iter_mut().find(|it| it.parameter.name == *argument);
                    if let Some(length) = holder.and_then(|it| it.lengths.get_mut(*depth)) {
                        *length = value;
                    }
                }
                _ => {}
            }
        }
    }

    fn common_value(&self, equals: &[Side]) -> Option<String> {
        let has_list =
            equals.iter().any(|side| matches!(side, Side::Length { is_text: false, .. }));
        let ranked = equals.iter().filter_map(|side| {
            Some(match side {
                Side::Number(number) => (0, number.to_string()),
                Side::Argument(name) => (1, variable_name(name)),
                Side::Formula(text) => (2, format!("({})", self.translate(text))),
                Side::Length { argument, depth: 0, is_text: true } => {
                    (3, format!("|{}|", variable_name(argument)))
                }
                Side::Name(name) if has_list => (4, variable_name(name)),
                Side::Length { argument, depth, is_text: false } => (
                    5,
                    format!(
                        "{}{}",
                        variable_name(argument),
                        if *depth == 0 { "Length" } else { "Width" }
                    ),
                ),
                Side::Length { argument, depth: 1, .. } => {
                    (6, format!("|{}[i]|", variable_name(argument)))
                }
                _ => return None,
            })
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, value)| value)
    }
}
