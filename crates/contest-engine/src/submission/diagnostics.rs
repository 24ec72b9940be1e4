//! Shows the compiler's errors and warnings about a bundle as cargo would show them for its sources.
//!
//! The compiler's own text is kept, and its file names and line numbers are replaced:
//!
//! ```text
//!  --> main.rs:3:5                   --> atcoder/a.rs:12:5
//!   |                                 |
//! 3 |     kit::f();       becomes  12 |     kit::f();
//!   |     ^^^^^^                      |     ^^^^^^
//! ```

use super::origins::{Columns, Origin, Origins};
use super::stage::places;
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::SOURCE;

const MAX_SHOWN: usize = 10;
const FIRST_FILE: &str = "--> ";
const FURTHER_FILE: &str = "::: ";

pub fn render<'a>(origins: &Origins, diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let render_one = |diagnostic: &Diagnostic| {
        // Cargo points at the call of another crate's macro, and so do we, though it is inlined.
        let mut places = places(origins.program(), diagnostic);
        let own = places.next();
        let call = places.last().filter(|call| own.is_some_and(|own| own.file != call.file));
        let text = diagnostic.rendered.as_deref().unwrap_or(&diagnostic.message);
        renumber(origins, text, call.and_then(|call| origins.of_place(call)))
    };
    diagnostics.take(MAX_SHOWN).map(render_one).collect::<String>().trim_end().to_owned()
}

/// A line of a diagnostic.
enum Line {
    /// One that starts at the left edge, such as `error: ...`.
    Heading(String),
    /// One that leaves the margin blank, or has the number of a line of code in it.
    Indented { number: Option<usize>, rest: String },
}

/// `headline` replaces the first place that the text names.
fn renumber(origins: &Origins, text: &str, mut headline: Option<Origin>) -> String {
    let Some(first_place) = text.lines().find(|line| line.trim_start().starts_with(FIRST_FILE))
    else {
        return origins.relocate(text, Columns::Characters);
    };
    let margin = first_place.len() - first_place.trim_start().len();

    let mut lines = Vec::new();
    // The file that the reader takes numbers to be in, while the compiler is quoting the bundle.
    let mut file: Option<String> = None;
    for line in text.lines() {
        let relocated = |text| origins.relocate(text, Columns::Characters);
        let is_margin = |start: &str| start.chars().all(|c| c == ' ' || c.is_ascii_digit());
        let Some((start, rest)) = line.split_at_checked(margin).filter(|(s, _)| is_margin(s))
        else {
            lines.push(Line::Heading(relocated(line)));
            continue;
        };
        if let Some(arrow) = [FIRST_FILE, FURTHER_FILE].iter().find(|&&a| rest.starts_with(a)) {
            let place = &rest[arrow.len()..];
            let shown = headline.take().map_or_else(|| relocated(place), |at| at.to_string());
            let path = shown.rsplitn(3, ':').last().unwrap_or_default();
            file = if place.starts_with(SOURCE) { Some(path.to_owned()) } else { None };
            lines.push(Line::Indented { number: None, rest: format!("{arrow}{shown}") });
        } else if let Ok(mut number) = start.trim().parse() {
            if let (Some(file), Some(origin)) = (&mut file, origins.of_line(number)) {
                if file != origin.path {
                    let rest = format!("{FURTHER_FILE}{origin}");
                    lines.push(Line::Indented { number: None, rest });
                    *file = origin.path.to_owned();
                }
                number = origin.line;
            }
            lines.push(Line::Indented { number: Some(number), rest: rest.into() });
        } else {
            lines.push(Line::Indented { number: None, rest: relocated(rest) });
        }
    }
    lay_out(&lines)
}

/// Makes the margin as wide as the longest number.
fn lay_out(lines: &[Line]) -> String {
    let number = |line: &Line| match line {
        Line::Indented { number: Some(number), .. } => number.to_string(),
        _ => String::new(),
    };
    let margin = lines.iter().map(|line| number(line).len()).max().unwrap_or(0).max(1);
    let text = |line: &Line| match line {
        Line::Heading(text) => format!("{text}\n"),
        Line::Indented { rest, .. } => format!("{:>margin$}{rest}\n", number(line)),
    };
    lines.iter().map(text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::submission::origins::tests::origins;

    #[test]
    fn numbers_and_files_become_the_users() {
        let before = "\
error: no `{closure@main.rs:3:5: 3:7}`
 --> main.rs:3:5
  |
3 |     kit::f(); // main.rs:3:5
  |     ^^^^^^
...
5 |     pub fn f() { panic!() }
  = note: a remark
note: required by this
 --> /rustc/library/core/src/x.rs:4:1
4 | fn x()
";
        let after = "\
error: no `{closure@a/x.rs:12:5: 3:7}`
  --> a/x.rs:12:5
   |
12 |     kit::f(); // main.rs:3:5
   |     ^^^^^^
...
  ::: kit/lib.rs:2:1
 2 |     pub fn f() { panic!() }
   = note: a remark
note: required by this
  --> /rustc/library/core/src/x.rs:4:1
 4 | fn x()
";
        assert_eq!(renumber(&origins(), before, None), after);
    }

    #[test]
    fn an_error_in_an_inlined_macro_is_headed_by_its_call() {
        let origins = origins();
        let before = "error: x\n --> main.rs:5:15\n5 |     pub fn f() { panic!() }\n";
        let after =
            "error: x\n --> a/x.rs:12:5\n ::: kit/lib.rs:2:1\n2 |     pub fn f() { panic!() }\n";
        assert_eq!(renumber(&origins, before, origins.of_line(3)), after);
    }
}
