//! What contests ask of code that the contestant did not write. `docs/rules.md` has the sources.

use contest_base::{Remark, files};
use contest_bundle::{Bundle, InlinedCrate};
use contest_workspace::Workspace;
use contest_workspace::judge::Judge;
use serde::{Deserialize, Serialize};

/// Model-written code without a URL, for a judge whose rules need one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Breach {
    /// One line.
    pub summary: String,
    /// All that the user has to do, in several lines.
    pub remedy: String,
}

impl Breach {
    pub(super) fn in_bundle(bundle: &Bundle, judge: &Judge) -> Option<Self> {
        if !judge.needs_url() {
            return None;
        }
        Self::new(&bundle.crates, &judge.name)
    }

    /// The breach that a solution would have if it used the workspace's libraries, for saying so
    /// before a contest starts.
    pub fn ahead(workspace: &Workspace) -> Option<Self> {
        let strict = workspace.judges.all().filter(|judge| judge.needs_url());
        let judges = Vec::from_iter(strict.map(|judge| &*judge.name)).join(" or ");
        if judges.is_empty() {
            return None;
        }
        let mut crates = Vec::new();
        for package in &workspace.metadata.packages {
            if let (false, Some(library)) = (package.is_from_registry(), package.library()) {
                let root =
                    files::read_text(&library.src_path, files::CONFIG_LIMIT).unwrap_or_default();
                crates.push(InlinedCrate::of_package(package, &root));
            }
        }
        Self::new(&crates, &judges)
    }

    fn new(crates: &[InlinedCrate], judge: &str) -> Option<Self> {
        let (mut names, mut remedy) = (Vec::new(), String::new());
        let lacking = crates.iter().filter(|krate| krate.is_model_written && krate.url.is_none());
        let (stand_ins, libraries): (Vec<_>, Vec<_>) = lacking.partition(|krate| krate.is_stand_in);
        for library in libraries {
            let folder = files::shown(&library.folder);
            let manifest = files::shown(&library.folder.join("Cargo.toml"));
            names.push(library.name.clone());
            remedy += &format!(
                "Before the contest starts, publish {folder}, say in a public git repository.\n\
                 Then add `repository = \"ITS URL\"` under [package] in {manifest}.\n"
            );
        }
        if !stand_ins.is_empty() {
            let replaced = Vec::from_iter(stand_ins.iter().map(|krate| &*krate.name)).join(" and ");
            names.push(format!("our stand-in for {replaced}"));
            remedy += "Do without `rand`, which brings the stand-in. Or, before the contest starts, publish this\n\
                tool's source, set `repository` in its crates/contest-bundle/Cargo.toml, and install it again.\n";
        }
        if names.is_empty() {
            return None;
        }
        remedy += "Outside a contest, --practice lifts this rule.";
        let summary = format!(
            "a contest on {judge} allows model-written code only with a URL that was public beforehand, \
             and there is none for {} (see docs/rules.md)",
            names.join(", ")
        );
        Some(Self { summary, remedy })
    }
}

pub(super) fn on_minifying(bundle: &Bundle, judge: &Judge) -> Option<Remark> {
    if !bundle.shape.is_minified || !judge.bans_obfuscation() {
        return None;
    }
    let judge = &judge.name;
    Some(Remark::Note(format!(
        "the libraries are minified, and {judge} bans obfuscation; see docs/rules.md"
    )))
}
