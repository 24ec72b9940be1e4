//! Letters that must occur a certain number of times, such as the one `S` of a maze.

use super::bounds::Interval;
use super::budget::Budget;
use super::draw::{Drawer, Style};
use super::plan::GenerationPlan;
use crate::model::{ScopeId, Table, VariableId};

/// Each budget that counts a letter, with its text and that letter.
fn quotas(plan: &GenerationPlan) -> impl Iterator<Item = (&Budget, VariableId, char)> {
    plan.budgets.iter().filter_map(|it| Some((it, it.term.place()?.variable, it.letter()?)))
}

/// The letters of a text that may occur any number of times.
pub(super) fn free_letters(plan: &GenerationPlan, text: VariableId) -> Vec<char> {
    let letters = &plan.roles[text].letters;
    let is_limited = |letter: char| {
        quotas(plan).any(|(budget, its, too)| (its, too) == (text, letter) && budget.most.is_some())
    };
    let free: Vec<_> = letters.iter().copied().filter(|letter| !is_limited(*letter)).collect();
    if free.is_empty() { letters.iter().copied().take(1).collect() } else { free }
}

/// Writes the missing letters over others, in the texts within the current row of `scope`.
pub(super) fn place_letters(
    plan: &GenerationPlan,
    scope: ScopeId,
    table: &mut Table,
    drawer: &mut Drawer,
) {
    for (budget, text, letter) in quotas(plan).filter(|(budget, ..)| budget.within == scope) {
        let mut rows = Vec::new();
        table.in_all_rows(scope, budget.scope(), &mut || {
            rows.push(table.row(budget.scope()));
            true
        });
        let limits = budget.limits(table);
        let texts = &mut table.texts[text];
        let mut letters: Vec<_> = rows.iter().flat_map(|row| texts[*row].chars()).collect();
        let is_spare = |other: char| {
            let is_needed = |(budget, its, too): (&Budget, _, _)| {
                (its, too) == (text, other) && budget.most.is_some()
            };
            other != letter && (free_letters(plan, text) == [other] || !quotas(plan).any(is_needed))
        };
        let spare: Vec<_> =
            plan.roles[text].letters.iter().copied().filter(|it| is_spare(*it)).collect();
        let mut places: Vec<_> =
            (0..letters.len()).filter(|at| spare.contains(&letters[*at])).collect();
        let present = letters.iter().filter(|other| **other == letter).count() as i128;
        let Interval { low, high } = limits;
        let wanted = match drawer.style {
            _ if budget.most.is_none() => low,
            Style::Large(_) => high.min(letters.len() as i128 / 2).max(low),
            Style::Like(_) => low,
            Style::Varied(_) | Style::Every => {
                low.max(0) + drawer.up_to(high.min(letters.len() as i128) - low.max(0))
            }
            Style::Small { size, .. } => low.max(0) + drawer.up_to((high - low.max(0)).min(size)),
        };
        for _ in 0..(wanted - present).min(places.len() as i128) {
            letters[places.swap_remove(drawer.index(places.len()))] = letter;
        }
        let mut letters = letters.into_iter();
        for row in rows {
            texts[row] = letters.by_ref().take(texts[row].chars().count()).collect();
        }
    }
}
