//! Makes one file of a solution and the crates that its judge lacks.
//!
//! Four passes turn plain data about the solution's crates, and their files, into text: [`load`]
//! reads each crate, `link` merges them, `prune` drops what is unused, and `assemble` writes the
//! rest. [`trim`] removes more, with the compiler's answers.
//!
//! A *unit* is a crate as cargo would build it for this solution, and a *library* is any crate but
//! the solution. A [`Place`] is where a token was written, so that messages lead back to it.
//!
//! This crate must never start a process or know a workspace. What only cargo or rustc can tell,
//! the caller finds out and puts in the [`units`].

mod assemble;
mod disk;
pub mod graph;
mod judge;
mod licence;
mod link;
pub mod load;
pub mod migration;
mod obstacles;
mod origin;
mod prune;
mod render;
mod resolve;
mod sources;
pub mod stand_ins;
mod systems;
#[cfg(test)]
mod testing;
mod tree;
pub mod trim;
pub mod units;

pub use contest_base::syntax::Place;
pub use judge::{JudgeSetup, Version};
pub use migration::lints;
pub use origin::InlinedCrate;
pub use render::Text;
pub use sources::Sources;

use contest_base::package::Package;
use contest_base::syntax::{self, Token};
use graph::{Crate, CrateId, Graph};
use link::Linked;
pub use migration::foreign::UncheckedCode;
use migration::{Fixes, Unfixed};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The passes recurse over code that is nested as deeply as the lexer's limits allow.
pub const STACK_SIZE: usize = 512 << 20;

#[derive(Clone, Copy)]
pub struct Shape {
    pub is_pruned: bool,
    pub is_minified: bool,
}

pub struct Bundle<'a> {
    pub code: Text,
    pub shape: Shape,
    /// The judge's crates that it imports, and the driver if it has one.
    pub imports: Vec<&'a Package>,
    /// The crates of which there is code in it.
    pub crates: Vec<InlinedCrate>,
    /// The calls that make it a whole program, where the judge would; empty otherwise.
    pub driver_calls: Text,
    /// The newest edition that any of its code was written in.
    pub newest_edition: u16,
}

/// A solution with its libraries loaded and merged, ready to be written in any [`Shape`].
pub struct Bundler<'a> {
    judge: JudgeSetup,
    pub edition: u16,
    pub sources: Sources,
    pub graph: Graph<'a>,
    linked: Linked,
    pruned: Vec<Token>,
}

impl<'a> Bundler<'a> {
    /// Links and prunes crates that were loaded from `sources`.
    pub fn new(mut graph: Graph<'a>, judge: JudgeSetup, sources: Sources) -> Self {
        let edition = judge.edition.unwrap_or(graph.solution().edition());
        let linked = link::link(&mut graph, &judge, edition);
        let pruned = prune::prune(&linked.tree);
        Self { judge, edition, sources, graph, linked, pruned }
    }

    /// The libraries of which pruning has left something.
    pub fn used_libraries(&self) -> BTreeSet<CrateId> {
        let mut files = FxHashSet::default();
        syntax::walk(&self.pruned, &mut |list, at| _ = files.insert(list[at].place.file));
        let is_used = |krate: &Crate| krate.files.iter().any(|file| files.contains(file));
        self.graph
            .crates
            .libraries()
            .filter(|(_, krate)| is_used(krate))
            .map(|(id, _)| id)
            .collect()
    }

    /// The code that `fixes` have left as it was and that pruning has kept, with where it starts.
    pub fn unfixed<'f>(&self, fixes: &'f Fixes) -> Vec<(Place, &'f Unfixed)> {
        fixes.unfixed_in(&self.pruned, &self.sources)
    }

    pub fn unchecked_macro_code(&self) -> UncheckedCode {
        UncheckedCode::new(&self.graph, &self.pruned, self.edition)
    }

    pub fn is_solutions(&self, place: Place) -> bool {
        self.graph.solution().files.contains(&place.file)
    }

    pub fn has_observable_drops(&self) -> bool {
        migration::has_observable_drops(&self.graph, &self.pruned)
    }
}
