//! Crates held in memory, for testing a pass as text before and text after.

use super::disk::FileSystem;
use super::graph::Graph;
use super::load::{self, Outcome};
use super::units::{Dependency, Supply, Unit, UnitId, Units};
use super::{Bundler, Shape, Sources};
use crate::JudgeSetup;
use anyhow::{Context, Result, bail};
use contest_base::package::Package;
use contest_base::syntax::{Token, Tokens, quote};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

/// A solution, its libraries and a judge.
pub struct Fixture {
    files: Memory,
    /// The solution's first.
    packages: Vec<Package>,
    may_skip_modules: bool,
    judge: JudgeSetup,
}

impl Fixture {
    /// Each file of `archive` follows a line `== PATH`. `main.rs` is the solution and each
    /// `NAME/lib.rs` a library, and every crate depends on the libraries after it. A crate's line may
    /// go on with `edition=2018` (else 2021), `features=a,b`, `proc-macro`, `repository=URL`,
    /// `git=URL`, `model-written=true`, or `provided` for one that the judge has.
    pub fn new(archive: &str) -> Self {
        let (mut files, mut packages) = (Memory::default(), Vec::new());
        for file in format!("\n{archive}").split("\n== ").skip(1) {
            let (line, text) = file.split_once('\n').unwrap_or((file, ""));
            let (path, options) = line.split_once(' ').unwrap_or((line, ""));
            files.0.insert(path.into(), format!("{text}\n"));
            if let Some(name) =
                path.strip_suffix("/lib.rs").or((path == "main.rs").then_some("main"))
            {
                packages.push(package(name, path, options));
            }
        }
        Self { files, packages, may_skip_modules: false, judge: JudgeSetup::default() }
    }

    /// A solution, and one library `kit`.
    pub fn with_kit(solution: &str, kit: &str) -> Self {
        Self::new(&format!("== main.rs\n{solution}\n== kit/lib.rs\n{kit}"))
    }

    /// Sets the judge's fields in TOML, such as `edition = 2015`.
    pub fn judge(self, table: &str) -> Self {
        Self { judge: toml_edit::de::from_str(table).unwrap(), ..self }
    }

    pub fn skipping_modules(self) -> Self {
        Self { may_skip_modules: true, ..self }
    }

    pub fn units(&self) -> Units<'_> {
        let unit = |index: usize| {
            let package = &self.packages[index];
            Unit::new(
                package,
                &package.targets[0],
                BTreeSet::from_iter(package.features.keys().cloned()),
            )
        };
        let mut units = Units::new(unit(0));
        let mut users = vec![UnitId::SOLUTION];
        for (index, package) in self.packages.iter().enumerate().skip(1) {
            let inlined =
                if package.is_from_registry() { None } else { Some(units.add(unit(index))) };
            let supply = inlined.map_or(Supply::Judge(package), Supply::Inlined);
            for &user in &users {
                let name = package.targets[0].crate_name().into();
                units[user].dependencies.push(Dependency { name, supply });
            }
            users.extend(inlined);
        }
        for id in units.ids().skip(1) {
            units[id].may_skip_modules = self.may_skip_modules;
        }
        units
    }

    pub fn sources(&self) -> Sources {
        Sources::on(self.files.clone())
    }

    pub fn graph(&self, sources: &mut Sources) -> Result<Graph<'_>> {
        match load::load(&self.units(), sources)? {
            Outcome::Loaded(graph) => Ok(graph),
            Outcome::NeedsScripts(_) => bail!("a fixture has no build scripts"),
        }
    }

    pub fn bundler(&self) -> Result<Bundler<'_>> {
        let mut sources = self.sources();
        Ok(Bundler::new(self.graph(&mut sources)?, self.judge.clone(), sources))
    }

    /// Each crate after `load`, on a line of its own.
    #[track_caller]
    pub fn loaded(&self) -> Code {
        let graph = self.graph(&mut self.sources()).unwrap();
        Code(Vec::from_iter(graph.crates.values().map(|krate| krate.tokens.text())).join("\n"))
    }

    /// The bundle, with nothing pruned.
    #[track_caller]
    pub fn linked(&self) -> Code {
        self.bundle(Shape { is_pruned: false, is_minified: false }).unwrap()
    }

    #[track_caller]
    pub fn pruned(&self) -> Code {
        self.bundle(Shape { is_pruned: true, is_minified: false }).unwrap()
    }

    /// Why there is no pruned bundle.
    #[track_caller]
    pub fn refusal(&self) -> anyhow::Error {
        match self.bundle(Shape { is_pruned: true, is_minified: false }) {
            Ok(code) => panic!("not refused:\n{}", code.0),
            Err(error) => error,
        }
    }

    pub fn bundle(&self, shape: Shape) -> Result<Code> {
        Ok(Code(self.bundler()?.bundle(shape)?.code.text))
    }
}

fn package(name: &str, root: &str, options: &str) -> Package {
    let option = |key| options.split(' ').find_map(|option| option.strip_prefix(key));
    let features = option("features=").into_iter().flat_map(|list| list.split(','));
    let kind =
        if name == "main" { "bin" } else { option("proc-macro").map_or("lib", |_| "proc-macro") };
    let edition = option("edition=").unwrap_or("2021");
    let source = match option("git=") {
        Some(url) => Some(format!("git+{url}")),
        None => option("provided").map(|_| "registry".into()),
    };
    serde_json::from_value(json!({
        "id": name, "name": name, "version": "0.1.0", "authors": [], "dependencies": [],
        "source": source, "repository": option("repository="),
        "manifest_path": Path::new(root).with_file_name("Cargo.toml"),
        "features": BTreeMap::from_iter(features.map(|feature| (feature, [""; 0]))),
        "targets": [{ "name": name, "kind": [kind], "src_path": root, "edition": edition }],
        "metadata": { "contest": { "model-written": option("model-written=").map(|value| value == "true") } },
    }))
    .unwrap()
}

/// What a pass made. Its assertions compare tokens, so spacing and comments do not matter.
pub struct Code(pub String);

impl Code {
    #[track_caller]
    pub fn is(&self, expected: &str) {
        assert_eq!(spaced(&self.0), spaced(expected));
    }

    /// `snippet` has balanced brackets.
    #[track_caller]
    pub fn has(&self, snippet: &str) -> &Self {
        assert!(spaced(&self.0).contains(&spaced(snippet)), "no `{snippet}` in:\n{}", self.0);
        self
    }

    #[track_caller]
    pub fn lacks(&self, snippet: &str) -> &Self {
        assert!(!spaced(&self.0).contains(&spaced(snippet)), "`{snippet}` is in:\n{}", self.0);
        self
    }
}

/// The tokens of `text`, with one space on each side of each.
fn spaced(text: &str) -> String {
    fn write(tokens: &[Token], text: &mut String) {
        for token in tokens {
            *text += &format!("{} ", token.text);
            write(&token.inner, text);
            if token.is_group() {
                *text += &format!("{} ", token.closer());
            }
        }
    }
    let mut spaced = String::from(" ");
    write(&quote(text), &mut spaced);
    spaced
}

#[derive(Clone, Default)]
struct Memory(BTreeMap<PathBuf, String>);

impl FileSystem for Memory {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let real =
            self.canonical(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(self.0[&real].clone().into())
    }

    fn canonical(&self, path: &Path) -> std::io::Result<PathBuf> {
        let mut real = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => _ = real.pop(),
                Component::CurDir => {}
                name => real.push(name),
            }
        }
        if self.0.contains_key(&real) { Ok(real) } else { Err(std::io::ErrorKind::NotFound.into()) }
    }

    fn is_file(&self, path: &Path) -> bool {
        self.canonical(path).is_ok()
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }
}
