//! The state of loading one crate, and the reading of each of its files.

use super::cfg::Config;
use crate::graph::Blocker;
use crate::sources::Sources;
use crate::units::Unit;
use anyhow::{Context as _, Result, bail, ensure};
use contest_base::SolutionFailed;
use contest_base::files;
use contest_base::syntax::lex::Lexed;
use contest_base::syntax::{FileId, Place, Token};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_FILE_DEPTH: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Position {
    /// The items of a module.
    #[default]
    Items,
    /// Anything else that the parser has checked.
    Code,
    /// What a macro's rule expands to.
    MacroBody,
    /// The arguments of a macro, which may give them any meaning.
    MacroInput,
    /// The arguments of a standard macro, which the parser has not looked into.
    StandardInput,
}

#[derive(Clone, Default)]
pub(super) struct Context {
    pub position: Position,
    pub lexed: Rc<Lexed>,
    pub folders: Rc<Folders>,
    /// Directly in round brackets, other than those of a macro's rule or repetition.
    pub is_in_tuple: bool,
    /// Inside a macro's `$( ... )*`.
    pub is_repeated: bool,
    /// In an exported macro, where all that depends on the crate is left for its callers.
    pub is_deferred: bool,
}

impl Context {
    pub fn is_input(&self) -> bool {
        matches!(self.position, Position::MacroInput | Position::StandardInput)
    }
}

#[derive(Default)]
pub(super) struct Folders {
    /// Where `mod name;` looks.
    pub modules: PathBuf,
    /// What `#[path]` is relative to.
    pub paths: PathBuf,
}

/// A `mod name;` whose file has been found.
pub struct ModuleFile {
    pub name: SmolStr,
    pub path: PathBuf,
    /// Where its own modules are, if that is not beside it.
    pub folder: Option<PathBuf>,
    pub keyword: Token,
    /// That of the `;`, which its braces take.
    pub place: Place,
}

pub struct Loader<'a> {
    pub sources: &'a mut Sources,
    pub unit: &'a Unit<'a>,
    pub is_library: bool,
    /// While an exported macro's rules are resolved for a caller, the file that calls it.
    pub call_site: Option<FileId>,
    pub loaded: Loaded,
    /// The files being inlined, outermost first.
    pub chain: Vec<PathBuf>,
    /// The top-level modules that are empty until it is known whether they are needed.
    pub postponed: Vec<ModuleFile>,
}

#[derive(Default)]
pub struct Loaded {
    pub tokens: Vec<Token>,
    pub tail: SmolStr,
    pub files: Vec<FileId>,
    /// The first segments of the paths in exported macros, which are resolved in the calling crate.
    pub caller_paths: FxHashSet<SmolStr>,
    pub blockers: Vec<Blocker>,
    pub procedural: Vec<SmolStr>,
    pub has_odd_syntax: bool,
    /// The top-level modules that were left empty.
    pub skipped_modules: Vec<SmolStr>,
}

impl<'a> Loader<'a> {
    pub fn new(unit: &'a Unit<'a>, sources: &'a mut Sources, is_library: bool) -> Self {
        Self {
            sources,
            unit,
            is_library,
            call_site: None,
            loaded: Loaded::default(),
            chain: Vec::new(),
            postponed: Vec::new(),
        }
    }

    /// `named` is as for [`Self::read_needed_modules`].
    pub fn load(mut self, named: &mut FxHashSet<SmolStr>) -> Result<Loaded> {
        let mut root = self.unit.target.src_path.clone();
        if let Some(text) = &self.unit.stand_in {
            root.set_file_name("(stand-in)");
            self.sources.edit(&root, text.clone());
        }
        let (mut tokens, tail) = self.file(&root, None, Position::Items, None, false)?;
        self.chain.extend(self.sources.canonical(&root));
        self.read_needed_modules(&mut tokens, named)?;
        Ok(Loaded { tokens, tail, ..self.loaded })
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
        let real = self.sources.canonical(path);
        if real.is_err() {
            self.sources.consult(path);
        }
        let origin = || {
            from.map(|token| format!("{}: ", self.sources.describe(token.place)))
                .unwrap_or_default()
        };
        let real =
            real.with_context(|| format!("{}cannot read {}", origin(), files::shown(path)))?;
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
        let edition = self.unit.edition();
        let (file, lexed) = if is_included && position != Position::Items {
            self.sources.parse(&real, edition, true)?
        } else {
            self.sources.parse_items(&real, edition, self.unit.package)?
        };
        match &lexed.syntax_error {
            Some(fault) if edition >= 2021 => return Err(self.sources.syntax_error(file, fault)),
            fault => self.loaded.has_odd_syntax |= fault.is_some(),
        }
        self.loaded.files.push(file);
        let beside = path.parent().unwrap_or(path).to_owned();
        let folders =
            Rc::new(Folders { modules: folder.unwrap_or_else(|| beside.clone()), paths: beside });
        let (mut tokens, mut tail) = (lexed.tokens.clone(), lexed.tail.clone());
        self.chain.push(real);
        self.expand(
            &mut tokens,
            &mut tail,
            &Context { position, lexed, folders, ..Context::default() },
        )?;
        self.chain.pop();
        Ok((tokens, tail))
    }

    pub(super) fn config(&self, context: &Context) -> Config<'_> {
        if context.is_deferred { Config::default() } else { Config::of(self.unit) }
    }

    pub(super) fn block(&mut self, token: &Token, cause: String) {
        self.loaded.blockers.push(Blocker { place: token.place, cause });
    }
}
