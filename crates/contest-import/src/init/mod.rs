//! Makes a workspace, or the parts of one that a folder lacks. It overwrites nothing.

mod lines;
mod merge;
mod origin;
pub(crate) mod starter;
mod update;

pub use update::{Update, update};

use anyhow::{Context, Result};
use contest_base::files;
use contest_workspace::catalog::packages_below;
use contest_workspace::compete::Compete;
use contest_workspace::judge::Judges;
use contest_workspace::manifest::{Manifest, odd_form};
use contest_workspace::{nearest, offered};
use starter::{DRIVER, File, HELPERS};
use std::path::Path;
use toml_edit::{Array, value};

/// The crates that a new manifest has, at AtCoder's versions.
const CRATES: [&str; 5] = ["ac-library-rs", "itertools", "proconio", "rustc-hash", "superslice"];
const ATTRIBUTES: &str = ".gitattributes";
const TASKS: &str = ".vscode/tasks.json";

#[derive(Default)]
pub struct Outcome {
    /// Files and folders, relative to the workspace.
    pub made: Vec<String>,
    pub kept: Vec<String>,
    pub to_do: Option<ToDo>,
}

/// What the user's own configuration needs before solutions can use our crates.
pub struct ToDo {
    pub place: &'static str,
    pub lines: Vec<String>,
}

/// `repository` is where the tool and its helpers are published, or empty.
pub fn init(folder: &Path, repository: &str) -> Result<Outcome> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make {}", files::with_slashes(folder)))?;
    let root = &dunce::canonicalize(folder)?;
    let _lock = files::lock_folder(root)?;
    let has_manifest = root.join("Cargo.toml").symlink_metadata().is_ok();
    // A `[workspace]` above the packages of a cargo-compete repository would break them all.
    let has_contests = Compete::makes_packages_in(root)?;
    let mut outcome = Outcome::default();
    let mut new_manifest = None;
    if has_manifest || has_contests {
        outcome.to_do = to_do(root, has_contests)?;
        outcome.kept.extend(has_manifest.then(|| "Cargo.toml".into()));
    } else {
        new_manifest = Some(manifest(root)?);
    }

    for name in [HELPERS, DRIVER] {
        outcome.write(&format!("crates/{name}"), starter::missing_crate(root, name, repository))?;
    }
    // One of ours would hide the `compete.toml` that says where an existing package's suites are.
    if !has_manifest || nearest(root, "compete.toml").is_none_or(|path| path.parent() == Some(root))
    {
        outcome.write("compete.toml", starter::files(root, "compete.toml"))?;
    }
    for part in [".gitignore", ATTRIBUTES] {
        outcome.write(part, starter::files(root, part))?;
    }
    outcome.write(TASKS, tasks(root))?;
    if let Some(file) = new_manifest {
        // Cargo refuses a package that has no program, so there is a first problem.
        for part in ["atcoder/practice_1.rs", "testcases/practice_1.yml"] {
            outcome.write(part, starter::files(root, part))?;
        }
        outcome.write("Cargo.toml", vec![file])?;
    }
    Ok(outcome)
}

impl Outcome {
    fn write(&mut self, part: &str, files: Vec<File>) -> Result<()> {
        let mut is_made = false;
        for file in files {
            is_made |= files::create(&file.path, &file.text)?;
        }
        let list = if is_made { &mut self.made } else { &mut self.kept };
        list.push(part.to_owned());
        Ok(())
    }
}

fn manifest(root: &Path) -> Result<File> {
    let File { path, text } =
        starter::files(root, "Cargo.toml").pop().context("no manifest was packed")?;
    let mut manifest = Manifest::parse(&path, text)?;
    let judges = Judges::load(root)?;
    for name in CRATES {
        if let Some(requirement) = offered::requirement(judges.named("atcoder")?, name) {
            manifest.add_dependency(name, requirement)?;
        }
    }
    for name in [HELPERS, DRIVER] {
        manifest.add_dependency(name, starter::dependency(root, root, name))?;
    }
    // Packages that were here before would otherwise find themselves in a workspace, and fail.
    for package in packages_below(root) {
        let folder = package.parent().and_then(|folder| folder.strip_prefix(root).ok());
        let Some(folder) = folder.and_then(Path::to_str) else { continue };
        let list = if Path::new(folder).parent() == Some(Path::new("crates")) {
            "members"
        } else {
            "exclude"
        };
        add_to_list(&mut manifest, list, &folder.replace('\\', "/"))?;
    }
    Ok(File { path, text: manifest.document.to_string() })
}

/// Adds a folder to the workspace's `members` or `exclude`, unless it is there.
fn add_to_list(manifest: &mut Manifest, key: &str, folder: &str) -> Result<()> {
    let fault = odd_form(&manifest.path, key);
    let list = manifest.table(&["workspace"])?.entry(key).or_insert(value(Array::new()));
    let list = list.as_array_mut().context(fault)?;
    if list.iter().all(|listed| listed.as_str() != Some(folder)) {
        list.push(folder);
    }
    Ok(())
}

/// The repository's tasks call the tool through cargo, and a new workspace's call the installed one.
fn tasks(root: &Path) -> Vec<File> {
    let (through_cargo, installed) =
        (r#""cargo", "args": ["contest", "#, r#""contest", "args": ["#);
    let files = starter::files(root, TASKS).into_iter();
    files.map(|file| File { text: file.text.replace(through_cargo, installed), ..file }).collect()
}

fn to_do(root: &Path, has_contests: bool) -> Result<Option<ToDo>> {
    let line =
        |package: &Path, name| format!("{name} = {}", starter::dependency(package, root, name));
    if has_contests {
        // `new` gives a contest's package the driver when it needs it.
        let package = Compete::load(root, None)?.package_folder(Some("any"), "any")?;
        let lines = vec![line(&package, HELPERS)];
        return Ok(Some(ToDo { place: "the template's dependencies in compete.toml", lines }));
    }
    let manifest = Manifest::read(&root.join("Cargo.toml"))?;
    let lacking = [HELPERS, DRIVER].into_iter().filter(|name| !manifest.depends_on(name));
    let lines: Vec<_> = lacking.map(|name| line(root, name)).collect();
    Ok((!lines.is_empty()).then_some(ToDo { place: "[dependencies] in Cargo.toml", lines }))
}
