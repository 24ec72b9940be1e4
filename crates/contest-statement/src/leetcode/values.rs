//! Reads values as statements and people write them, and gives them as the site's case text.
//!
//! `[ 'a', “b”, True, ]` becomes `["a","b",true]`. Numbers keep their digits as written.

use anyhow::{Result, anyhow, bail, ensure};

/// The driver's limit too.
const MAX_DEPTH: usize = 64;
/// Characters of a faulty text that a message shows.
const GLIMPSE: usize = 60;

/// One line of a case's input.
#[derive(Debug)]
pub struct Argument {
    /// What stood before `=`, if anything did.
    pub name: Option<String>,
    pub value: String,
}

/// Reads all of `a = 1, b = [2]`, in which the names are optional.
pub fn arguments(text: &str) -> Result<Vec<Argument>> {
    let mut reader = Reader { rest: text };
    let mut found = Vec::new();
    loop {
        reader.skip(|c| c.is_whitespace() || is_punctuation(c));
        if reader.rest.is_empty() {
            return Ok(found);
        }
        reader.rest = reader.rest.strip_prefix("and ").unwrap_or(reader.rest);
        let name = reader.name();
        found.push(Argument { name, value: reader.whole_value()? });
    }
}

/// Reads the value that `text` starts with. Only a remark may follow it on the same line.
pub fn answer(text: &str) -> Result<String> {
    let mut reader = Reader { rest: text };
    reader.skip(|c| c.is_whitespace() || c == '`');
    ensure!(!reader.rest.is_empty(), "its answer is empty");
    let start = reader.rest;
    reader.name();
    let value = reader.whole_value()?;
    reader.skip(|c| c != '\n' && (c.is_whitespace() || is_punctuation(c)));
    let remarks = ["\n", "(", "（", "//"];
    let is_over = reader.rest.is_empty() || remarks.iter().any(|it| reader.rest.starts_with(it));
    if is_over { Ok(value) } else { Err(unreadable(start)) }
}

/// Reads the list that a returned length keeps: `2, nums = [1,2,_]` gives `[1,2]`.
pub fn kept_list(text: &str) -> Result<String> {
    answer(&text[text.find('[').ok_or_else(|| anyhow!("its answer shows no list"))?..])
}

/// The case text of `text`, if that is exactly one value.
pub fn tidy(text: &str) -> Option<String> {
    let mut reader = Reader { rest: text };
    let value = reader.value(0).ok()?;
    if reader.rest.trim().is_empty() { Some(value) } else { None }
}

/// The case text of each item, if `text` starts with a list.
pub fn items(text: &str) -> Option<Vec<String>> {
    let mut reader = Reader { rest: text.trim_start().strip_prefix('[')? };
    reader.items(0).ok()
}

/// Whether `text` starts like `a = `.
pub fn is_named(text: &str) -> bool {
    Reader { rest: text.trim_start() }.name().is_some()
}

/// What statements put between values and after them, Markdown's marks included.
fn is_punctuation(c: char) -> bool {
    ",，.。;；`*".contains(c)
}

fn unreadable(text: &str) -> anyhow::Error {
    let line = text.trim_start().lines().next().unwrap_or_default();
    anyhow!("cannot read a value from `{}`", line.chars().take(GLIMPSE).collect::<String>())
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// Takes characters off the front while they are `wanted`, and returns them.
    fn skip(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(end);
        taken
    }

    /// Takes white space, and then one of `symbols` if it is there. Markdown writes `\[` for `[`.
    fn eat(&mut self, symbols: &[char]) -> bool {
        self.skip(|c| c.is_whitespace() || c == '\\');
        self.rest.strip_prefix(symbols).map(|rest| self.rest = rest).is_some()
    }

    /// Takes `name =` if it is there.
    fn name(&mut self) -> Option<String> {
        let start = self.rest;
        let name = self.skip(|c| c.is_alphanumeric() || "_\\`*".contains(c));
        if !name.is_empty() && self.eat(&['=', '＝']) {
            self.skip(|c| c.is_whitespace() || c == '`');
            return Some(name.replace(['\\', '`', '*'], ""));
        }
        self.rest = start;
        None
    }

    /// A value, with an error that shows where it starts.
    fn whole_value(&mut self) -> Result<String> {
        let start = self.rest;
        self.value(0).map_err(|_| unreadable(start))
    }

    fn value(&mut self, depth: usize) -> Result<String> {
        ensure!(depth <= MAX_DEPTH, "too deep");
        if self.eat(&['[', '［', '【']) {
            Ok(format!("[{}]", self.items(depth)?.join(",")))
        } else if self.eat(&['"']) {
            self.string(&['"'])
        } else if self.eat(&['“', '”']) {
            self.string(&['”', '“', '"'])
        } else if self.eat(&['\'', '‘']) {
            self.string(&['\'', '’'])
        } else {
            self.word()
        }
    }

    /// The rest of a list. An item `_` marks a place that does not count, and is left out.
    fn items(&mut self, depth: usize) -> Result<Vec<String>> {
        let mut items = Vec::new();
        let mut expects_item = true;
        while !self.eat(&[']', '］', '】']) {
            ensure!(expects_item, "no comma");
            if !self.eat(&['_']) {
                items.push(self.value(depth + 1)?);
            }
            expects_item = self.eat(&[',', '，']);
        }
        Ok(items)
    }

    /// The rest of a string, which one of `quotes` closes on the same line.
    fn string(&mut self, quotes: &[char]) -> Result<String> {
        let mut text = String::from('"');
        let mut characters = self.rest.chars();
        loop {
            match characters.next() {
                None | Some('\n') => bail!("not closed"),
                Some(c) if quotes.contains(&c) => break,
                Some('"') => text += "\\\"",
                Some('\t') => text += "\\t",
                Some('\\') => match characters.next() {
                    Some('\'') => text.push('\''),
                    escaped => text.extend(['\\'].into_iter().chain(escaped)),
                },
                Some(c) => text.push(c),
            }
        }
        text.push('"');
        serde_json::from_str::<String>(&text)?;
        self.rest = characters.as_str();
        Ok(text)
    }

    /// A number, `true`, `false` or `null`. A full stop after it is left alone.
    fn word(&mut self) -> Result<String> {
        let start = self.rest;
        let word = self.skip(|c| c.is_ascii_alphanumeric() || "+-−.^".contains(c));
        let word = word.strip_suffix('.').unwrap_or(word);
        self.rest = &start[word.len()..];
        let word = word.trim_start_matches('+').replace('−', "-").to_ascii_lowercase();
        let word = if word == "none" { "null".into() } else { word };
        serde_json::from_str::<serde_json::Value>(&word)?;
        Ok(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loose_spellings_become_case_text() {
        let table = [
            ("[ 'a', “b”, True, None, ]", r#"["a","b",true,null]"#),
            ("[[1,2,],\n [3，−4],].", "[[1,2],[3,-4]]"),
            ("11.", "11"),
            ("0.50000。", "0.50000"),
            (r"`\[1, 2\]`", "[1,2]"),
            (r#"'say "a, b\'s"'"#, r#""say \"a, b's\"""#),
            ("5 (binary 101)\nMore words", "5"),
            ("ans = [1]", "[1]"),
        ];
        for (text, value) in table {
            assert_eq!(answer(text).unwrap(), value, "{text}");
        }
    }

    #[test]
    fn a_part_of_a_value_is_never_taken_for_the_whole() {
        let deep = "[".repeat(100_000);
        let table =
            ["[1,2,...,9]", "[1 2]", "1 2", "1,000", "2^31", "1...", "\"a\" or \"b\"", "\"a\nb\""];
        for text in table.into_iter().chain(["[1,,2]", "[1,", "007", "Met at '8'", "", &deep]) {
            assert!(answer(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_returned_length_becomes_the_list_that_it_keeps() {
        assert_eq!(kept_list("2, a = [1,2,_]").unwrap(), "[1,2]");
        assert_eq!(kept_list("0, a = [_,_]").unwrap(), "[]");
        assert_eq!(kept_list(r#"Return 1, with: [",_"]"#).unwrap(), r#"[",_"]"#);
        assert!(kept_list("2").is_err());
    }
}
