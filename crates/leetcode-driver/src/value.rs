//! LeetCode's case text: JSON without objects, in which a statement may also name the values.

use std::fmt::{self, Write};

const MAX_DEPTH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    /// As written, since only its reader knows the type.
    Number(String),
    Text(String),
    List(Vec<Value>),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Number(digits) => out.write_str(digits),
            Self::Text(text) => {
                out.write_char('"')?;
                for c in text.chars() {
                    match c {
                        '"' | '\\' => write!(out, "\\{c}")?,
                        '\n' | '\r' | '\t' => write!(out, "{}", c.escape_default())?,
                        '\0'..' ' => write!(out, "\\u{:04x}", u32::from(c))?,
                        _ => out.write_char(c)?,
                    }
                }
                out.write_char('"')
            }
            Self::List(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
                }
                out.write_char(']')
            }
        }
    }
}

/// The start of a text, for a message.
pub fn glimpse(text: &str) -> String {
    let line = text.lines().next().unwrap_or_default();
    match line.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &line[..end]),
        None if line.is_empty() => "the end of the line".into(),
        None => format!("`{line}`"),
    }
}

/// The text that is still to be read.
pub struct Parser<'a>(pub &'a str);

impl<'a> Parser<'a> {
    /// The next argument, after any comma and `name =`.
    pub fn argument(&mut self) -> Option<Result<Value, String>> {
        self.eat(',');
        let start = self.0;
        if self.word().is_empty() || !self.eat('=') {
            self.0 = start;
        }
        (!self.0.is_empty()).then(|| self.value(0))
    }

    /// Skips white space, then `symbol` and the space after it if it is there.
    fn eat(&mut self, symbol: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(symbol).map(|rest| self.0 = rest.trim_start()).is_some()
    }

    fn word(&mut self) -> &'a str {
        let end = self.0.find(|c: char| !c.is_alphanumeric() && !"_+-.".contains(c));
        let word;
        (word, self.0) = self.0.split_at(end.unwrap_or(self.0.len()));
        word
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        if depth > MAX_DEPTH {
            return Err(format!("lists are nested deeper than the limit of {MAX_DEPTH}"));
        }
        if self.eat('[') {
            let mut items = Vec::new();
            while !self.eat(']') {
                if !items.is_empty() && !self.eat(',') {
                    return Err(format!("expected `,` or `]`, found {}", glimpse(self.0)));
                }
                items.push(self.value(depth + 1)?);
            }
            return Ok(Value::List(items));
        }
        if self.0.starts_with(['"', '\'']) {
            return self
                .text()
                .map(Value::Text)
                .ok_or_else(|| format!("a bad or unclosed string: {}", glimpse(self.0)));
        }
        let start = self.0;
        match self.word().to_lowercase().as_str() {
            "null" => Ok(Value::Null),
            "true" => Ok(Value::Bool(true)),
            "false" => Ok(Value::Bool(false)),
            word if word.parse::<f64>().is_ok_and(f64::is_finite) => Ok(Value::Number(word.into())),
            _ => Err(format!("expected a value, found {}", glimpse(start))),
        }
    }

    fn text(&mut self) -> Option<String> {
        let mut rest = self.0.chars();
        let quote = rest.next()?;
        let mut units = Vec::new();
        loop {
            let c = match rest.next()? {
                '\\' => match rest.next()? {
                    'u' => {
                        units.push(
                            u16::from_str_radix(&rest.by_ref().take(4).collect::<String>(), 16)
                                .ok()?,
                        );
                        continue;
                    }
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    other => other,
                },
                c if c == quote => break,
                c => c,
            };
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
        self.0 = rest.as_str();
        String::from_utf16(&units).ok()
    }
}
