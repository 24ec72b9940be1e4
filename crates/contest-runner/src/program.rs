//! A built solution, with what it takes to run it as its judge would.

use super::Param;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Rewrites the places that a text names in a bundle (`main.rs:12:5`) to the user's own files.
pub type Relocate = Arc<dyn Fn(&str) -> String + Send + Sync>;

#[derive(Clone)]
pub struct Program {
    /// Absolute, since cases may run in any folder.
    pub path: PathBuf,
    /// The variables that the judge sets, and any [`Param`]s.
    pub env: Vec<(String, String)>,
    /// For the program's standard error. `None` where its places are the user's already.
    pub relocate: Option<Relocate>,
}

impl Program {
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), env: Vec::new(), relocate: None }
    }

    pub fn set_params(&mut self, params: &[Param]) {
        self.env.extend(params.iter().map(|param| (param.name.clone(), param.value.clone())));
    }

    /// Text that the program wrote, with its places in the user's files.
    pub fn relocated(&self, text: &str) -> String {
        self.relocate.as_ref().map_or_else(|| text.into(), |relocate| relocate(text))
    }
}
