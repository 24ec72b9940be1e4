//! Asks the compiler's migration lints about the crates that are older than the judge's edition.
//!
//! The compiler is called directly, once for each crate, and not through cargo. So it sees the
//! judge's flags and the judge's versions of other crates, it skips dependencies that the code never
//! names or that have a stand-in, and no modification time has a say.

use super::answers::{self, Answer};
use anyhow::{Context, Result, ensure};
use contest_base::SolutionFailed;
use contest_base::cache;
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
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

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
        let compiler = Compiler::local()?;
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
        let flags = self.flags(id)?;
        let mut answer = self.blank_answer(id);
        let key = files::digest((&self.compiler.release, &flags, &answer.units, &answer.content));
        let shelf = cache::BUILDS.folder(&self.problem.workspace.scratch());
        let metadata = shelf.join(&key).join(format!("lib{}.rmeta", krate.target.crate_name()));
        if self.due.contains(&id) || !metadata.exists() {
            let _checking =
                progress::begin(format!("checking the edition of {}", krate.target.name));
            // The folder gets its name once it is whole, so a stray compiler cannot spoil it.
            let folder = fs::create_dir_all(&shelf).and_then(|()| tempfile::tempdir_in(&shelf));
            let folder =
                folder.with_context(|| format!("cannot write in {}", files::shown(&shelf)))?;
            answer.findings = self.rustc(id, &flags, &key, folder.path())?;
            let is_unchanged =
                answers::content(&answer.files, &Sources::default()) == answer.content;
            ensure!(is_unchanged, "`{}` changed while it was being bundled", krate.target.name);
            if id.is_library() {
                // If it fails, the same entry is there already.
                fs::rename(folder.path(), shelf.join(&key)).ok();
            }
        }
        cache::touch(&metadata);
        self.answers.extend(self.due.contains(&id).then_some((id, answer)));
        self.done.insert(id, metadata);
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
        let renamed = renames.iter().filter_map(|(real, own)| {
            flags.iter().find_map(|flag| Some(format!("{own}{}", flag.strip_prefix(real)?)))
        });
        Ok(renamed.chain(flags.iter().filter(|flag| flag.starts_with("-L")).cloned()).collect())
    }

    /// Type-checks the crate into `folder`, and returns its findings if they are due.
    fn rustc(
        &self,
        id: CrateId,
        flags: &[String],
        key: &str,
        folder: &Path,
    ) -> Result<Vec<Finding>> {
        let (krate, home) = (&self.graph.crates[id], self.problem.root());
        let unit = &self.units[krate.unit];
        let mut root = unit.target.src_path.clone();
        let stubs = unit.is_procedural().then(|| procedural::stubs(&krate.procedural).text());
        if let Some(text) = stubs.as_ref().or(unit.stand_in.as_ref()) {
            root = folder.join("lib.rs");
            fs::write(&root, text)?;
        }
        let lints = lints::upgrade_lints(krate.edition(), self.edition);
        let lints: Vec<_> = lints.filter(|_| self.due.contains(&id)).collect();

        let mut command = Command::new(&self.compiler.path);
        // Errors then name the user's files as cargo does.
        command.current_dir(home).arg(root.strip_prefix(home).unwrap_or(&root));
        command.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
        command.args(["--crate-name", &unit.target.crate_name(), "--out-dir"]).arg(folder);
        command.args(["--crate-type", if id.is_solution() { "bin" } else { "lib" }]);
        command.args([format!("--edition={}", krate.edition()), format!("-Cmetadata={key}")]);
        command.args(flags).args(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let output = command
            .envs(UNKNOWN_VARIABLES.map(|name| (name, "")))
            .envs(unit.variables())
            .output()
            .context("cannot run rustc")?;

        let printed = String::from_utf8_lossy(&output.stderr);
        let diagnostics =
            printed.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
        if !output.status.success() {
            return Err(failure(krate, diagnostics.collect(), &printed));
        }
        let mut findings = Vec::new();
        for diagnostic in diagnostics.filter(|found| lints.contains(&found.code())) {
            let Some(primary) = diagnostic.primary() else { continue };
            let Ok(file) = dunce::canonicalize(home.join(&primary.file_name)) else { continue };
            let is_own = self.sources.number(&file).is_some_and(|file| krate.files.contains(&file));
            let finding = Finding::new(&diagnostic, primary, file);
            // Each expansion of a macro repeats what is found in its rules.
            if is_own && !findings.contains(&finding) {
                findings.push(finding);
            }
        }
        Ok(findings)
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

/// Errors in code that the user can edit are the solution's failure. Anything else is ours.
fn failure(krate: &Crate, diagnostics: Vec<Diagnostic>, printed: &str) -> anyhow::Error {
    let errors = diagnostics.iter().filter(|found| found.is_error());
    let is_users =
        krate.package.source.is_none() && errors.clone().any(|error| error.primary().is_some());
    let rendered: String =
        errors.take(MAX_ERRORS_SHOWN).filter_map(|error| error.rendered.as_deref()).collect();
    let cause = if rendered.is_empty() { printed } else { &rendered }.trim_end();
    let message = format!("`{}` does not compile:\n{cause}", krate.target.name);
    if is_users { SolutionFailed(message).into() } else { anyhow::Error::msg(message) }
}
