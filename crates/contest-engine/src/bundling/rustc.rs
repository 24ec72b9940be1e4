//! Asks the compiler's migration lints about the crates that are older than the judge's edition.
//!
//! The compiler is called directly, once for each crate, and not through cargo. So it sees the
//! judge's flags and the judge's versions of other crates, it skips dependencies that the code never
//! names or that have a stand-in, and no modification time has a say.

use super::answers::{self, Answer};
use super::lint_canary;
use crate::submission::failure::{Failure, Result};
use anyhow::anyhow;
use contest_base::files;
use contest_base::progress;
use contest_base::syntax::Tokens;
use contest_bundle::Sources;
use contest_bundle::graph::{Crate, CrateId, Extern, Graph};
use contest_bundle::load::cfg::IN_BUNDLE;
use contest_bundle::load::procedural;
use contest_bundle::migration::{finding::Finding, lints};
use contest_bundle::units::Units;
use contest_workspace::Problem;
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::crates::Wanted;
use contest_workspace::compile::rustc::{Compilation, Root};
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

const MAX_ERRORS_SHOWN: usize = 10;

/// Cargo sets these too, but we do not know them. They cannot change a type, so any value will do.
const UNKNOWN_VARIABLES: [&str; 5] = [
    "CARGO_PKG_DESCRIPTION",
    "CARGO_PKG_HOMEPAGE",
    "CARGO_PKG_LICENSE_FILE",
    "CARGO_PKG_README",
    "CARGO_PKG_RUST_VERSION",
];

/// The compilations that answer for some crates: their own, after those of their dependencies.
pub struct Run<'r> {
    problem: Problem<'r>,
    judge: &'r Judge,
    edition: u16,
    units: &'r Units<'r>,
    graph: &'r Graph<'r>,
    sources: &'r Sources,
    due: BTreeSet<CrateId>,
    compiler: Compiler,
    /// Whether some code uses a procedural macro. If none does, stubs serve, and nothing is built.
    needs_real_macros: bool,
    /// The metadata file of each crate that is done.
    done: BTreeMap<CrateId, PathBuf>,
    answers: BTreeMap<CrateId, Answer>,
}

impl<'r> Run<'r> {
    pub fn new(
        problem: Problem<'r>,
        judge: &'r Judge,
        edition: u16,
        units: &'r Units<'r>,
        graph: &'r Graph<'r>,
        sources: &'r Sources,
        due: BTreeSet<CrateId>,
    ) -> Result<Self> {
        let involved = due.iter().flat_map(|&id| graph.with_dependencies(id));
        let (procedural, plain): (Vec<_>, Vec<_>) = involved
            .map(|id| &graph.crates[id])
            .partition(|krate| units[krate.unit].is_procedural());
        let mut macros = procedural.iter().flat_map(|krate| &krate.procedural);
        let needs_real_macros =
            macros.any(|name| plain.iter().any(|krate| krate.names.contains(name)));
        let (done, answers) = Default::default();
        let compiler = Compiler::local(problem.workspace)?;
        Ok(Self {
            problem,
            judge,
            edition,
            units,
            graph,
            sources,
            due,
            compiler,
            needs_real_macros,
            done,
            answers,
        })
    }

    pub fn finish(mut self) -> Result<BTreeMap<CrateId, Answer>> {
        for id in self.due.clone() {
            self.compile(id)?;
        }
        Ok(self.answers)
    }

    /// Whether the crate comes ready-built, like those of the judge.
    fn is_prebuilt(&self, id: CrateId) -> bool {
        self.needs_real_macros && self.units[self.graph.crates[id].unit].is_procedural()
    }

    /// Makes the crate's metadata, and its answer if that is due.
    fn compile(&mut self, id: CrateId) -> Result<()> {
        if self.done.contains_key(&id) || self.is_prebuilt(id) {
            return Ok(());
        }
        for used in self.graph.crates[id].dependencies().filter(|&used| used != id) {
            self.compile(used)?;
        }
        let krate = &self.graph.crates[id];
        let mut answer = self.blank_answer(id);
        let _checking = progress::begin(format!("checking the edition of {}", krate.target.name));
        let compiled = self.compilation(id, &answer)?.run()?;
        if compiled.has_failed() {
            return Err(failure(krate, &compiled.diagnostics));
        }
        if answers::content(&answer.files, &Sources::default()) != answer.content {
            return Err(
                anyhow!("`{}` changed while it was being bundled", krate.target.name).into()
            );
        }
        if self.due.contains(&id) {
            answer.findings = self.findings(id, &compiled.diagnostics);
            self.answers.insert(id, answer);
        }
        self.done.insert(id, compiled.output);
        Ok(())
    }

    fn blank_answer(&self, id: CrateId) -> Answer {
        let involved = self.graph.with_dependencies(id);
        let crates = involved.iter().map(|&id| &self.graph.crates[id]);
        let editable =
            crates.clone().filter(|krate| krate.package.source.is_none() && !krate.is_stand_in);
        let read =
            editable.flat_map(|krate| &krate.files).filter_map(|&file| self.sources.get(file));
        let files: Vec<_> = read.map(|source| source.path.clone()).collect();
        Answer {
            units: crates.map(|krate| answers::identity(&self.units[krate.unit])).collect(),
            content: answers::content(&files, self.sources),
            files,
            findings: Vec::new(),
        }
    }

    /// The flags that set the crate's conditions, and offer it the crates that it names.
    fn flags(&self, id: CrateId) -> Result<Vec<String>> {
        let krate = &self.graph.crates[id];
        let script = self.units[krate.unit].script_output();
        let features = krate.features.iter().map(|name| format!("feature={name:?}"));
        let options = features.chain(script.into_iter().flat_map(|script| script.cfgs.clone()));
        let mut flags = self.judge.flags().to_vec();
        flags.extend(options.chain([IN_BUNDLE.into()]).map(|option| format!("--cfg={option}")));
        for used in self.graph.with_dependencies(id) {
            let folder = self.done.get(&used).and_then(|metadata| metadata.parent());
            flags.extend(folder.map(|folder| format!("-Ldependency={}", folder.display())));
            // What a dependency imports, the compiler has to be able to find too.
            let prebuilt = self.prebuilt(&self.graph.crates[used])?.into_iter();
            flags.extend(prebuilt.filter(|flag| used == id || flag.starts_with("-L")));
        }
        for (name, meaning) in &krate.externs {
            if let Extern::Inlined(used) = meaning
                && let Some(metadata) = self.done.get(used)
            {
                flags.push(format!("--extern={name}={}", metadata.display()));
            }
        }
        Ok(flags)
    }

    /// The flags for the judge's crates and the procedural macros that a crate names.
    fn prebuilt(&self, krate: &Crate) -> Result<Vec<String>> {
        let mut wanted = Vec::<Wanted>::new();
        let mut renames = Vec::new();
        for (name, meaning) in &krate.externs {
            let built = match meaning {
                Extern::Provided(real) => self
                    .graph
                    .provided
                    .get(real)
                    .and_then(|package| Wanted::on_judge(package, self.judge)),
                Extern::Inlined(used) => {
                    self.is_prebuilt(*used).then(|| as_locked(&self.graph.crates[*used]))
                }
            };
            let Some(built) = built else { continue };
            renames.push((format!("--extern={}=", built.name), format!("--extern={name}=")));
            if wanted.iter().all(|known| known.name != built.name) {
                wanted.push(built);
            }
        }
        let flags = self.compiler.build_crates(self.problem.workspace, &wanted)?.flags();
        let mut renamed = Vec::new();
        for (real, own) in &renames {
            let files = flags.iter().filter_map(|flag| flag.strip_prefix(real));
            renamed.extend(files.map(|file| format!("{own}{file}")));
        }
        renamed.extend(flags.into_iter().filter(|flag| flag.starts_with("-L")));
        Ok(renamed)
    }

    /// None for a crate that is compiled only because another one needs it.
    fn lints(&self, id: CrateId) -> Vec<&'static str> {
        if !self.due.contains(&id) {
            return Vec::new();
        }
        lints::upgrade_lints(self.graph.crates[id].edition(), self.edition).collect()
    }

    /// Type-checks the text that `answer` is about.
    fn compilation(&self, id: CrateId, answer: &Answer) -> Result<Compilation> {
        let krate = &self.graph.crates[id];
        let unit = &self.units[krate.unit];
        let (root, text) = if unit.is_procedural() {
            (Root::Whole, procedural::stubs(&krate.procedural).text())
        } else if let Some(stand_in) = &unit.stand_in {
            (Root::Whole, stand_in.clone())
        } else {
            (Root::File(unit.target.src_path.clone()), String::new())
        };
        let name = unit.target.crate_name();
        let mut flags = self.flags(id)?;
        flags.extend([
            "--emit=metadata".into(),
            "--cap-lints=allow".into(),
            format!("--crate-name={name}"),
            format!("--crate-type={}", if id.is_solution() { "bin" } else { "lib" }),
            format!("-Cmetadata={}", files::digest((&answer.units, &answer.content))),
            // Errors then name the user's files as cargo does.
            format!("--remap-path-prefix={}=", self.problem.root().display()),
        ]);
        flags.extend(self.lints(id).iter().map(|lint| format!("--force-warn={lint}")));
        let mut variables = UNKNOWN_VARIABLES.map(|name| (name.into(), String::new())).to_vec();
        variables.extend(unit.variables());
        let scratch = self.problem.workspace.scratch();
        lint_canary::check(&scratch, &self.compiler, &self.lints(id))?;
        Ok(Compilation {
            flags,
            variables,
            root,
            output_name: format!("lib{name}.rmeta"),
            ..Compilation::new(scratch, &self.compiler, text, krate.edition())
        })
    }

    fn findings(&self, id: CrateId, diagnostics: &[Diagnostic]) -> Vec<Finding> {
        let (krate, home, lints) = (&self.graph.crates[id], self.problem.root(), self.lints(id));
        let mut findings = Vec::new();
        for diagnostic in diagnostics.iter().filter(|found| lints.contains(&found.code())) {
            let Some(primary) = diagnostic.primary() else { continue };
            let Ok(file) = dunce::canonicalize(home.join(&primary.file_name)) else { continue };
            let is_own = self.sources.number(&file).is_some_and(|file| krate.files.contains(&file));
            let finding = Finding::new(diagnostic, primary, file);
            // Each expansion of a macro repeats what is found in its rules.
            if is_own && !findings.contains(&finding) {
                findings.push(finding);
            }
        }
        findings
    }
}

/// A crate in the very version that the workspace has.
fn as_locked<'a>(krate: &Crate<'a>) -> Wanted<'a> {
    let package = krate.package;
    Wanted {
        name: krate.target.crate_name(),
        package,
        version: package.is_from_registry().then(|| format!("={}", package.version)),
        features: krate.features.iter().cloned().collect(),
        has_default_features: false,
    }
}

/// Errors in code that the user can edit are the solution's failure. Another crate only cannot be bundled.
fn failure(krate: &Crate, diagnostics: &[Diagnostic]) -> Failure {
    let errors = diagnostics.iter().filter(|found| found.is_error());
    let is_users =
        krate.package.source.is_none() && errors.clone().any(|error| error.primary().is_some());
    let rendered: String =
        errors.take(MAX_ERRORS_SHOWN).filter_map(|error| error.rendered.as_deref()).collect();
    let cause = rendered.trim_end();
    let message = format!("`{}` does not compile:\n{cause}", krate.target.name);
    if is_users { Failure::Solution(message) } else { Failure::CannotBundle(message) }
}
