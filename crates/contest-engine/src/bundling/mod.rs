//! Drives the bundler, and tells it what only cargo and the compiler know of a solution's crates.
//!
//! Every answer is stored under the content that it is about, so bundling again after an edit asks
//! nothing, unless the edited crate is of an older edition than the judge's.

mod answers;
mod check;
pub mod lint_canary;
mod rustc;
mod scripts;
mod units;

use crate::submission::failure::{Failure, Result};
use crate::submission::read;
use check::Checker;
use contest_base::{cache, files};
use contest_bundle::graph::Graph;
use contest_bundle::load::{self, ModuleVerdicts, Outcome};
use contest_bundle::migration::Fixes;
use contest_bundle::units::{Supply, UnitId, Units};
use contest_bundle::{Bundler, JudgeSetup, Sources, Version};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;

/// Loads, links and prunes a solution and the crates that its judge lacks.
pub fn bundler<'a>(problem: Problem<'a>, judge: &Judge) -> Result<Bundler<'a>> {
    bundler_of(problem, judge, units::units(&problem, judge))
}

/// The same, with the code under `cfg(not(contest_bundle))`.
pub fn bundler_with_local_aids<'a>(problem: Problem<'a>, judge: &Judge) -> Result<Bundler<'a>> {
    let mut units = units::units(&problem, judge);
    for id in units.ids() {
        units[id].keeps_local_aids = true;
    }
    bundler_of(problem, judge, units)
}

fn bundler_of<'a>(
    problem: Problem<'a>,
    judge: &Judge,
    mut units: Units<'a>,
) -> Result<Bundler<'a>> {
    let edition = judge.edition.unwrap_or(problem.target.edition());
    let checker = Checker { problem, judge, edition };
    let mut sources = Sources::default();
    let mut has_drops = false;
    // Each further round starts with a fact that the last one lacked. When all the facts are
    // stored, as they usually are, there is one round.
    loop {
        let loaded = load_fixed(checker, &mut units, &mut sources, has_drops);
        // Even after an error, so that `watch` sees the save that mends it.
        read::remember(&problem, sources.paths());
        let (graph, fixes) = loaded?;
        // The solution is always used, and odd syntax could mislead the later passes.
        let surely_due =
            graph.crates.iter().filter(|(id, krate)| id.is_solution() || krate.has_odd_syntax);
        if checker.check(&mut units, &graph, &sources, surely_due.map(|(id, _)| id))? {
            continue;
        }
        let bundler = Bundler::new(graph, setup(judge), sources);
        let has_news = checker.check(
            &mut units,
            &bundler.graph,
            &bundler.sources,
            bundler.used_libraries(),
        )?;
        let unfixed = bundler.unfixed(&fixes);
        let waived_too_much =
            unfixed.iter().any(|(_, spot)| spot.is_waived) && bundler.has_observable_drops();
        if has_news || waived_too_much {
            has_drops |= waived_too_much;
            sources = bundler.sources;
            continue;
        }
        return match unfixed.iter().find(|(_, spot)| !spot.is_waived) {
            Some((place, spot)) => {
                Err(Failure::CannotBundle(bundler.sources.point_at(*place, &spot.cause)))
            }
            None => Ok(bundler),
        };
    }
}

/// Runs the build scripts and the edition checks of every dependency that the judge lacks, so that
/// the first bundle to use one does not have to. A crate that fails here fails again when it is used.
pub fn prepare(problem: Problem, judge: &Judge) {
    let edition = judge.edition.unwrap_or(problem.target.edition());
    let checker = Checker { problem, judge, edition };
    let (mut units, mut sources) = (units::units(&problem, judge), Sources::default());
    let dependencies = &units[UnitId::SOLUTION].dependencies;
    let inlined = dependencies.iter().filter(|used| matches!(used.supply, Supply::Inlined(_)));
    for import in Vec::from_iter(inlined.map(|used| format!("use r#{};", used.name))) {
        units[UnitId::SOLUTION].replace_with(import);
        if let Ok((graph, _)) = load_fixed(checker, &mut units, &mut sources, false) {
            checker.check(&mut units, &graph, &sources, graph.crates.ids()).ok();
        }
    }
}

fn setup(judge: &Judge) -> JudgeSetup {
    JudgeSetup {
        edition: judge.edition,
        rustc: judge.rustc.map(|version| Version(version.0, version.1)),
        flags: judge.flags().to_vec(),
        declares: judge.declares().to_vec(),
        is_on_windows: judge.is_on_windows(),
    }
}

/// Loads the crates with the edition fixes that are known, and runs the build scripts that this takes.
fn load_fixed<'a>(
    checker: Checker,
    units: &mut Units<'a>,
    sources: &mut Sources,
    has_drops: bool,
) -> Result<(Graph<'a>, Fixes)> {
    scripts::recall(&checker.problem, units);
    let entry = cache::ANSWERS.folder(&checker.problem.workspace.scratch()).join("modules.json");
    let stored: ModuleVerdicts = files::recall(&entry).unwrap_or_default();
    sources.module_verdicts = stored.clone();
    loop {
        checker.recall(units, sources);
        let fixes =
            Fixes::plan(units, sources, checker.edition, has_drops).map_err(Failure::of_passes)?;
        for (path, text) in &fixes.edited {
            sources.edit(path, text.clone());
        }
        match load::load(units, sources).map_err(Failure::of_passes)? {
            Outcome::Loaded(graph) => {
                if sources.module_verdicts != stored {
                    files::remember(&entry, &sources.module_verdicts);
                }
                return Ok((graph, fixes));
            }
            Outcome::NeedsScripts(wanted) => scripts::run(&checker.problem, units, &wanted)?,
        }
    }
}
