//! Lays the bundle out: the solution, what the root needs besides, then each library under its notice.
//!
//! ```text
//! #![recursion_limit = "256"]       // what the libraries need of the crate
//! use kit::gcd;                     // the solution, as it was written
//! fn main() { ... }
//! pub extern crate alloc;           // the crates that are not in scope by themselves
//!
//! // kit 0.1.0, MIT
//! #[allow(warnings)]
//! pub mod kit { ... }
//! ```

use super::graph::CrateId;
use super::obstacles::{self, Library};
use super::origin::{self, InlinedCrate};
use super::render::{Renderer, Style, Text};
use super::{Bundle, Bundler, Shape, licence, resolve, tree};
use anyhow::{Result, bail};
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{self, Token, Tokens};
use smol_str::SmolStr;
use std::collections::BTreeSet;

/// The root module's tokens, parted by where they came from.
pub(super) struct Parts<'t> {
    pub solution: &'t [Token],
    /// Those that are left, in the order of the crates.
    pub libraries: Vec<Library<'t>>,
}

impl Parts<'_> {
    pub fn has(&self, krate: CrateId) -> bool {
        krate.is_solution() || self.libraries.iter().any(|library| library.krate == krate)
    }
}

impl<'a> Bundler<'a> {
    /// The libraries' `mod` items are the last of the root module's `tokens`.
    pub(super) fn parts<'t>(&self, tokens: &'t [Token]) -> Parts<'t> {
        let tree = &self.linked.tree;
        let mut parts = Parts { solution: tokens, libraries: Vec::new() };
        for krate in tree.roots.ids().rev() {
            let Some(declaration) = tree.declaration(tree.roots[krate]) else { continue };
            if let [.., keyword, name, _] = parts.solution
                && keyword.is("mod")
                && name.place.is_generated()
                && name.text == declaration.head().name
            {
                let start = parts.solution.len() - declaration.tokens.len();
                parts.libraries.push(Library { krate, tokens: &parts.solution[start..] });
                parts.solution = &parts.solution[..start];
            }
        }
        parts.libraries.reverse();
        parts
    }

    pub fn bundle(&self, shape: Shape) -> Result<Bundle<'a>> {
        let tree = &self.linked.tree;
        let whole = (!shape.is_pruned)
            .then(|| tree.flatten(tree::ROOT, &|id| Some(tree[id].tokens.clone())));
        self.checked(whole.as_ref().unwrap_or(&self.pruned), shape)
    }

    /// The bundle of these tokens, unless they hold one of the [`obstacles`].
    pub(super) fn checked(&self, tokens: &[Token], shape: Shape) -> Result<Bundle<'a>> {
        let bundle = self.written(tokens, shape);
        let libraries = self.parts(tokens).libraries;
        match obstacles::first(&self.graph, &self.judge, tokens, &libraries, &bundle.code) {
            Some(obstacle) => bail!(self.sources.point_at(obstacle.place, &obstacle.cause)),
            None => Ok(bundle),
        }
    }

    pub(super) fn written(&self, tokens: &[Token], shape: Shape) -> Bundle<'a> {
        let parts = self.parts(tokens);
        let hoisted = self.linked.hoisted.iter().filter(|&(&krate, _)| parts.has(krate));
        let macro_crates: BTreeSet<_> =
            hoisted.flat_map(|(_, needs)| needs.macro_crates.clone()).collect();

        let mut renderer = Renderer::new(tokens);
        for attribute in self.crate_attributes(&parts) {
            renderer.output.push(&format!("#![{attribute}]\n"));
        }
        self.write_solution(&mut renderer, parts.solution);
        for name in &macro_crates {
            renderer.output.push(&format!("#[macro_use] extern crate {name} as _;\n"));
        }
        for name in self.missing_extern_crates(parts.solution, tokens) {
            renderer.output.push(&format!("pub extern crate {name};\n"));
        }
        self.write_libraries(&mut renderer, &parts.libraries, shape);

        let mut names = tokens.names();
        names.extend(macro_crates.into_iter().chain(self.linked.driver_calls.names()));
        let imported = self.graph.provided.iter().filter(|(name, _)| names.contains(*name));
        let kept = self.graph.crates.iter().filter(|&(krate, _)| parts.has(krate));
        Bundle {
            code: renderer.output,
            shape,
            imports: imported.map(|(_, package)| *package).collect(),
            crates: self.inlined_crates(&parts),
            driver_calls: self.driver_calls(),
            newest_edition: kept.map(|(_, krate)| krate.edition()).max().unwrap_or(self.edition),
        }
    }

    fn inlined_crates(&self, parts: &Parts) -> Vec<InlinedCrate> {
        let mut crates = Vec::new();
        for library in &parts.libraries {
            if let Some(krate) = self.graph.crates.get(library.krate)
                && origin::holds_code(&library.tokens.last_token().inner)
            {
                crates.push(InlinedCrate::of(krate, &self.sources));
            }
        }
        crates
    }

    fn write_solution(&self, renderer: &mut Renderer, solution: &[Token]) {
        // Imports that were added for the solution follow its last comment.
        let is_added =
            |range: &std::ops::Range<usize>| tree::is_generated(&solution[range.clone()]);
        let first_added = item::split(solution).into_iter().rev().take_while(is_added).last();
        let (written, added) =
            solution.split_at(first_added.map_or(solution.len(), |range| range.start));
        renderer.write(written, Style::AsWritten);
        renderer.output.push(self.graph.solution().tail.trim_end());
        renderer.output.push("\n");
        if !added.is_empty() {
            renderer.write(added, Style::Tidy);
            renderer.output.push("\n");
        }
    }

    fn write_libraries(&self, renderer: &mut Renderer, libraries: &[Library], shape: Shape) {
        let (style, gap) =
            if shape.is_minified { (Style::Minified, "\n") } else { (Style::Tidy, "") };
        let mut quoted = Default::default();
        for library in libraries {
            // The backports are ours, and are no crate.
            if let Some(krate) = self.graph.crates.get(library.krate) {
                renderer.output.push(&licence::notice(krate, &self.sources, &mut quoted));
            }
            renderer.output.push(gap);
            renderer.write(library.tokens, style);
            renderer.output.push("\n");
        }
    }

    fn driver_calls(&self) -> Text {
        let mut renderer = Renderer::default();
        renderer.write(&self.linked.driver_calls, Style::Tidy);
        renderer.output
    }

    /// What has to be written as `#![...]`, if the judge allows that and the solution has not done so.
    fn crate_attributes(&self, parts: &Parts) -> BTreeSet<&str> {
        let own = &parts.solution[..item::inner_attributes(parts.solution)];
        let is_allowed = !self.judge.wraps_submission();
        let hoisted =
            self.linked.hoisted.iter().filter(|&(&krate, _)| is_allowed && parts.has(krate));
        let (limits, others): (Vec<_>, Vec<_>) = hoisted
            .flat_map(|(_, needs)| needs.attributes.iter().map(String::as_str))
            .partition(|text| text.starts_with("recursion_limit"));
        let highest = limits
            .into_iter()
            .max_by_key(|text| text.split('"').nth(1).and_then(|limit| limit.parse::<u64>().ok()));
        let mut attributes = BTreeSet::from_iter(others);
        if !own.mentions("recursion_limit") {
            attributes.extend(highest);
        }
        attributes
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
