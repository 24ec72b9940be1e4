//! Tells the Rust code in a paste from the statement around it.

use contest_statement::leetcode::signature;
use contest_statement::sentence::pattern;

/// An item that is not closed after this many lines is taken for prose.
const MOST_LINES: usize = 500;

#[derive(Default)]
pub struct Parts {
    /// The items, without the site's comments between them.
    pub code: String,
    /// All that is neither code nor comment.
    pub prose: String,
    /// The first lines of the user's items that are not in `code`.
    pub dropped: Vec<String>,
}

pub fn separate(text: &str) -> Parts {
    let lines: Vec<_> = marked_lines(text).collect();
    let mut parts = Parts::default();
    let mut at = 0;
    while let Some(&Line { text, is_comment }) = lines.get(at) {
        let Some(length) = item_length(&lines[at..]) else {
            if !is_comment {
                parts.prose.extend([text, "\n"]);
            }
            at += 1;
            continue;
        };
        parts.add_item(&lines[at..at + length]);
        at += length;
    }
    parts
}

impl Parts {
    fn add_item(&mut self, lines: &[Line]) {
        let written: String = lines.iter().flat_map(|line| [line.text, "\n"]).collect();
        let item = with_raw_names(&written);
        let first = lines
            .iter()
            .map(|it| it.text.trim())
            .find(|it| !it.starts_with('#'))
            .unwrap_or_default();
        // The driver declares these.
        if pattern!(r"^(?:pub )?struct Solution *(?:;|\{ *\})").is_match(first) {
            return;
        }
        // A faulty `impl` stays, so that its fault is told.
        if !first.starts_with("impl") && signature::parse(&item).is_err() {
            // A statement may show a struct in C.
            if first.starts_with("struct") {
                self.prose += &written;
            } else {
                self.dropped.push(first.into());
            }
            return;
        }
        if first.starts_with("fn main(") {
            return self.dropped.push(first.into());
        }
        if !first.starts_with("use ") && !self.code.is_empty() {
            self.code.push('\n');
        }
        self.code += &item;
    }
}

/// How many lines the item has that starts at the first, with its attributes.
fn item_length(lines: &[Line]) -> Option<usize> {
    let start = pattern!(
        r"^\s*(?:pub(?:\(crate\))? )?(?:use \w+::|impl\b.*\{|impl[ <]\w*$|(?:struct|enum|trait|mod) \w+ *(?:[{(<;:]|$)",
        r"|(?:const|static)(?: mut)? \w+ *:|type \w+.* = |(?:const |unsafe )?fn \w+ *[(<]|macro_rules!|thread_local!)"
    );
    let is_attribute = |line: &&Line| line.text.trim_start().starts_with("#[");
    let attributes = lines.iter().take(MOST_LINES).take_while(is_attribute).count();
    let first = lines.get(attributes)?;
    if first.is_comment || !start.is_match(first.text) {
        return None;
    }
    let is_impl = first.text.trim_start().starts_with("impl");
    let inert = pattern!(r#"'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|//.*"#);
    let mut depth = 0;
    for (at, line) in lines.iter().enumerate().skip(attributes).filter(|(_, line)| !line.is_comment)
    {
        let code = inert.replace_all(line.text, "");
        depth += code.matches(['{', '(', '[']).count() as isize;
        depth -= code.matches(['}', ')', ']']).count() as isize;
        if depth <= 0 && code.trim_end().ends_with(['}', ';']) {
            return Some(at + 1);
        }
        if !is_impl && (at >= MOST_LINES || depth <= 0 && code.trim().is_empty()) {
            return None;
        }
    }
    if is_impl { Some(lines.len()) } else { None }
}

/// The site makes its starter code from other languages', so an argument may be called `box`.
fn with_raw_names(item: &str) -> String {
    const KEYWORDS: &str = "as|async|await|abstract|become|box|do|dyn|enum|final|fn|gen|impl|in|let|loop|macro|match\
        |mod|move|override|priv|pub|ref|trait|try|type|typeof|unsized|use|virtual|where|yield";
    let argument = pattern!(r"([(,]\s*(?:mut )?)(", KEYWORDS, r")(\s*:[^:])");
    let function = pattern!(r"(\bfn )(", KEYWORDS, r")(\s*\()");
    let header = pattern!(r"\bfn \w+\s*\([^)]*\)");
    let raw = header.replace_all(item, |found: &regex_lite::Captures| {
        function.replace(&argument.replace_all(&found[0], "${1}r#$2$3"), "${1}r#$2$3").into_owned()
    });
    raw.into()
}

#[derive(Clone, Copy)]
struct Line<'a> {
    text: &'a str,
    /// It is a comment, or part of one.
    is_comment: bool,
}

fn marked_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut is_in_block = false;
    let last_end = text.rfind("*/").unwrap_or(0);
    let mut offset = 0;
    text.split_inclusive('\n').map(move |line| {
        is_in_block |= line.trim_start().starts_with("/*") && offset < last_end;
        let is_comment = is_in_block || line.trim_start().starts_with("//");
        is_in_block &= !line.contains("*/");
        offset += line.len();
        Line { text: line.trim_end(), is_comment }
    })
}

/// The text of the page's comments, without their marks.
pub fn comments(page: &str) -> String {
    let unmarked = |line: Line| {
        let line = line.text.trim_end_matches("*/");
        let is_marked = line.trim_start().starts_with(['/', '*']);
        let inner = line.trim_start().trim_start_matches(['/', '*']);
        format!("{}\n", if is_marked { inner.strip_prefix(' ').unwrap_or(inner) } else { line })
    };
    marked_lines(page).filter(|line| line.is_comment).map(unmarked).collect()
}
