//! Recognises a template in a solution.

use super::{MARK, Reading, Variables, body};
use regex_lite::Regex;

/// The heading of a solution whose code is still as `template` made it, with no statement at hand.
/// That may have been on another day, and with or without a title.
pub fn heading_if_untouched<'a>(solution: &'a str, template: &str) -> Option<&'a str> {
    let end = solution.find("\n\n")? + 1;
    let (heading, code) = (&solution[..end], &solution[end + 1..]);
    let comments = heading.lines().map(|line| line.strip_prefix("//").map(str::trim));
    let comments: Vec<_> = comments.collect::<Option<_>>()?;
    let url = &comments.first()?.parse().ok()?;
    let any_date = Regex::new(r"\d{4}-\d\d-\d\d").expect("the pattern is valid");
    let mut dates = any_date.find_iter(code).map(|date| date.as_str()).chain([""]);
    let was_made_on = |date| {
        let made = |title| body(template, Variables { url, title, date }, &Reading::default());
        made(None) == code || made(comments.get(1).copied()) == code
    };
    dates.any(was_made_on).then_some(heading)
}

/// Whether the solution is `template`, with or without code that only reads input. Comments,
/// imports and allowances for unused names do not count, since they make no program do anything.
pub fn is_only_template(solution: &str, template: &str) -> bool {
    const PLACE: &str = "the_code_that_reads!();";
    let lines = code_lines(solution);
    if are_from(&lines, &code_lines(&Reading::default().put_into(template))) {
        return true;
    }
    let with_place = Reading { imports: Vec::new(), code: Some(PLACE) }.put_into(template);
    let Some((before, after)) = with_place.split_once(PLACE) else { return false };
    let (before, after) = (code_lines(before), code_lines(after));
    if lines.len() <= before.len() + after.len() {
        return false;
    }
    let (start, rest) = lines.split_at(before.len());
    let (reading, end) = rest.split_at(rest.len() - after.len());
    are_from(start, &before) && are_from(end, &after) && only_read(reading)
}

fn code_lines(code: &str) -> Vec<String> {
    let is_idle = |line: &str| {
        line.is_empty()
            || line.starts_with("//")
            || line.starts_with("use ") && line.find(';') == Some(line.len() - 1)
            || line.starts_with("#[allow(unused") && line.ends_with(")]")
    };
    code.lines().map(str::trim).filter(|line| !is_idle(line)).map(String::from).collect()
}

/// Whether the lines are the template's, with anything for a mark such as `{{ title }}`.
fn are_from(lines: &[String], template: &[String]) -> bool {
    let mark = Regex::new(MARK).expect("the pattern is valid");
    let is_from = |(line, written): (&String, &String)| {
        let fixed: Vec<_> = mark.split(written).map(regex_lite::escape).collect();
        let filled = || Regex::new(&format!("^{}$", fixed.join(".*")));
        line == written || fixed.len() > 1 && filled().is_ok_and(|filled| filled.is_match(line))
    };
    lines.len() == template.len() && lines.iter().zip(template).all(is_from)
}

/// Whether each line is of a kind that a statement's reader has.
fn only_read(lines: &[String]) -> bool {
    let kinds = [
        r"(proconio::)?input! \{",
        r"\w+: [^!{}]*,",
        r"(for|match) [^!{}]* \{\}?",
        r"\S+ => \{\}?",
        r"_ => unreachable!\(\),",
        r"let mut \w+ = Vec::new\(\);",
        r"\w+\.push\([\w, ()]*\);",
        r"\}",
    ];
    let reading = Regex::new(&format!("^({})$", kinds.join("|"))).expect("the pattern is valid");
    lines.iter().all(|line| reading.is_match(line))
}
