//! Leaves a library's top-level module empty if it is [isolated](super::isolation) and nothing names
//! it, as pruning would. So a large library costs little more than the part that is used.
//!
//! To know that a module is isolated, it has to be parsed once. The verdict then holds until its text
//! changes, and the result is the same whether or not the verdict was stored.

use super::file::{Loader, ModuleFile};
use super::isolation::{is_isolated, note_module_names};
use anyhow::Result;
use contest_base::files;
use contest_base::syntax::Token;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What is known of modules, by a digest of each one's path and conditions. The caller may store it.
#[derive(Clone, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct ModuleVerdicts(BTreeMap<String, Verdict>);

#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
struct Verdict {
    is_isolated: bool,
    /// The module's file, and those that it takes in.
    files: Vec<PathBuf>,
    /// A digest of their texts.
    content: String,
}

impl Loader<'_> {
    /// Fills in those of the postponed modules that are needed, and notes the rest as skipped.
    /// `named` holds the names that may be modules in use, and gets those of this crate.
    pub(super) fn read_needed_modules(
        &mut self,
        root: &mut [Token],
        named: &mut FxHashSet<SmolStr>,
    ) -> Result<()> {
        note_module_names(root, named);
        let (mut needed, mut unneeded) = (Vec::new(), Vec::new());
        for module in std::mem::take(&mut self.postponed) {
            if named.contains(&module.name) {
                needed.push(module);
                continue;
            }
            let is_isolated = self.judge_module(&module)?;
            if is_isolated { unneeded.push(module) } else { needed.push(module) }
        }
        while !needed.is_empty() {
            for module in needed {
                let body = self.module_body(&module)?;
                note_module_names(&body.inner, named);
                if let Some(empty) = root.iter_mut().rfind(|token| token.place == body.place) {
                    *empty = body;
                }
            }
            (needed, unneeded) =
                unneeded.into_iter().partition(|module| named.contains(&module.name));
        }
        self.loaded.skipped_modules = unneeded.into_iter().map(|module| module.name).collect();
        Ok(())
    }

    /// Returns whether the module is isolated, and stores that verdict.
    fn judge_module(&mut self, module: &ModuleFile) -> Result<bool> {
        let unit = self.unit;
        let key = files::digest((
            &module.path,
            &unit.features,
            unit.script_output(),
            unit.keeps_local_aids,
        ));
        if let Some(known) = self.sources.module_verdicts.0.get(&key).cloned()
            && known.content == self.content(&known.files)
        {
            return Ok(known.is_isolated);
        }
        // Nothing that this reading finds belongs to the crate yet.
        let before = std::mem::take(&mut self.loaded);
        let body = self.module_body(module)?;
        let read = std::mem::replace(&mut self.loaded, before).files;
        let mut files = vec![module.path.clone()];
        for source in read.into_iter().filter_map(|file| self.sources.get(file)) {
            if source.path != module.path {
                files.push(source.path.clone());
            }
        }
        let (is_isolated, content) = (is_isolated(&body.inner), self.content(&files));
        self.sources.module_verdicts.0.insert(key, Verdict { is_isolated, files, content });
        Ok(is_isolated)
    }

    fn content(&mut self, paths: &[PathBuf]) -> String {
        paths.iter().for_each(|path| self.sources.consult(path));
        files::digest(Vec::from_iter(paths.iter().map(|path| self.sources.snapshot(path).ok())))
    }
}
