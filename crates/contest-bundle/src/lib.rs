//! Makes one file of a solution and the crates that its judge lacks.
//!
//! Four passes turn the solution's [`units`] and their files into text, and run no other program:
//! [`load`] reads each crate, [`link`] merges them, [`prune`] drops what is unused, and [`assemble`]
//! writes the rest. [`trim`] removes more, with the compiler's answers.
//!
//! What they need from cargo, [`Bundler::new`] fetches for them through [`cargo`].

mod assemble;
mod cargo;
mod disk;
mod graph;
mod licence;
mod link;
mod load;
mod migration;
mod obstacles;
mod prune;
mod render;
mod resolve;
mod sources;
mod stand_ins;
mod systems;
#[cfg(test)]
mod testing;
mod tree;
pub mod trim;
mod units;

pub use contest_base::syntax::Place;
pub use contest_base::syntax::lex::parse_file;
pub use migration::lints;
pub use render::Text;
pub use sources::Sources;

use anyhow::{Result, bail};
use cargo::Checker;
use contest_base::syntax::{self, Token};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::metadata::Package;
use graph::{Crate, CrateId, Graph};
use link::Linked;
use load::Outcome;
use migration::Fixes;
pub use migration::foreign::Doubts;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use units::{Supply, UnitId, Units};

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
    /// The calls that make it a whole program, where the judge would; empty otherwise.
    pub driver_calls: Text,
    /// The newest edition that any of its code was written in.
    pub newest_edition: u16,
}

/// A solution with its libraries loaded and merged, ready to be written in any [`Shape`].
pub struct Bundler<'a> {
    judge: &'a Judge,
    pub edition: u16,
    pub sources: Sources,
    graph: Graph<'a>,
    linked: Linked,
    pruned: Vec<Token>,
}

impl<'a> Bundler<'a> {
    pub fn new(problem: Problem<'a>, judge: &'a Judge) -> Result<Self> {
        let edition = judge.edition.unwrap_or(problem.target.edition());
        let checker = Checker { problem, judge, edition };
        let (mut units, mut sources) = (cargo::units(&problem, judge), Sources::default());
        let mut has_drops = false;
        // Each further round starts with a fact that the last one lacked. When all the facts are
        // stored, as they usually are, there is one round.
        loop {
            let (graph, fixes) = load_fixed(checker, &mut units, &mut sources, has_drops)?;
            // The solution is always used, and odd syntax could mislead the later passes.
            let surely_due =
                graph.crates.iter().filter(|(id, krate)| id.is_solution() || krate.has_odd_syntax);
            if checker.check(&mut units, &graph, &sources, surely_due.map(|(id, _)| id))? {
                continue;
            }
            let bundler = Self::from_graph(graph, judge, sources);
            let has_news = checker.check(
                &mut units,
                &bundler.graph,
                &bundler.sources,
                bundler.used_libraries(),
            )?;
            let unfixed = fixes.unfixed_in(&bundler.pruned, &bundler.sources);
            let waived_too_much =
                unfixed.iter().any(|(_, spot)| spot.is_waived) && bundler.has_observable_drops();
            if has_news || waived_too_much {
                has_drops |= waived_too_much;
                sources = bundler.sources;
                continue;
            }
            return match unfixed.iter().find(|(_, spot)| !spot.is_waived) {
                Some((place, spot)) => bail!(bundler.sources.point_at(*place, &spot.cause)),
                None => Ok(bundler),
            };
        }
    }

    /// Runs the build scripts and the edition checks of every dependency that the judge lacks, so that
    /// the first bundle to use one does not have to. A crate that fails here fails again when it is used.
    pub fn prepare(problem: Problem<'a>, judge: &'a Judge) {
        let edition = judge.edition.unwrap_or(problem.target.edition());
        let checker = Checker { problem, judge, edition };
        let (mut units, mut sources) = (cargo::units(&problem, judge), Sources::default());
        let dependencies = &units[UnitId::SOLUTION].dependencies;
        let inlined = dependencies.iter().filter(|used| matches!(used.supply, Supply::Inlined(_)));
        for import in Vec::from_iter(inlined.map(|used| format!("use r#{};", used.name))) {
            units[UnitId::SOLUTION].replace_with(import);
            if let Ok((graph, _)) = load_fixed(checker, &mut units, &mut sources, false) {
                checker.check(&mut units, &graph, &sources, graph.crates.ids()).ok();
            }
        }
    }

    /// Links and prunes crates that were loaded from `sources`.
    fn from_graph(mut graph: Graph<'a>, judge: &'a Judge, sources: Sources) -> Self {
        let edition = judge.edition.unwrap_or(graph.solution().edition());
        let linked = link::link(&mut graph, judge, edition);
        let pruned = prune::prune(&linked.tree);
        Self { judge, edition, sources, graph, linked, pruned }
    }

    /// The libraries of which pruning has left something.
    fn used_libraries(&self) -> BTreeSet<CrateId> {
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

    pub fn doubts_about_older_macros(&self) -> Doubts {
        Doubts::new(&self.graph, &self.pruned, self.edition)
    }

    pub fn is_solutions(&self, place: Place) -> bool {
        self.graph.solution().files.contains(&place.file)
    }

    pub fn has_observable_drops(&self) -> bool {
        migration::has_observable_drops(&self.graph, &self.pruned)
    }
}

/// Loads the crates with the edition fixes that are known, and runs the build scripts that this takes.
fn load_fixed<'a>(
    checker: Checker,
    units: &mut Units<'a>,
    sources: &mut Sources,
    has_drops: bool,
) -> Result<(Graph<'a>, Fixes)> {
    cargo::scripts::recall(&checker.problem, units);
    loop {
        checker.recall(units, sources);
        let fixes = Fixes::plan(units, sources, checker.edition, has_drops)?;
        for (path, text) in &fixes.edited {
            sources.edit(path, text.clone());
        }
        match load::load(units, sources)? {
            Outcome::Loaded(graph) => return Ok((graph, fixes)),
            Outcome::NeedsScripts(wanted) => cargo::scripts::run(&checker.problem, units, &wanted)?,
        }
    }
}
