//! Makes one crate self-contained: its modules inlined, its conditions and includes resolved.

use super::Unit;
use super::cfg::{self, Config};
use crate::bundle::sources::Sources;
use crate::bundle::syntax::lex::Lexed;
use crate::bundle::syntax::{Place, Token, Tokens, item, macros, quote_at, walk};
use crate::{SolutionFailed, files};
use anyhow::{Context as _, Result, bail, ensure};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_FILE_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    Items,
    Code,
    MacroBody,
    MacroInput,
    /// The arguments of a standard macro, which the parser has not looked into.
    StandardInput,
}

#[derive(Clone)]
pub(super) struct Context {
    pub position: Position,
    pub lexed: Rc<Lexed>,
    /// Where `mod name;` looks, and what `#[path]` is relative to.
    pub folders: Rc<(PathBuf, PathBuf)>,
    /// Inside an exported macro that the solution calls, where the solution's features apply.
    pub is_callers: bool,
}

/// The solution, as far as it decides how a library's macros expand.
pub struct Caller<'a> {
    pub features: &'a BTreeSet<String>,
    pub names: FxHashSet<SmolStr>,
}

pub struct Loader<'a> {
    pub sources: &'a mut Sources,
    pub unit: &'a Unit<'a>,
    pub caller: Option<&'a Caller<'a>>,
    pub loaded: Loaded,
    /// The files being inlined, outermost first.
    pub chain: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Loaded {
    pub files: Vec<u32>,
    /// The first segments of the paths in exported macros, which are resolved in the calling crate.
    pub caller_paths: FxHashSet<SmolStr>,
    /// What cannot be bundled. Each is an error only if the code at its place turns out to be used.
    pub blockers: Vec<(Place, String)>,
    /// Set if the parser refused a file of an old edition, which the compiler may still accept.
    pub has_odd_syntax: bool,
}

impl Loader<'_> {
    /// The crate's tokens and the spacing after them.
    pub fn root(&mut self) -> Result<(Vec<Token>, SmolStr)> {
        let path = &self.unit.target.src_path;
        self.file(path, None, Position::Items, None, false)
    }

    /// `folder` is where its modules are, if that is not beside it. `from` names it.
    pub(super) fn file(
        &mut self,
        path: &Path,
        folder: Option<PathBuf>,
        position: Position,
        from: Option<&Token>,
        is_included: bool,
    ) -> Result<(Vec<Token>, SmolStr)> {
        let origin = || {
            from.map(|token| format!("{}: ", self.sources.describe(token.place)))
                .unwrap_or_default()
        };
        let real = dunce::canonicalize(path)
            .with_context(|| format!("{}cannot read {}", origin(), files::shown(path)))?;
        if let Some(start) = self.chain.iter().position(|open| *open == real) {
            let cycle: Vec<_> =
                self.chain[start..].iter().chain([&real]).map(|path| files::shown(path)).collect();
            bail!(SolutionFailed(format!("{}a module cycle: {}", origin(), cycle.join(" -> "))));
        }
        ensure!(
            self.chain.len() < MAX_FILE_DEPTH,
            "{}files are nested deeper than the limit of {MAX_FILE_DEPTH}",
            origin()
        );
        let edition = self.unit.target.edition();
        let (file, lexed) =
            self.sources.parse(&real, edition, is_included && position != Position::Items)?;
        match &lexed.syntax_error {
            Some(fault) if edition >= 2021 => return Err(self.sources.syntax_error(file, fault)),
            fault => self.loaded.has_odd_syntax |= fault.is_some(),
        }
        self.loaded.files.push(file);
        let beside = path.parent().unwrap_or(path).to_owned();
        let folders = Rc::new((folder.unwrap_or_else(|| beside.clone()), beside));
        let (mut tokens, mut tail) = (lexed.tokens.clone(), lexed.tail.clone());
        self.chain.push(real);
        self.expand(
            &mut tokens,
            &mut tail,
            &Context { position, lexed, folders, is_callers: false },
        )?;
        self.chain.pop();
        Ok((tokens, tail))
    }

    pub(super) fn config(&self, context: &Context) -> Config<'_> {
        let features = self
            .caller
            .filter(|_| context.is_callers)
            .map_or(self.unit.features, |caller| caller.features);
        Config { features, flags: &self.unit.script.cfgs }
    }

    pub(super) fn block(&mut self, token: &Token, cause: String) {
        self.loaded.blockers.push((token.place, cause));
    }

    pub(super) fn expand(
        &mut self,
        tokens: &mut Vec<Token>,
        after: &mut SmolStr,
        context: &Context,
    ) -> Result<()> {
        let mut index = 0;
        // Attributes before this index have been applied already.
        let mut settled = 0;
        while index < tokens.len() {
            if index >= settled
                && (tokens.spells(index, &["#", "["]) || tokens.spells(index, &["#", "!", "["]))
            {
                settled = self.attributes(tokens, index, after, context);
            } else if let Some(rules) = macros::rules_at(tokens, index) {
                let is_exported =
                    item::has_attribute(&tokens[item::start(tokens, index)..], "macro_export");
                let is_called = self
                    .caller
                    .is_some_and(|caller| caller.names.contains(&tokens[index + 2].name()));
                let context = Context {
                    position: Position::MacroBody,
                    is_callers: is_exported && is_called,
                    ..context.clone()
                };
                let list = &mut tokens[rules].inner;
                walk(if is_exported { list } else { &[] }, &mut |list, at| {
                    self.loaded
                        .caller_paths
                        .extend(item::may_name_crate(list, at).then(|| list[at].name()));
                });
                for at in 0..list.len() {
                    if !macros::is_matcher(list, at) {
                        self.expand_group(&mut list[at], &context)?;
                    }
                }
                index = rules + 1;
            } else if tokens[index].is("mod") {
                index = self.module(tokens, index, context)?;
            } else if context.position == Position::MacroInput
                && self.config(context).is_enabled_feature(tokens, index)
            {
                // A macro may put this in a `cfg`. A feature that is off stays off on the judge.
                let always = quote_at("all()", &tokens[index]);
                tokens.splice(index..index + 3, always);
            } else if tokens.calls_macro(index) {
                index = self.macro_call(tokens, index, context)?;
            } else {
                if tokens[index].is_group() {
                    let position = if context.position == Position::Items {
                        Position::Code
                    } else {
                        context.position
                    };
                    self.expand_group(
                        &mut tokens[index],
                        &Context { position, ..context.clone() },
                    )?;
                }
                index += 1;
            }
        }
        Ok(())
    }

    pub(super) fn expand_group(&mut self, group: &mut Token, context: &Context) -> Result<()> {
        self.expand(&mut group.inner, &mut group.before_close, context)
    }

    /// Handles the call whose name is at `index`, and returns the index to go on from.
    fn macro_call(
        &mut self,
        tokens: &mut Vec<Token>,
        index: usize,
        context: &Context,
    ) -> Result<usize> {
        let mut start = index;
        if tokens.back(index, 1).is("::") && tokens.back(index, 2).is_any(&["std", "core"]) {
            start -= 2 + usize::from(tokens.back(index, 3).is("::"));
        }
        let name = if tokens.back(start, 1).is_any(&["::", "$"]) {
            SmolStr::default()
        } else {
            tokens[index].text.clone()
        };
        match &*name {
            "stringify" => {}
            "cfg" => {
                self.settle(&mut tokens[index + 2].inner, context);
                if let Some(value) = cfg::value(&tokens[index + 2].inner) {
                    let literal = quote_at(&value.to_string(), &tokens[start]);
                    tokens.splice(start..index + 3, literal);
                    return Ok(start + 1);
                }
            }
            "include" | "include_str" | "include_bytes" | "env" | "option_env" => {
                return self.builtin(tokens, start..index + 3, context);
            }
            _ => {
                let position = match context.position {
                    _ if !macros::is_standard(&name) => Position::MacroInput,
                    Position::Items | Position::Code => Position::StandardInput,
                    outer => outer,
                };
                self.expand_group(
                    &mut tokens[index + 2],
                    &Context { position, ..context.clone() },
                )?;
            }
        }
        Ok(index + 3)
    }
}
