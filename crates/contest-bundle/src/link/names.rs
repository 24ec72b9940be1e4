//! The names that linking adds to the root of the bundle.

use crate::graph::{ByCrate, CrateId, Extern, Graph, STANDARD_CRATES};
use crate::resolve::{Def, Index, space};
use crate::tree::{ROOT, Tree};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

pub struct Names {
    /// The module that each library becomes. The solution's entry only starts its macros' names.
    pub modules: ByCrate<SmolStr>,
    /// The module for our stand-ins of newer standard types, should the bundle need one.
    pub backports: SmolStr,
    taken: FxHashSet<SmolStr>,
}

impl Names {
    pub fn choose(graph: &Graph, tree: &Tree, index: &Index) -> Self {
        let mut taken = graph.solution().names.clone();
        taken.extend(graph.provided.keys().cloned().chain(STANDARD_CRATES.map(SmolStr::new)));
        let modules = ByCrate::from_iter(["solution".into()]);
        let mut names = Self { modules, backports: SmolStr::default(), taken };
        for (id, library) in graph.crates.libraries() {
            let name = name_in_solution(id, graph, tree, index)
                .unwrap_or_else(|| names.fresh(&library.target.crate_name()));
            names.taken.insert(name.clone());
            names.modules.push(name);
        }
        names.backports = names.fresh("std_backports");
        // Macros are named next, and their names are seen from inside the libraries too.
        names.taken.extend(graph.crates.values().flat_map(|krate| krate.names.iter().cloned()));
        names
    }

    /// `wanted`, with a number after it if something has that name already.
    pub fn unused(&self, wanted: &str) -> SmolStr {
        let numbered = (2..).map(|number| smol_str::format_smolstr!("{wanted}_{number}"));
        let mut candidates = std::iter::once(wanted.into()).chain(numbered);
        candidates.find(|name| !self.taken.contains(name)).unwrap_or_default()
    }

    /// Takes an [unused](Self::unused) name.
    pub fn fresh(&mut self, wanted: &str) -> SmolStr {
        let name = self.unused(wanted);
        self.taken.insert(name.clone());
        name
    }

    /// What `crate` meant in this crate.
    pub fn root_path(&self, krate: CrateId) -> String {
        if krate.is_solution() { "crate".into() } else { format!("crate::{}", self.modules[krate]) }
    }

    pub fn is_library(&self, name: &str) -> bool {
        self.modules.libraries().any(|(_, module)| module == name)
    }
}

/// The name that the solution uses for a library, if it is free at the root: then the solution's
/// text can stay as it is.
fn name_in_solution(
    library: CrateId,
    graph: &Graph,
    tree: &Tree,
    index: &Index,
) -> Option<SmolStr> {
    let is_free = |name: &SmolStr| {
        let bound = index.bound(ROOT, name, space::PREFIX).defs;
        !graph.provided.contains_key(name)
            && bound.iter().all(|&def| def == Def::Module(tree.roots[library]))
    };
    let mut externs = graph.solution().externs.iter();
    let (name, _) =
        externs.find(|(name, meaning)| **meaning == Extern::Inlined(library) && is_free(name))?;
    Some(name.clone())
}

/// An identifier as it has to be written: `r#type` for `type`.
pub fn escape(name: &str) -> String {
    let is_plain = name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok();
    if is_plain { name.into() } else { format!("r#{name}") }
}

/// What to write before an import that we add to a crate and that may go unused. A library's
/// warnings are off already.
pub fn quiet_import(krate: CrateId) -> &'static str {
    if krate.is_solution() { "#[allow(unused_imports)] " } else { "" }
}
