//! The rows of a list of lists.

use super::{Holder, RESERVED, Variables};
use crate::leetcode::constraints::lengths::{Lengths, Side};
use crate::leetcode::constraints::{Callee, Statement};
use contest_statement::leetcode::signature::{Parameter, camel_case, same_name};
use contest_statement::leetcode::values;
use contest_statement::sentence::pattern;
use serde_json::Value;

/// A row with more values than this is a list, even if its length is fixed.
const MOST_COLUMNS: usize = 6;

impl Variables {
    /// Decides whether the rows of a list of lists are columns with names, or lists of one length,
    /// or of any lengths. Rows that have one length in every sample are taken to need that.
    pub(super) fn shape_rows(
        &self,
        holder: &mut Holder,
        samples: &[Value],
        lengths: &Lengths,
        page: &str,
        taken: &[String],
    ) {
        let widths = |sample: &Value| -> Vec<usize> {
            let mut widths: Vec<_> = sample
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(Value::as_array)
                .map(Vec::len)
                .collect();
            widths.dedup();
            widths
        };
        let stated = |depth| {
            lengths.equals_of(&Side::Length {
                argument: holder.parameter.name.clone(),
                depth,
                is_text: false,
            })
        };
        let fixed = |depth| {
            stated(depth).iter().find_map(|side| match side {
                Side::Number(count) => usize::try_from(*count).ok(),
                _ => None,
            })
        };
        holder.column_names = column_names(&holder.parameter.name, page);
        let is_about = |found: regex_lite::Captures| same_name(&found[1], &holder.parameter.name);
        let numbers_columns = pattern!(r"(\w+)\[[ij]\]\[\d\]").captures_iter(page).any(is_about);
        let has_width = pattern!(r"(\w+)\[\w\]\.length").captures_iter(page).any(is_about);
        let count = match (holder.column_names.len(), fixed(1)) {
            (0, Some(count)) if fixed(0).is_none() => count,
            (0, None) if numbers_columns && !has_width && stated(1).is_empty() => {
                samples.iter().flat_map(widths).next().unwrap_or(0)
            }
            (count, _) => count,
        };
        let fits_samples = samples.iter().flat_map(widths).all(|width| width == count);
        if count == 0 || count > MOST_COLUMNS || !fits_samples {
            holder.column_names.clear();
            let is_jagged = samples.iter().any(|sample| widths(sample).len() > 1);
            holder.lengths.push(format!(
                "{}Width{}",
                holder.name,
                if is_jagged { "[i]" } else { "" }
            ));
            return;
        }
        for at in 0..count {
            let is_free = |name: &&String| {
                let is_named = lengths.sides().any(|side| *side == Side::Name(name.to_string()));
                let is_column =
                    self.holders.iter().chain([&*holder]).any(|it| it.columns.contains(name));
                !is_named
                    && !is_column
                    && !taken.contains(name)
                    && !RESERVED.contains(&name.as_str())
            };
            let own = holder.column_names.get(at).filter(is_free).cloned();
            holder.columns.push(own.unwrap_or(format!("{}Column{at}", holder.name)));
        }
    }
}

/// `["u", "v"]` if the page has `edges[i] = [ui, vi]`.
fn column_names(argument: &str, page: &str) -> Vec<String> {
    let rows = pattern!(r"(\w+)\[([a-z])\] ?==? ?\[(\w+(?:, ?\w+)+)\]").captures_iter(page);
    let Some(row) = rows.into_iter().find(|row| same_name(&row[1], argument)) else {
        return Vec::new();
    };
    let names: Vec<_> = row[3].split(',').map(str::trim).collect();
    if !names.iter().all(|name| name.starts_with(|c: char| c.is_ascii_alphabetic())) {
        return Vec::new();
    }
    let stems: Option<Vec<_>> =
        names.iter().map(|name| name.strip_suffix(&row[2]).filter(|it| !it.is_empty())).collect();
    stems.unwrap_or(names).iter().map(|stem| camel_case(stem)).collect()
}

/// The values that the samples have for a parameter.
pub(super) fn samples_of(statement: &Statement, parameter: &Parameter) -> Vec<Value> {
    let place =
        |parameters: &[Parameter]| parameters.iter().position(|it| it.name == parameter.name);
    let mut found = Vec::new();
    for input in &statement.sample_inputs {
        let lines = values::arguments(input).unwrap_or_default();
        let lines: Vec<Value> =
            lines.iter().map(|it| serde_json::from_str(&it.value).unwrap_or_default()).collect();
        match (statement.callee, &lines[..]) {
            (Callee::Function(parameters), _) => {
                found.extend(place(parameters).and_then(|at| lines.get(at)).cloned())
            }
            (Callee::Class(class), [Value::Array(names), Value::Array(lists)]) => {
                for (call, (name, list)) in names.iter().zip(lists).enumerate() {
                    let function = class.function(if call == 0 {
                        "new"
                    } else {
                        name.as_str().unwrap_or_default()
                    });
                    found.extend(function.and_then(|it| list.get(place(&it.parameters)?)).cloned());
                }
            }
            _ => {}
        }
    }
    found
}
