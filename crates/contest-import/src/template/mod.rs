//! The text of a new solution: a comment that says which problem it is, then the user's template.

mod choice;
mod reading;
mod recognise;
mod syntax;
#[cfg(test)]
mod tests;

pub use choice::Templates;
pub use reading::{ALLOW_UNUSED, Reading};
pub use recognise::{heading_if_untouched, is_only_template};

use contest_workspace::Url;
use regex_lite::{Captures, Regex};
use std::time::SystemTime;

const MARK: &str = r"\{\{ *(url|title|date) *\}\}";

/// The most characters that are taken from a title or a remark.
const LONGEST_LINE: usize = 200;

/// What `{{ url }}`, `{{ title }}` and `{{ date }}` stand for.
#[derive(Clone, Copy)]
pub struct Variables<'a> {
    pub url: &'a Url,
    pub title: Option<&'a str>,
    pub date: &'a str,
}

/// The date in UTC, such as `2026-12-25`.
pub fn today() -> String {
    humantime::format_rfc3339(SystemTime::now()).to_string()[.."YYYY-MM-DD".len()].into()
}

/// The comment lines at the top of a solution.
pub fn heading(url: &Url, title: Option<&str>, remarks: &[String]) -> String {
    let lines = title.into_iter().chain(remarks.iter().map(String::as_str));
    let lines: String = lines.map(|line| format!("// {}\n", one_line(line))).collect();
    format!("// {url}\n{lines}")
}

/// The code that follows the [`heading`].
pub fn body(template: &str, variables: Variables, reading: &Reading) -> String {
    let code = reading.put_into(template);
    let mark = Regex::new(MARK).expect("the pattern is valid");
    let fill_line = |line: &str| {
        let is_comment = line.trim_start().starts_with("//");
        let value = |mark: &Captures| match &mark[1] {
            "url" => inert(&variables.url.to_string(), is_comment),
            "title" => inert(&one_line(variables.title.unwrap_or_default()), is_comment),
            _ => variables.date.into(),
        };
        mark.replace_all(line, value).into_owned()
    };
    code.split_inclusive('\n').map(fill_line).collect()
}

fn one_line(text: &str) -> String {
    // rustc refuses comments that change the direction of text.
    let is_safe = |c: &char| {
        !c.is_control() && !matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().filter(is_safe).take(LONGEST_LINE).collect::<String>().trim().into()
}

/// Alters what would end a block comment and, outside a line comment, a string or a format string.
fn inert(text: &str, is_in_line_comment: bool) -> String {
    let text = text.replace("*/", "* /").replace("/*", "/ *");
    if is_in_line_comment {
        return text;
    }
    text.replace('"', "'").replace('\\', "＼").replace('{', "(").replace('}', ")")
}
