//! Makes one file of a solution and the crates that its judge lacks.
//!
//! [`load`] reads each crate, [`link`] merges them, [`prune`] drops what is unused, and [`render`]
//! writes the text. [`edition`] may send the files round once more, with fixes.

pub mod edition;
mod licence;
mod link;
mod load;
mod obstacles;
mod prune;
mod render;
mod resolve;
mod sources;
mod syntax;
mod tree;

pub use render::Text;
pub use sources::Sources;
pub use syntax::Place;
pub use syntax::lex::parse_file;

use crate::workspace::Problem;
use crate::workspace::judge::Judge;
use crate::workspace::metadata::Package;
use anyhow::{Result, bail};
use link::Linked;
use load::Graph;
use render::{Renderer, Style};
use smol_str::SmolStr;
use std::collections::BTreeSet;
use syntax::item::{self, ItemKind};
use syntax::{Token, Tokens};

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
    problem: Problem<'a>,
    judge: &'a Judge,
    pub edition: u16,
    pub sources: Sources,
    graph: Graph<'a>,
    linked: Linked,
    pruned: Vec<Token>,
}

impl<'a> Bundler<'a> {
    pub fn new(problem: Problem<'a>, judge: &'a Judge) -> Result<Self> {
        let mut bundler = Self::load(problem, judge, Sources::default())?;
        let (_, libraries) = bundler.split(&bundler.pruned);
        let used: BTreeSet<_> = libraries.iter().map(|&(number, _)| number).chain([0]).collect();
        let migration = edition::migrate(
            &problem,
            &bundler.graph,
            &used,
            &bundler.sources,
            bundler.edition,
            bundler.has_observable_drops(),
        )?;
        for hazard in &migration.hazards {
            let mut is_kept = false;
            syntax::walk(&bundler.pruned, &mut |list, at| {
                is_kept |= list[at].place.file == hazard.file
                    && hazard.range.contains(&(list[at].place.offset as usize))
            });
            if is_kept {
                let place = Place { file: hazard.file, offset: hazard.range.start as u32 };
                bail!(
                    "{}: {}\n{}",
                    bundler.sources.describe(place),
                    hazard.cause,
                    bundler.sources.excerpt(place)
                );
            }
        }
        if migration.edited.is_empty() {
            return Ok(bundler);
        }
        migration.edited.into_iter().for_each(|(path, text)| bundler.sources.edit(&path, text));
        Self::load(problem, judge, bundler.sources)
    }

    fn load(problem: Problem<'a>, judge: &'a Judge, mut sources: Sources) -> Result<Self> {
        let edition = judge.edition.unwrap_or(problem.target.edition());
        let mut graph = load::load(&problem, judge, &mut sources)?;
        let linked = link::link(&mut graph, judge, edition);
        let pruned = prune::prune(&linked.tree);
        Ok(Self { problem, judge, edition, sources, graph, linked, pruned })
    }

    pub fn is_solutions(&self, place: Place) -> bool {
        self.graph.crates[0].files.contains(&place.file)
    }

    pub fn has_observable_drops(&self) -> bool {
        edition::has_observable_drops(&self.graph, &self.pruned)
    }

    /// Parts the root module's tokens into the solution's and, by crate, each library's `mod` item.
    fn split<'t>(&self, tokens: &'t [Token]) -> (&'t [Token], Vec<(usize, &'t [Token])>) {
        let tree = &self.linked.tree;
        let items = &tree.modules[0].items;
        let mut libraries = Vec::new();
        let mut solution = tokens;
        for (number, item) in items[items.len() + 1 - tree.roots.len()..].iter().enumerate().rev() {
            let start = solution.len().wrapping_sub(item.tokens.len());
            let name = solution.back(solution.len(), 2);
            if name.place.file == 0
                && solution.back(solution.len(), 3).is("mod")
                && name.text == item.head().name
            {
                libraries.push((number + 1, &solution[start..]));
                solution = &solution[..start];
            }
        }
        libraries.reverse();
        (solution, libraries)
    }

    pub fn bundle(&self, shape: Shape) -> Result<Bundle<'a>> {
        let tree = &self.linked.tree;
        let whole =
            (!shape.is_pruned).then(|| tree.flatten(0, &|id| Some(tree[id].tokens.clone())));
        let tokens = whole.as_ref().unwrap_or(&self.pruned);
        let (solution, libraries) = self.split(tokens);
        let is_kept =
            |krate: usize| krate == 0 || libraries.iter().any(|&(number, _)| number == krate);
        let mut names = tokens.names();
        let macro_crates: BTreeSet<_> = self
            .linked
            .hoisted
            .macro_crates
            .iter()
            .filter(|(krate, _)| is_kept(*krate))
            .map(|(_, name)| name)
            .collect();
        names.extend(macro_crates.iter().copied().cloned().chain(self.linked.driver_calls.names()));

        let mut renderer = Renderer::new(tokens);
        // Imports that were added for the solution follow its last comment.
        let added = item::split(solution)
            .into_iter()
            .rev()
            .take_while(|range| tree::Item::new(solution[range.clone()].to_vec()).is_generated());
        let (written, added) =
            solution.split_at(added.last().map_or(solution.len(), |range| range.start));
        for attribute in self.crate_attributes(solution, is_kept) {
            renderer.output.push(&format!("#![{attribute}]\n"));
        }
        renderer.write(written, Style::AsWritten, 0);
        renderer.output.push(self.graph.crates[0].tail.trim_end());
        renderer.output.push("\n");
        renderer.write(added, Style::Tidy, 0);
        for name in macro_crates {
            renderer.output.push(&format!("\n#[macro_use] extern crate {name} as _;"));
        }
        for name in self.missing_extern_crates(solution, tokens) {
            renderer.output.push(&format!("\npub extern crate {name};"));
        }
        let mut quoted = Default::default();
        for &(number, module) in &libraries {
            if let Some(krate) = self.graph.crates.get(number) {
                let is_users_own =
                    self.problem.workspace.metadata.workspace_members.contains(&krate.package.id)
                        && krate.package.license == self.problem.package().license;
                renderer.output.push(&licence::notice(
                    krate,
                    is_users_own,
                    &self.sources,
                    &mut quoted,
                ));
            }
            renderer.output.push(if shape.is_minified { "\n" } else { "" });
            renderer.write(
                module,
                if shape.is_minified { Style::Minified } else { Style::Tidy },
                0,
            );
            renderer.output.push("\n");
        }
        let mut code = renderer.output;
        if !code.text.ends_with('\n') {
            code.push("\n");
        }
        obstacles::check(&self.graph, &self.sources, tokens, &libraries, &code)?;

        let mut renderer = Renderer::default();
        renderer.write(&self.linked.driver_calls, Style::Tidy, 0);
        let editions = self
            .graph
            .crates
            .iter()
            .enumerate()
            .filter(|&(number, _)| is_kept(number))
            .map(|(_, krate)| krate.target.edition());
        Ok(Bundle {
            code,
            shape,
            imports: self
                .graph
                .provided
                .iter()
                .filter(|(name, _)| names.contains(*name))
                .map(|(_, package)| *package)
                .collect(),
            driver_calls: renderer.output,
            newest_edition: editions.max().unwrap_or(self.edition),
        })
    }

    /// What has to be written as `#![...]`, if the judge allows that and the solution has not done so.
    fn crate_attributes(
        &self,
        solution: &[Token],
        is_kept: impl Fn(usize) -> bool,
    ) -> BTreeSet<&str> {
        let own = &solution[..item::inner_attributes(solution)];
        let hoisted = self
            .linked
            .hoisted
            .attributes
            .iter()
            .filter(|(krate, _)| is_kept(*krate) && self.judge.declares().is_empty());
        let (limits, others): (Vec<_>, Vec<_>) = hoisted
            .map(|(_, text)| text.as_str())
            .partition(|text| text.starts_with("recursion_limit"));
        let highest = limits
            .into_iter()
            .max_by_key(|text| text.split('"').nth(1).and_then(|limit| limit.parse::<u64>().ok()));
        others.into_iter().chain(highest.filter(|_| !own.mentions("recursion_limit"))).collect()
    }

    /// The crates that paths start with and that are not in scope by themselves: `alloc` always,
    /// and in edition 2015 every one but `std`.
    fn missing_extern_crates(&self, solution: &[Token], tokens: &[Token]) -> Vec<SmolStr> {
        let mut candidates = vec![SmolStr::new("alloc")];
        if self.edition == 2015 {
            candidates.extend(self.graph.provided.keys().cloned().chain(["core".into()]));
        }
        let mut named = BTreeSet::new();
        syntax::walk(tokens, &mut |list, at| {
            if candidates.contains(&list[at].text) && item::may_name_crate(list, at) {
                named.insert(list[at].text.clone());
            }
        });
        for item in item::split(solution).into_iter().map(|range| &solution[range]) {
            match item::head(item).kind {
                ItemKind::Use | ItemKind::ExternCrate => {
                    resolve::leaves(item).iter().for_each(|leaf| _ = named.remove(&leaf.name()))
                }
                _ => _ = named.remove(&item::head(item).name),
            }
        }
        Vec::from_iter(named)
    }
}
