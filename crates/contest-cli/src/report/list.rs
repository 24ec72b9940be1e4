//! The table of `contest list`.

use super::text::printable;
use super::{BAD, GOOD, UNSURE};
use contest_engine::archive::Listed;

pub fn table(problems: &[Listed]) -> String {
    let name_width = problems.iter().map(|problem| problem.name.len()).max().unwrap_or(0);
    let judge_width = problems.iter().map(|problem| problem.judge.len()).max().unwrap_or(0);
    let mut text = String::new();
    for Listed { name, title, judge, verdict, edited, .. } in problems {
        let verdict = verdict.as_deref().unwrap_or("-");
        let style = match verdict {
            "AC" if !edited => GOOD,
            "AC" | "RAN" | "-" => UNSURE,
            _ => BAD,
        };
        let verdict = format!("{verdict}{}", if *edited { "*" } else { "" });
        let title = printable(title.as_deref().unwrap_or_default());
        let line = format!(
            "{name:name_width$}  {judge:judge_width$}  {style}{verdict:4}{style:#}  {title}"
        );
        text += line.trim_end();
        text.push('\n');
    }
    if problems.iter().any(|problem| problem.edited) {
        text += "* edited since\n";
    }
    text
}
