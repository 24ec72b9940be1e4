//! Finds the crates that a solution names, and loads those that the judge lacks.

mod attributes;
mod cfg;
mod file;
mod include;
mod modules;
pub mod procedural;

use super::sources::Sources;
use super::syntax::{Place, Token, Tokens};
use crate::SolutionFailed;
use crate::workspace::cargo::{self, Build, BuildScript, Target};
use crate::workspace::judge::Judge;
use crate::workspace::metadata::Package;
use crate::workspace::{Problem, features};
use anyhow::{Context, Result, bail};
use file::{Caller, Loader};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};

/// A target of a package, as cargo builds it for this solution.
pub struct Unit<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: &'a BTreeSet<String>,
    pub script: BuildScript,
    pub is_solution: bool,
}

/// What the name of another crate stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extern {
    /// An index among the loaded crates.
    Inlined(usize),
    /// A crate of the judge or of the standard library, by its own name.
    Provided(SmolStr),
}

pub struct Crate<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
    pub features: BTreeSet<String>,
    pub tokens: Vec<Token>,
    /// The spacing after the last token.
    pub tail: SmolStr,
    /// Every identifier in it.
    pub names: FxHashSet<SmolStr>,
    pub externs: BTreeMap<SmolStr, Extern>,
    pub files: Vec<u32>,
    /// For a procedural-macro crate, the macros that its stubs stand for.
    pub procedural: Vec<SmolStr>,
    pub native_libraries: Vec<String>,
}

/// The solution first, then the crates to inline.
#[derive(Default)]
pub struct Graph<'a> {
    pub crates: Vec<Crate<'a>>,
    /// The packages that stay imports, by their crate's name.
    pub provided: BTreeMap<SmolStr, &'a Package>,
    pub blockers: Vec<(Place, String)>,
}

pub fn load<'a>(problem: &Problem<'a>, judge: &Judge, sources: &mut Sources) -> Result<Graph<'a>> {
    let metadata = &problem.workspace.metadata;
    let active = features::activate(metadata, problem.package_index, problem.target);
    let mut graph = Graph::default();
    let mut caller = None;
    let mut queue = vec![(problem.package_index, problem.target)];
    sources.restart();
    while let Some(&(index, target)) = queue.get(graph.crates.len()) {
        let (package, is_solution) = (&metadata.packages[index], graph.crates.is_empty());
        let features = &active[&index].features;
        let mut unit =
            Unit { package, target, features, script: BuildScript::default(), is_solution };
        let is_procedural = target.is("proc-macro");
        if !is_procedural && package.targets.iter().any(|target| target.is("custom-build")) {
            unit.script = run_build_script(problem, &unit)?;
        }
        let (mut tokens, tail, loaded) = if is_procedural {
            (
                sources
                    .parse(&dunce::canonicalize(&target.src_path)?, target.edition(), false)?
                    .1
                    .tokens
                    .clone(),
                SmolStr::default(),
                Default::default(),
            )
        } else {
            let mut loader = Loader {
                sources,
                unit: &unit,
                caller: caller.as_ref(),
                loaded: Default::default(),
                chain: Vec::new(),
            };
            let (tokens, tail) = loader.root()?;
            (tokens, tail, loader.loaded)
        };
        if loaded.has_odd_syntax {
            check(problem, package, target, features, &[])?;
        }
        let procedural = if is_procedural { procedural::names(&tokens) } else { Vec::new() };
        if is_procedural {
            tokens = procedural::stubs(&procedural);
        }
        let names = tokens.names();
        caller.get_or_insert_with(|| Caller { features, names: names.clone() });
        graph.blockers.extend(loaded.blockers);
        graph.crates.push(Crate {
            package,
            target,
            features: features.clone(),
            tokens,
            tail,
            names,
            externs: ["std", "core", "alloc"]
                .map(|name| (name.into(), Extern::Provided(name.into())))
                .into(),
            files: loaded.files,
            procedural,
            native_libraries: unit.script.linked_libs,
        });

        // A library's macro may name a crate that only its caller depends on.
        let newest = graph.crates.len() - 1;
        let for_callers = loaded.caller_paths;
        for user in BTreeSet::from([newest, 0]) {
            let (index, _) = queue[user];
            let own = metadata.packages[index]
                .library()
                .filter(|_| user == 0)
                .map(|library| (library.crate_name(), index));
            for (name, used) in active[&index].dependencies.clone().into_iter().chain(own) {
                let names = if user == newest { &graph.crates[newest].names } else { &for_callers };
                let is_named =
                    names.contains(&*name) && !graph.crates[user].externs.contains_key(&*name);
                let package = &metadata.packages[used];
                let Some(library) = package.library().filter(|_| is_named) else { continue };
                let is_offered = package.is_from_registry() && judge.offer(&package.name).is_some();
                let meaning = if is_offered || package.is_driver() && !judge.declares().is_empty() {
                    graph.provided.insert(library.crate_name().into(), package);
                    Extern::Provided(library.crate_name().into())
                } else {
                    let known = queue
                        .iter()
                        .skip(1)
                        .position(|&(queued, _)| queued == used)
                        .map(|at| at + 1);
                    Extern::Inlined(known.unwrap_or_else(|| {
                        queue.push((used, library));
                        queue.len() - 1
                    }))
                };
                graph.crates[user].externs.insert(name.into(), meaning);
            }
        }
    }
    graph.expand_attributes();
    Ok(graph)
}

impl Graph<'_> {
    fn expand_attributes(&mut self) {
        let supported =
            self.crates.iter().find(|krate| krate.package.name == procedural::SUPPORTED);
        let Some(names) = supported.map(|krate| krate.procedural.clone()) else { return };
        let aliases =
            procedural::aliases(&names, self.crates.iter().map(|krate| &krate.tokens[..]));
        for krate in self
            .crates
            .iter_mut()
            .filter(|krate| aliases.keys().any(|name| krate.names.contains(name)))
        {
            procedural::expand(&mut krate.tokens, &aliases);
        }
    }
}

/// Type-checks one target with cargo, passing `rustc_flags` to that target alone.
pub fn check(
    problem: &Problem,
    package: &Package,
    target: &Target,
    features: &BTreeSet<String>,
    rustc_flags: &[String],
) -> Result<Build> {
    let mut command = cargo::command("rustc", &problem.package().manifest_path);
    // Without `-vv`, cargo keeps a fetched crate's warnings to itself.
    command
        .args([
            "-vv",
            "--color=never",
            "--profile=check",
            "--message-format=json",
            "--package",
            &package.id,
        ])
        .args(target.selection());
    if problem.workspace.metadata.workspace_members.contains(&package.id) {
        command
            .arg("--no-default-features")
            .args(features.iter().map(|feature| format!("--features={feature}")));
    }
    let build = Build::run(command.args(["--", "-Cdebug-assertions=off"]).args(rustc_flags))?;
    if !build.succeeded {
        bail!(SolutionFailed(format!(
            "`{}` does not compile:\n{}",
            target.name,
            build.errors(|_| true)
        )));
    }
    Ok(build)
}

fn run_build_script(problem: &Problem, unit: &Unit) -> Result<BuildScript> {
    let build = check(problem, unit.package, unit.target, unit.features, &[])?;
    let script = build.scripts.into_iter().rfind(|script| script.package_id == unit.package.id);
    script.with_context(|| format!("cargo did not run the build script of `{}`", unit.package.name))
}
