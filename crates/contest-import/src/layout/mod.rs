//! Where a new problem's files go, and what it is called.
//!
//! A package holds `JUDGE/NAME.rs`. From the top of a cargo-compete repository, a problem goes into
//! its contest's package, with the names that cargo-compete would give it. A library, such as the
//! helpers, holds `examples/NAME.rs`.

mod contest;
pub mod entries;
mod package;

use super::naming;
use anyhow::Result;
use contest::Contest;
use contest_workspace::Url;
use contest_workspace::compete::Compete;
use contest_workspace::judge::Judge;
use contest_workspace::manifest::Manifest;
use entries::{Names, Taken};
use package::Package;
use std::path::{Path, PathBuf};

pub struct Wanted<'a> {
    /// The URL and the name that [`naming::identify`] gave.
    pub url: &'a Url,
    pub suggested: &'a str,
    /// The name that the user asked for.
    pub name: Option<&'a str>,
    /// As the judge shows it, which may start with the problem's letter.
    pub title: Option<&'a str>,
    pub judge: &'a Judge,
    pub needs_driver: bool,
}

/// The place of a problem. Its package is locked while this lives.
pub struct Slot {
    pub name: String,
    pub source: PathBuf,
    pub suite: PathBuf,
    /// What `compete.toml` starts a solution from.
    pub template: Option<String>,
    package: Package,
}

impl Slot {
    /// Writes nothing. `home` is what [`locate_home`](contest_workspace::locate_home) gave.
    pub fn reserve(home: &Path, wanted: &Wanted) -> Result<Self> {
        let contest = Contest::of(wanted);
        let mut package = Package::choose(home, wanted, &contest)?;
        let folder = package.manifest.folder().to_owned();
        let compete = Compete::load(&folder, package.manifest.compete_config())?;
        if wanted.needs_driver {
            package.need_driver()?;
        }
        let names = match known(&package.manifest, wanted) {
            Some(names) => names,
            None => {
                let is_contests = package.top.is_some()
                    || compete.makes_packages()
                        && package.manifest.package_name() == Some(&contest.package);
                let names = free(&package, wanted, is_contests.then_some(&contest));
                package.add(&names, wanted.url)?;
                names
            }
        };
        let suite = compete.suite_path(&names.name, &names.alias, Some(wanted.url))?;
        // A template from further up is for the solutions, whose crates a library may lack.
        let has_template = !package.takes_examples() || folder.join("compete.toml").is_file();
        Ok(Self {
            name: names.name,
            source: folder.join(names.source),
            suite: package.workspace_root().join(suite),
            template: if has_template { compete.source_template()? } else { None },
            package,
        })
    }

    /// The package's folder.
    pub fn folder(&self) -> &Path {
        self.package.manifest.folder()
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.package.manifest.depends_on(name)
    }

    /// Enters the problem in the manifest. Its files are to be written first.
    pub fn register(self) -> Result<()> {
        self.package.save()
    }
}

/// The problem, if the package has it. Another name for the same URL asks for another solution.
fn known(manifest: &Manifest, wanted: &Wanted) -> Option<Names> {
    let is_it = |own: &str| {
        wanted.name.is_none_or(|name| {
            let prefixed = naming::key(&format!("{}_{name}", wanted.judge.name));
            naming::key(own) == naming::key(name) || naming::key(own).starts_with(&prefixed)
        })
    };
    let entry = entries::with_url(manifest, wanted.url)
        .find(|entry| is_it(entry.name) || is_it(entry.alias))?;
    let program = manifest.programs().into_iter().find(|program| program.name == entry.name);
    let source = program.map(|program| program.source.to_string_lossy().into_owned());
    Some(Names {
        name: entry.name.to_owned(),
        alias: entry.alias.to_owned(),
        source: source.unwrap_or_else(|| format!("src/bin/{}.rs", entry.name)),
    })
}

/// Names that nothing in the package has. `contest` is given if it is that contest's package.
fn free(package: &Package, wanted: &Wanted, contest: Option<&Contest>) -> Names {
    let taken = Taken::of(&package.manifest);
    let by_letter = if wanted.name.is_none() { contest.and_then(Contest::names) } else { None };
    by_letter.filter(|names| !taken.rules_out(names)).unwrap_or_else(|| {
        let judge = &wanted.judge.name;
        let folder = if package.takes_examples() {
            "examples"
        } else if contest.is_some() {
            "src/bin"
        } else {
            judge
        };
        let names = |name: &str| Names {
            name: name.to_owned(),
            alias: name.to_owned(),
            source: format!("{folder}/{name}.rs"),
        };
        let name = wanted.name.unwrap_or(wanted.suggested);
        names(&naming::first_free(name, judge, |name| taken.rules_out(&names(name))))
    })
}
