//! From lines and columns of a bundle back to the user's files.

use contest_base::files;
use contest_bundle::{Place, Sources, Text};
use contest_workspace::compile::rustc::SOURCE;
use std::collections::BTreeMap;

/// What a place is called that lies in code which the bundler or the judge wrote.
const GENERATED: &str = "<bundle>";
/// The columns that a tab takes up in a panic's place.
const TAB_WIDTH: usize = 4;

/// How a message counts along a line.
#[derive(Clone, Copy)]
pub enum Columns {
    /// As diagnostics do.
    Characters,
    /// As panics and `dbg!` do, where a tab is several columns.
    Displayed,
}

/// A place in one of the user's files. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin<'a> {
    pub path: &'a str,
    pub line: usize,
    pub column: usize,
}

impl std::fmt::Display for Origin<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}:{}", self.path, self.line, self.column)
    }
}

struct File {
    /// As messages show it.
    path: String,
    text: String,
}

/// A program's text with the files that it was made from. It outlives the bundler.
pub struct Origins {
    program: Text,
    line_starts: Vec<usize>,
    files: BTreeMap<u32, File>,
}

impl Origins {
    pub fn new(program: Text, sources: &Sources) -> Self {
        let mut files = BTreeMap::new();
        for (_, place) in &program.map {
            if let Some(source) = sources.get(place.file) {
                let file = || File { path: files::shown(&source.path), text: source.text.clone() };
                files.entry(place.file).or_insert_with(file);
            }
        }
        Self::with_files(program, files)
    }

    fn with_files(program: Text, files: BTreeMap<u32, File>) -> Self {
        let after_breaks = program.text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = [0].into_iter().chain(after_breaks).collect();
        Self { program, line_starts, files }
    }

    pub fn program(&self) -> &Text {
        &self.program
    }

    pub fn of_place(&self, place: Place) -> Option<Origin<'_>> {
        let file = self.files.get(&place.file)?;
        let before = file.text.get(..place.offset as usize)?;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Some(Origin { path: &file.path, line: before.matches('\n').count() + 1, column })
    }

    /// Where the first thing on a line of the program came from.
    pub fn of_line(&self, line: usize) -> Option<Origin<'_>> {
        let indent = self.line(line)?.chars().take_while(|c| c.is_whitespace()).count();
        self.of(line, indent + 1, Columns::Characters)
    }

    fn of(&self, line: usize, column: usize, columns: Columns) -> Option<Origin<'_>> {
        let text = self.line(line)?;
        let mut reached = 1;
        let found = text.find(|c| {
            let is_there = reached >= column;
            reached +=
                if matches!((c, columns), ('\t', Columns::Displayed)) { TAB_WIDTH } else { 1 };
            is_there
        });
        let offset = self.line_starts[line - 1] + found.unwrap_or(text.len());

        // Only the starts of tokens are mapped. What follows one is taken to be as it was written.
        let tokens_before = self.program.map.partition_point(|&(start, _)| start <= offset);
        let &(start, place) = self.program.map[..tokens_before].last()?;
        let token = self.of_place(place)?;
        let since = &self.program.text[start..offset];
        Some(match since.rsplit_once('\n') {
            None => Origin { column: token.column + since.chars().count(), ..token },
            Some((_, on_line)) => Origin {
                line: token.line + since.matches('\n').count(),
                column: on_line.chars().count() + 1,
                ..token
            },
        })
    }

    fn line(&self, line: usize) -> Option<&str> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        self.program.text[start..].split('\n').next()
    }

    /// Rewrites each `main.rs:LINE:COLUMN` in a message.
    pub fn relocate(&self, message: &str, columns: Columns) -> String {
        let mut pieces = message.split(SOURCE);
        let mut result = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let ends_a_longer_path =
                result.ends_with(|c: char| c.is_alphanumeric() || "/\\_-.".contains(c));
            // `debug!` gives no column: `[main.rs:12]`.
            if result.ends_with('[')
                && let Some((line, rest)) = number_after_colon(piece)
                && rest.starts_with(']')
                && let Some(origin) = self.of_line(line)
            {
                result += &format!("{}:{}{rest}", origin.path, origin.line);
                continue;
            }
            if !ends_a_longer_path
                && let Some((line, rest)) = number_after_colon(piece)
                && let Some((column, rest)) = number_after_colon(rest)
            {
                result += &match self.of(line, column, columns) {
                    Some(origin) => format!("{origin}{rest}"),
                    None => format!("{GENERATED}{piece}"),
                };
            } else {
                result += &format!("{SOURCE}{piece}");
            }
        }
        result
    }
}

/// `:12:5` gives 12 and `:5`.
fn number_after_colon(text: &str) -> Option<(usize, &str)> {
    let text = text.strip_prefix(':')?;
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// A program of a generated line, a solution that starts on its line 11, and an indented library.
    pub fn origins() -> Origins {
        let solution = "\n".repeat(10) + "fn main() {\n    kit::f(); // é\n}\n";
        let library = "/// Docs.\npub fn f() { panic!() }\n";
        let mut program = Text::default();
        program.push("#![allow(unused)]\n");
        let mut copy = |indent: &str, file: u32, text: &str, piece: &str| {
            program.text += indent;
            let offset = text.find(piece).unwrap() as u32;
            program.map.push((program.text.len(), Place { file, offset }));
            program.text += piece;
        };
        copy("", 1, &solution, "fn main() {\n    ");
        copy("", 1, &solution, "kit::f(); // é\n}\n");
        copy("\t", 2, library, "pub fn f() {");
        copy(" ", 2, library, "panic!() }\n");
        let file = |path: &str, text: &str| File { path: path.into(), text: text.into() };
        let files = [(1, file("a/x.rs", &solution)), (2, file("kit/lib.rs", library))];
        Origins::with_files(program, files.into())
    }

    #[test]
    fn places_in_messages_lead_to_the_users_files() {
        let origins = origins();
        for (message, expected) in [
            ("panicked at main.rs:3:5:\nboom", "panicked at a/x.rs:12:5:\nboom"),
            ("[main.rs:3:10] x = 1, main.rs:4:1", "[a/x.rs:12:10] x = 1, a/x.rs:13:1"),
            ("[main.rs:3] n = 2", "[a/x.rs:12] n = 2"),
            ("at main.rs:5:18", "at kit/lib.rs:2:14"),
            ("main.rs:1:3 main.rs:99:1", "<bundle>:1:3 <bundle>:99:1"),
            ("src/main.rs:3:5 domain.rs:3:5 main.rs:3", "src/main.rs:3:5 domain.rs:3:5 main.rs:3"),
        ] {
            assert_eq!(origins.relocate(message, Columns::Displayed), expected);
        }
        assert_eq!(origins.relocate("main.rs:5:15", Columns::Characters), "kit/lib.rs:2:14");
    }
}
