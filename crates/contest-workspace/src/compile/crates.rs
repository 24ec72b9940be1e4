//! Builds the crates that a program imports, apart from the user's package.
//!
//! A made-up package depends on just those crates. All such packages share one target folder for
//! each compiler, so a crate that was built for one program is ready for the next.

use super::environment;
use super::fresh::Cargo;
use super::rustc::Compilation;
use super::toolchain::Compiler;
use crate::Workspace;
use crate::cargo::{Artifact, Build};
use crate::judge::{Judge, Version};
use crate::metadata::Package;
use anyhow::{Context, Result, ensure};
use contest_base::cache::{self, Stamp, inputs::Inputs};
use contest_base::files;
use contest_base::log;
use contest_base::progress;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use toml_edit::{Array, Table, value};

/// Cargo leaves bitcode out, and a judge that links with LTO needs it. Setting this also keeps the
/// user's own flags, such as `target-cpu`, out of the judge's crates.
const RUSTFLAGS: &str = "-Cembed-bitcode=yes";

/// From this version on, cargo can choose the versions of crates that its compiler is able to build.
const HEEDS_RUST_VERSION: Version = Version(1, 84);

/// A crate to build.
pub struct Wanted<'a> {
    /// What the program calls it.
    pub name: String,
    pub package: &'a Package,
    /// A requirement on the registry's version; `None` takes the package's own folder.
    pub version: Option<String>,
    pub features: Vec<String>,
    pub has_default_features: bool,
}

impl<'a> Wanted<'a> {
    /// The judge's version of a package. A driver is the user's own. `None` if it has no library.
    pub fn on_judge(package: &'a Package, judge: &Judge) -> Option<Self> {
        let offer = if package.is_driver() { None } else { judge.offer(&package.name) };
        Some(Self {
            name: package.library()?.crate_name(),
            package,
            version: offer.map(|(version, _)| version.to_owned()),
            features: offer.map(|(_, features)| features.to_vec()).unwrap_or_default(),
            has_default_features: true,
        })
    }

    fn artifact_in<'b>(&self, build: &'b Build) -> Option<&'b Artifact> {
        if let Some(artifact) = build.libraries().rfind(|library| library.is_of(self.package)) {
            return Some(artifact);
        }
        // The judge's version of a crate may not be the user's, and then only its name is known.
        let name = self.package.library()?.crate_name();
        build.libraries().rfind(|library| library.target.crate_name() == name)
    }

    fn manifest_entry(&self) -> Table {
        let mut entry = Table::new();
        entry["package"] = value(&self.package.name);
        match &self.version {
            Some(version) => entry["version"] = value(version),
            None => entry["path"] = value(&*self.package.folder().to_string_lossy()),
        }
        entry["features"] = value(Array::from_iter(&self.features));
        entry["default-features"] = value(self.has_default_features);
        entry
    }
}

/// Built crates. As a key, this changes whenever any of them does.
#[derive(Clone, Default, Hash, Deserialize, Serialize)]
pub struct Libraries {
    /// Each file of each crate that the program imports, with the crate's name.
    externs: Vec<(String, PathBuf)>,
    /// The files of those crates, and of all that they depend on.
    files: BTreeMap<PathBuf, Option<Stamp>>,
    /// The sources and manifests of those that the user can edit.
    inputs: Vec<Inputs>,
}

impl Libraries {
    /// The flags that offer the crates to rustc.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        for (name, file) in &self.externs {
            flags.push(format!("--extern={name}={}", file.display()));
        }
        // Cargo may keep all crates in one folder, or each in its own.
        let folders: BTreeSet<_> = self.files.keys().filter_map(|file| file.parent()).collect();
        flags.extend(folders.iter().map(|folder| format!("-Ldependency={}", folder.display())));
        flags
    }

    fn are_ready(&self) -> bool {
        self.files.iter().all(|(file, stamp)| stamp.is_some() && *stamp == Stamp::of(file))
            && self.inputs.iter().all(Inputs::are_unchanged)
    }
}

/// Builds crates with one compiler.
pub struct Builder<'a> {
    pub workspace: &'a Workspace,
    pub compiler: &'a Compiler,
}

impl Builder<'_> {
    /// Calls cargo only if these crates have not been built from this text before.
    pub fn build(&self, wanted: &[Wanted]) -> Result<Libraries> {
        if wanted.is_empty() {
            return Ok(Libraries::default());
        }
        let manifest = self.manifest(wanted);
        let folder = self.home().join(files::digest(&manifest));
        let record = folder.join("libraries.json");
        let names: Vec<_> = wanted.iter().map(|krate| &*krate.package.name).collect();
        let names = names.join(", ");
        let known = files::recall(&record).filter(Libraries::are_ready);
        log::lookup(known.is_some(), format_args!("{names} for rustc {}", self.compiler.release));
        if let Some(known) = known {
            cache::touch(&record);
            return Ok(known);
        }
        let _building = progress::begin(format!("building {names}"));
        let _lock = files::lock(&self.home().join("lock"))?;
        files::create(&folder.join("Cargo.toml"), &manifest)?;
        files::create(&folder.join("lib.rs"), "")?;
        // Starting from the workspace's lock file picks versions that are downloaded already.
        let pinned = self.workspace.metadata.workspace_root.join("Cargo.lock");
        if self.compiler.version >= HEEDS_RUST_VERSION
            && let Ok(pinned) = files::read_text(&pinned, files::CONFIG_LIMIT)
        {
            files::create(&folder.join("Cargo.lock"), &pinned)?;
        }
        let mut libraries = self.run_cargo(&folder, wanted)?;
        if self.try_out(&libraries, wanted).is_err() {
            // A file is damaged in a way that neither cargo nor our notes can see.
            std::fs::remove_dir_all(self.target_folder()).ok();
            libraries = self.run_cargo(&folder, wanted)?;
            self.try_out(&libraries, wanted)?;
        }
        files::remember(&record, &libraries);
        Ok(libraries)
    }

    /// The folder for all that this compiler builds. Two nightlies can have the same release.
    fn home(&self) -> PathBuf {
        let name = format!("{}-{}", self.compiler.release, files::digest(self.compiler));
        cache::CRATES.folder(&self.workspace.scratch()).join(name)
    }

    fn target_folder(&self) -> PathBuf {
        self.home().join("target")
    }

    /// Links a program that only imports the crates, so that no solution is blamed if that fails.
    fn try_out(&self, libraries: &Libraries, wanted: &[Wanted]) -> Result<()> {
        let imports = wanted.iter().map(|krate| format!("extern crate r#{};\n", krate.name));
        let text = String::from_iter(imports) + "fn main() {}\n";
        let compilation = Compilation {
            flags: vec!["-Cstrip=debuginfo".into()],
            libraries: libraries.clone(),
            ..Compilation::new(self.workspace.scratch(), self.compiler, text, 2018)
        };
        let compiled = compilation.run()?;
        ensure!(
            !compiled.has_failed(),
            "rustc cannot use what cargo built:\n{}",
            compiled.errors()
        );
        Ok(())
    }

    fn manifest(&self, wanted: &[Wanted]) -> String {
        let release = self.compiler.release.split('-').next().unwrap_or_default();
        let mut manifest = format!(
            "[package]\nname = \"judge-crates\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\
             rust-version = \"{release}\"\n[lib]\npath = \"lib.rs\"\n[workspace]\n"
        );
        for krate in wanted {
            manifest += &format!("[dependencies.{:?}]\n{}", krate.name, krate.manifest_entry());
        }
        manifest
    }

    fn command(&self, compiler: &Compiler, subcommand: &str, folder: &Path) -> Command {
        let mut command = compiler.cargo(subcommand, &folder.join("Cargo.toml"));
        environment::remove_build_settings(&mut command);
        command
            .env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback")
            .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS)
            .env("CARGO_TARGET_DIR", self.target_folder())
            .env("CARGO_BUILD_BUILD_DIR", self.target_folder());
        command
    }

    /// Has a recent cargo write a new lock file, with versions that our compiler can build.
    fn choose_versions(&self, folder: &Path) -> Result<()> {
        std::fs::remove_file(folder.join("Cargo.lock")).ok();
        let mut command = self.command(&self.compiler.or_recent(), "generate-lockfile", folder);
        let online = log::output(command.arg("--quiet")).context("cannot run cargo")?;
        if !online.status.success() {
            let offline = log::output(command.arg("--offline")).context("cannot run cargo")?;
            ensure!(offline.status.success(), "{}", String::from_utf8_lossy(&online.stderr).trim());
        }
        Ok(())
    }

    fn build_with_fitting_versions(&self, cargo: &Cargo) -> Result<Build> {
        let has_users_error = |build: &Build| {
            let packages = self.workspace.metadata.packages.iter();
            let mut local = packages.filter(|package| package.source.is_none());
            local.any(|package| build.has_error_in(package))
        };
        // Offline comes first, since it never waits for a registry.
        let attempt = || -> Result<Build> {
            let offline = cargo.build(&["--offline".into()])?;
            if offline.succeeded || has_users_error(&offline) {
                Ok(offline)
            } else {
                cargo.build(&[])
            }
        };
        if cargo.root.join("Cargo.lock").exists() {
            let build = attempt()?;
            if build.succeeded || has_users_error(&build) {
                return Ok(build);
            }
        }
        self.choose_versions(cargo.root)?;
        attempt()
    }

    fn run_cargo(&self, folder: &Path, wanted: &[Wanted]) -> Result<Libraries> {
        let command = |subcommand: &str| {
            let mut command = self.command(self.compiler, subcommand, folder);
            command.arg("--release");
            command
        };
        let notes = self.home().join("notes");
        let cargo = Cargo { workspace: self.workspace, root: folder, notes, command: &command };
        let build = self.build_with_fitting_versions(&cargo)?;
        ensure!(build.succeeded, "{}", build.errors(|_| true));

        let mut externs = Vec::new();
        for krate in wanted {
            let files =
                krate.artifact_in(&build).map(Artifact::files_for_rustc).unwrap_or_default();
            externs.extend(files.into_iter().map(|file| (krate.name.clone(), file)));
        }
        let manifest = folder.join("Cargo.toml");
        let built = build.libraries().filter(|library| library.manifest_path != manifest);
        let files = built.flat_map(Artifact::files_for_rustc);
        let edited = wanted.iter().filter(|krate| krate.version.is_none());
        let manifests = Inputs::read_after_build(
            edited.map(|krate| krate.package.manifest_path.clone()),
            build.started,
        );
        Ok(Libraries {
            externs,
            files: files.map(|file| (file.clone(), Stamp::of(&file))).collect(),
            inputs: vec![cargo.inputs(&build), manifests],
        })
    }
}
