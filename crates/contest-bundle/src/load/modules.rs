//! Finds the file of each `mod name;` by rustc's rules, and puts its contents in its place.

use super::file::{Context, Folders, Loader, ModuleFile, Position};
use crate::prune::is_marked;
use anyhow::{Result, anyhow};
use contest_base::SolutionFailed;
use contest_base::files;
use contest_base::syntax::{Place, Token, Tokens, item, quote, quote_at};
use smol_str::SmolStr;
use std::rc::Rc;

impl Loader<'_> {
    /// Handles `mod` at `index`, and returns the index to go on from.
    pub(super) fn module(
        &mut self,
        tokens: &mut Vec<Token>,
        index: usize,
        context: &Context,
    ) -> Result<usize> {
        if tokens.at(index + 1).is("$") && tokens.at(index + 3).is(";") {
            self.block(
                &tokens[index],
                "a module whose file is named by a macro's argument cannot be inlined".into(),
            );
        }
        if !(tokens.at(index + 1).is_ident() && tokens.at(index + 2).is_any(&["{", ";"])) {
            return Ok(index + 1);
        }
        let start = item::start(tokens, index);
        let is_path = |attribute: &[Token]| {
            attribute.at(0).is("path")
                || attribute.at(0).is("cfg_attr")
                    && attribute.at(1).inner.iter().any(|token| token.is("path"))
        };
        let found = item::find_attribute(tokens, start, is_path);
        let mut explicit = None;
        let mut index = index;
        if let Some(found) = found {
            let attribute = tokens[found.brackets()].inner.clone();
            if attribute[0].is("cfg_attr") {
                // The judge decides which file it is, so each becomes a module of its own.
                let (predicate, path) =
                    attribute[1].inner.split_at(attribute[1].inner.seek(0, ","));
                let rest = [&tokens[start..found.start], &tokens[found.end()..index + 3]].concat();
                let chosen = quote_at(
                    &format!("#[cfg({})] #[{}] ", predicate.text(), path[1..].text()),
                    &tokens[start],
                );
                let other = quote(&format!("\n#[cfg(not({}))] ", predicate.text()));
                tokens.splice(start..index + 3, [chosen, rest.clone(), other, rest].concat());
                return Ok(start);
            }
            explicit = attribute.at(2).string();
            found.remove(tokens);
            index -= item::OUTER_ATTRIBUTE.len();
        }
        let name = tokens[index + 1].name();
        let Folders { modules: folder, paths: base } = &*context.folders;
        let position = if matches!(context.position, Position::Items | Position::Code) {
            Position::Items
        } else {
            context.position
        };
        if tokens[index + 2].is("{") {
            let folder = explicit.map_or_else(|| folder.join(&*name), |path| base.join(path));
            let folders = Rc::new(Folders { modules: folder.clone(), paths: folder });
            self.expand_group(
                &mut tokens[index + 2],
                &Context { position, folders, ..context.clone() },
            )?;
            return Ok(index + 3);
        }

        let candidates = match &explicit {
            Some(path) => vec![base.join(path)],
            None => vec![folder.join(format!("{name}.rs")), folder.join(&*name).join("mod.rs")],
        };
        let present: Vec<_> =
            candidates.iter().filter(|path| self.sources.disk().is_file(path)).collect();
        if present.len() != 1 {
            candidates.iter().for_each(|path| self.sources.consult(path));
        }
        let fault = |cause: &str| {
            let paths: Vec<_> = candidates.iter().map(|path| files::shown(path)).collect();
            anyhow!(SolutionFailed(format!(
                "{}: module `{name}` {cause} {}",
                self.sources.describe(tokens[index].place),
                paths.join(" and ")
            )))
        };
        let is_conditional =
            position != Position::Items || item::has_attribute(&tokens[start..], "cfg");
        let place = tokens[index + 2].place;
        let path = match present[..] {
            [path] => path.clone(),
            [] if is_conditional => {
                let error = quote("compile_error!(\"this module's file was not found\");");
                tokens[index + 2] = braces(error, SmolStr::default(), place);
                return Ok(index + 3);
            }
            [] => return Err(fault("has no file: looked for")),
            _ => return Err(fault("has two files:")),
        };
        let is_top_level = context.position == Position::Items
            && self.chain.len() == 1
            && self.unit.target.src_path.parent() == Some(folder);
        let is_plain = explicit.is_none()
            && !item::has_attribute(&tokens[start..], "macro_use")
            && !is_marked(&tokens[start..index + 3]);
        let folder = if explicit.is_none() { Some(folder.join(&*name)) } else { None };
        let module = ModuleFile { name, path, folder, keyword: tokens[index].clone(), place };
        if self.unit.may_skip_modules && is_top_level && is_plain {
            tokens[index + 2] = braces(Vec::new(), SmolStr::default(), place);
            self.postponed.push(module);
        } else {
            tokens[index + 2] = self.module_body(&module)?;
        }
        Ok(index + 3)
    }

    /// The braces of a module, with its file's contents in them.
    pub(super) fn module_body(&mut self, module: &ModuleFile) -> Result<Token> {
        let ModuleFile { path, folder, keyword, place, .. } = module;
        let (inner, tail) =
            self.file(path, folder.clone(), Position::Items, Some(keyword), false)?;
        Ok(braces(inner, tail, *place))
    }
}

/// Braces with `inner` on lines of its own between them. `tail` is the spacing after its last token.
fn braces(mut inner: Vec<Token>, tail: SmolStr, place: Place) -> Token {
    let mut tail = if tail.ends_with('\n') { tail } else { format!("{tail}\n").into() };
    let first = inner.first_mut().map_or(&mut tail, |token| &mut token.before);
    *first = format!("\n{first}").into();
    Token { inner, before_close: tail, place, ..quote(" {}").remove(0) }
}
