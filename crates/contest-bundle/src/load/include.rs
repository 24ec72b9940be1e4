//! The `include!` family and `env!`, which read things that the judge does not have.

use super::file::{Context, Loader, Position};
use anyhow::{Context as _, Result};
use contest_base::syntax::{Token, Tokens, item, quote_at, replace};
use proc_macro2::Literal;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The macros that read the environment or the files of the crate that calls them.
pub const READERS: &[&str] = &["include", "include_str", "include_bytes", "env", "option_env"];

/// Variables that hold a path of this machine.
const LOCAL_PATHS: &[&str] = &["CARGO_MANIFEST_DIR", "CARGO_MANIFEST_PATH", "OUT_DIR"];

impl Loader<'_> {
    /// Replaces the call in `range`, and returns the index after its replacement.
    pub(super) fn builtin(
        &mut self,
        tokens: &mut Vec<Token>,
        range: Range<usize>,
        context: &Context,
    ) -> Result<usize> {
        let [.., name, _bang, arguments] = &tokens[range.clone()] else { return Ok(range.end) };
        let Some(argument) = self.constant(&arguments.inner[..arguments.inner.seek(0, ",")]) else {
            if name.text.starts_with("include") {
                self.block(
                    name,
                    format!("`{}!` needs a path made of literals, `concat!` and `env!`", name.text),
                );
            }
            return Ok(range.end);
        };
        let path = self.beside(name, &argument);
        let value = match &*name.text {
            "include" => return self.include(tokens, range, &path, context),
            "env" | "option_env" => self.environment(name, &argument),
            _ => Some(self.data(name, path)?),
        };
        Ok(value.map_or(range.end, |value| replace(tokens, range, &value)))
    }

    /// The expression for an `env!` or `option_env!`. `None` leaves it to the judge.
    fn environment(&mut self, name: &Token, variable: &str) -> Option<String> {
        let value = if LOCAL_PATHS.contains(&variable) { None } else { self.variable(variable) };
        let literal = value.map(|value| Literal::string(&value).to_string());
        if name.is("option_env") {
            return literal.map(|literal| format!("::std::option::Option::Some({literal})"));
        }
        if literal.is_none() {
            self.block(
                name,
                format!("`env!({variable:?})` has no value that would hold on the judge"),
            );
        }
        literal
    }

    /// The literal for an `include_str!` or `include_bytes!`.
    fn data(&mut self, name: &Token, path: PathBuf) -> Result<String> {
        self.sources.consult(&path);
        let literal = if name.is("include_str") {
            self.sources.read_raw(&path).map(|text| Literal::string(&text))
        } else {
            self.sources.disk().read(&path).map(|bytes| Literal::byte_string(&bytes))
        };
        let literal = literal.with_context(|| self.sources.describe(name.place))?.to_string();
        self.sources.charge(&path, literal.len())?;
        Ok(literal)
    }

    fn include(
        &mut self,
        tokens: &mut Vec<Token>,
        mut range: Range<usize>,
        path: &Path,
        context: &Context,
    ) -> Result<usize> {
        let first = &tokens[range.start];
        // Among items it can also be a constant's value.
        let starts_item =
            tokens.back(item::start(tokens, range.start), 1).is_any(&["", ";", "{", "["]);
        let is_item = context.position == Position::Items && starts_item;
        let position = if is_item { Position::Items } else { Position::Code };
        let (inner, tail) = self.file(path, None, position, Some(first), true)?;
        let replacement = if position == Position::Items {
            range = item::start(tokens, range.start)
                ..range.end + usize::from(tokens.at(range.end).is(";"));
            // The call's conditions have to hold for each item that it brings.
            let mut items = item::under_conditions(&inner, &tokens[range.start..]);
            if let Some(start) = items.first_mut() {
                start.before = format!("{}{}", tokens[range.start].before, start.before).into();
            }
            items
        } else {
            // A comment on the file's last line must not swallow the closing bracket.
            let before_close =
                if tail.trim().is_empty() { "".into() } else { format!("{tail}\n").into() };
            vec![Token { inner, before_close, ..quote_at("()", first).remove(0) }]
        };
        let end = range.start + replacement.len();
        tokens.splice(range, replacement);
        Ok(end)
    }

    /// A path is relative to the file in which the macro ends up.
    fn beside(&self, token: &Token, path: &str) -> PathBuf {
        let source = self.sources.get(self.call_site.unwrap_or(token.place.file));
        let file = source.map_or(&self.unit.target.src_path, |source| &source.path);
        file.parent().unwrap_or(file).join(path)
    }

    /// The value of a literal, or of `concat!` and `env!` applied to such values.
    fn constant(&self, tokens: &[Token]) -> Option<String> {
        let [.., name, bang, arguments] = tokens else {
            let [literal] = tokens else { return None };
            return literal
                .string()
                .or_else(|| literal.text.parse::<u64>().ok().map(|number| number.to_string()));
        };
        let mut parts = arguments.inner.parts();
        match (&*name.text, &*bang.text) {
            ("concat", "!") => parts.map(|part| self.constant(part)).collect(),
            ("env", "!") => self.variable(&self.constant(parts.next()?)?),
            _ => None,
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        self.unit.variables().remove(name)
    }
}
