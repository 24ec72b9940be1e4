//! Puts the code that reads a problem's input into a template.
//!
//! ```text
//! use proconio::input;                use proconio::input;
//!                                     use proconio::marker::Chars;
//! fn main() {
//!     input! { n: usize }       ->    fn main() {
//!     println!("{n}");                    input! { h: usize, s: [Chars; h] }
//! }                                   }
//! ```
//!
//! The code goes at a line `// {{ input }}`; failing that, in place of the first `input!`; failing
//! that, at the start of `main`. An `input!` that it replaces was only a stand-in, so the statements
//! that depend on its variables go too.

use super::syntax::{binds, calls, dependents, input_calls};
use regex_lite::Regex;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::{Block, File, Item, Stmt};

pub const ALLOW_UNUSED: &str = "#[allow(unused_variables)]";

/// What a statement adds to a template. The default adds nothing.
#[derive(Default)]
pub struct Reading<'a> {
    /// Whole `use` lines.
    pub imports: Vec<&'a str>,
    /// Statements, not indented.
    pub code: Option<&'a str>,
}

struct Edit {
    range: Range<usize>,
    text: String,
}

impl Reading<'_> {
    pub fn put_into(&self, template: &str) -> String {
        let mark = Regex::new(r"(?m)^[ \t]*(//[ \t]*)?\{\{ *input( +no-usize1)? *\}\}[ \t]*$\n?");
        let mark = mark.expect("the pattern is valid").find(template).map(|mark| mark.range());
        // A template may be unfinished code, in which only a mark can be found.
        let file = syn::parse_str::<File>(template).ok();
        let template = Template { text: template, file: file.as_ref(), mark };
        let mut imports = self.imports.clone();
        let mut edits = Vec::from_iter(template.mark.clone().map(Edit::removal));
        match self.code {
            Some(code) if template.has_own_macro() => {
                imports.retain(|line| imported_name(line) != "input");
                edits.extend(template.place(&code.replace("input!", "proconio::input!")));
            }
            Some(code) => edits.extend(template.place(code)),
            None => {}
        }
        let allowance = template.allowance_for(&edits);
        // Both may be at the file's start, where the imports have to come first.
        edits.push(template.import(&imports));
        edits.extend(allowance);

        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut result, mut done) = (String::new(), 0);
        for Edit { range, text } in edits {
            result += &template.text[done..range.start.max(done)];
            result += &text;
            done = done.max(range.end);
        }
        result + &template.text[done..]
    }

    /// Whether the template's mark is `{{ input no-usize1 }}`.
    pub fn forbids_usize1(template: &str) -> bool {
        contest_statement::pattern!(r"\{\{ *input +no-usize1 *\}\}").is_match(template)
    }

    /// Whether [`put_into`](Self::put_into) finds a place for the code.
    pub fn fits(template: &str) -> bool {
        let probe = Reading { imports: Vec::new(), code: Some("let _;\n") };
        probe.put_into(template) != Reading::default().put_into(template)
    }
}

impl Edit {
    fn removal(range: Range<usize>) -> Self {
        Self { range, text: String::new() }
    }

    fn insertion(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }
}

struct Template<'a> {
    text: &'a str,
    file: Option<&'a File>,
    /// The whole line of the mark.
    mark: Option<Range<usize>>,
}

impl Template<'_> {
    fn items(&self) -> impl Iterator<Item = &Item> {
        self.file.into_iter().flat_map(|file| &file.items)
    }

    /// Many templates define an `input!` of their own, with another syntax than proconio's.
    fn has_own_macro(&self) -> bool {
        self.items().any(|item| {
            matches!(item, Item::Macro(rules) if rules.ident.as_ref().is_some_and(|name| name == "input"))
        })
    }

    fn main(&self) -> Option<&Block> {
        self.items().find_map(|item| match item {
            Item::Fn(function) if function.sig.ident == "main" => Some(&*function.block),
            _ => None,
        })
    }

    /// Keeps the function that gets the code from warning of each variable before any is used.
    fn allowance_for(&self, edits: &[Edit]) -> Option<Edit> {
        let place = edits.iter().find(|edit| !edit.text.is_empty())?.range.start;
        let has_place = |item: &&Item| item.span().byte_range().contains(&place);
        let start = self.items().find(has_place)?.span().byte_range().start;
        let allowed =
            contest_statement::pattern!(r"allow\([^)]*\b(unused|unused_variables|warnings)\b");
        if allowed.is_match(self.text) {
            return None;
        }
        Some(Edit::insertion(start, format!("{ALLOW_UNUSED}\n")))
    }

    fn place(&self, code: &str) -> Vec<Edit> {
        let stand_in = self.stand_in();
        let mut unwanted = stand_in.map(dependents).unwrap_or_default();
        let insertion = match (&self.mark, stand_in, self.main()) {
            (Some(mark), ..) => {
                Edit::insertion(mark.start, indented(code, self.margin(mark.start)))
            }
            (None, Some([call, ..]), _) => self.insertion_at(call.span().byte_range().start, code),
            (None, _, Some(main)) => {
                unwanted.extend(main.stmts.iter().filter(|statement| calls(statement, "todo")));
                self.insertion_at(main.brace_token.span.open().byte_range().end, code)
            }
            _ => return Vec::new(),
        };
        let ranges = unwanted.iter().map(|statement| self.widened(statement.span().byte_range()));
        ranges.map(Edit::removal).chain([insertion]).collect()
    }

    /// The `input!` to replace, and the rest of its block: the one that directly follows the mark,
    /// or without a mark the first in `main`, or else in the file.
    fn stand_in(&self) -> Option<&[Stmt]> {
        let start = |rest: &[Stmt]| rest[0].span().byte_range().start;
        let mut calls = input_calls(self.file?).into_iter();
        if let Some(mark) = &self.mark {
            let gap = |rest| self.text.get(mark.end..start(rest));
            return calls.find(|rest| gap(rest).is_some_and(|gap| gap.trim().is_empty()));
        }
        let main = self.main().map(|main| main.span().byte_range()).unwrap_or_default();
        calls.min_by_key(|rest| (!main.contains(&start(rest)), start(rest)))
    }

    /// Whole lines of `code`, at a place that may be in the middle of a line.
    fn insertion_at(&self, place: usize, code: &str) -> Edit {
        let (start, margin) = (self.line_start(place), self.margin(place));
        if place == start + margin.len() {
            return Edit::insertion(start, indented(code, margin));
        }
        let lines = format!("\n{}", indented(code, &format!("{margin}    ")));
        let end = place + usize::from(self.text[place..].starts_with('\n'));
        Edit { range: place..end, text: lines }
    }

    /// Adds the lines whose names are not imported yet, after the last import.
    fn import(&self, lines: &[&str]) -> Edit {
        let uses = self.items().filter_map(|item| match item {
            Item::Use(import) => Some(import),
            _ => None,
        });
        let uses: Vec<_> = uses.collect();
        let is_taken = |name: &str| {
            uses.iter().any(|import| binds(&import.tree, name))
                || self.items().any(|item| matches!(item, Item::Type(alias) if alias.ident == name))
        };
        let missing = lines.iter().filter(|line| !is_taken(imported_name(line)));
        let text: String = missing.map(|line| format!("{line}\n")).collect();
        if let Some(last) = uses.last() {
            return Edit::insertion(self.line_end(last.span().byte_range().end), text);
        }
        let first = self.items().next().map_or(0, |item| item.span().byte_range().start);
        Edit::insertion(first, if text.is_empty() { text } else { text + "\n" })
    }

    fn line_start(&self, place: usize) -> usize {
        self.text[..place].rfind('\n').map_or(0, |at| at + 1)
    }

    /// The start of the next line, if only a comment stands before it; otherwise `place` itself.
    fn line_end(&self, place: usize) -> usize {
        let rest = self.text[place..].split_inclusive('\n').next().unwrap_or_default();
        let is_idle = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        if is_idle { place + rest.len() } else { place }
    }

    fn margin(&self, place: usize) -> &str {
        let line = &self.text[self.line_start(place)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The range with its lines, if it has them to itself.
    fn widened(&self, range: Range<usize>) -> Range<usize> {
        let (start, end) = (self.line_start(range.start), self.line_end(range.end));
        let is_alone = self.text[start..range.start].trim().is_empty() && end > range.end;
        if is_alone { start..end } else { range }
    }
}

/// `Mint` for `use ac_library::ModInt998244353 as Mint;`.
fn imported_name(line: &str) -> &str {
    line.trim_end_matches(';').rsplit([':', ' ']).next().unwrap_or_default()
}

fn indented(code: &str, margin: &str) -> String {
    let indent =
        |line: &str| if line.is_empty() { "\n".into() } else { format!("{margin}{line}\n") };
    code.lines().map(indent).collect()
}
