use super::*;
use crate::{Import, import};
use contest_workspace::manifest::Manifest;
use std::fs;
use std::process::Command;

const START: &str = "[package]\nname = \"solutions\" # Mine.\n\n[dependencies]\n";

struct Archive(tempfile::TempDir);

impl Archive {
    /// A git repository with the problems `a` and `b`.
    fn new() -> Self {
        let archive = Self(tempfile::tempdir().unwrap());
        fs::write(archive.path("Cargo.toml"), START).unwrap();
        archive.git("init --initial-branch=home");
        archive.commit_problems(&["a", "b"]);
        archive
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path("Cargo.toml")).unwrap()
    }

    fn git(&self, line: &str) -> bool {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
        ]);
        git.args(line.split(' ')).current_dir(self.0.path()).output().unwrap().status.success()
    }

    fn commit_problems(&self, names: &[&str]) {
        for name in names {
            let url = format!("https://example.com/{name}").parse().unwrap();
            import(&self.path("Cargo.toml"), &Import::at(url)).unwrap();
        }
        assert!(self.git("add .") && self.git("commit -m more"));
    }

    /// Adds problems on two branches and merges those. Returns whether that was clean.
    fn merge(&self) -> bool {
        self.git("checkout -b laptop");
        self.commit_problems(&["c", "d"]);
        self.git("checkout home");
        self.commit_problems(&["e", "f", "g"]);
        self.git("merge laptop")
    }

    /// Each problem's name, alias, file and the end of its URL.
    fn problems(&self) -> Vec<String> {
        let manifest = Manifest::read(&self.path("Cargo.toml")).unwrap();
        assert_eq!(manifest.entries().count(), manifest.programs().len());
        let mut lines = Vec::new();
        for program in manifest.programs() {
            let entry = manifest.entries().find(|entry| entry.name == program.name).unwrap();
            let (path, end) = (
                manifest.relative(&program.source),
                entry.url.unwrap().rsplit('/').next().unwrap(),
            );
            lines.push(format!("{} {} {path} {end}", entry.name, entry.alias));
        }
        lines.sort();
        lines
    }

    fn repair(&self) -> Result<Vec<String>> {
        repair(&self.path("Cargo.toml"))
    }
}

fn all_seven() -> Vec<String> {
    "abcdefg".chars().map(|name| format!("{name} {name} plain/{name}.rs {name}")).collect()
}

#[test]
fn problems_from_two_computers_merge_cleanly_by_union() {
    let archive = Archive::new();
    fs::write(archive.path(".gitattributes"), "/Cargo.toml merge=union").unwrap();
    archive.commit_problems(&[]);
    assert!(archive.merge());
    assert_eq!(archive.problems(), all_seven());
    assert_eq!(archive.repair().unwrap(), [""; 0]);
}

#[test]
fn a_conflict_is_settled_with_both_sides() {
    for style in ["merge", "diff3"] {
        let archive = Archive::new();
        archive.git(&format!("config merge.conflictStyle {style}"));
        assert!(!archive.merge());
        let error = format!("{:#}", Manifest::read(&archive.path("Cargo.toml")).err().unwrap());
        assert!(error.contains("contest repair"), "{error}");
        assert_eq!(archive.repair().unwrap(), ["settled the conflict, keeping both sides"]);
        assert_eq!(archive.problems(), all_seven());
        assert!(archive.text().contains("name = \"solutions\" # Mine.\n"));
    }
}

#[test]
fn a_conflict_about_anything_else_is_left_alone() {
    let archive = Archive::new();
    let conflicts = [
        (
            "[dependencies]\n",
            "[dependencies]\n<<<<<<< a\nkit = \"1\"\n=======\nkit = \"2\"\n>>>>>>> b\n",
        ),
        ("[package]\n", "[package]\n<<<<<<< a\nedition = \"2021\"\n=======\n>>>>>>> b\n"),
    ];
    let before = archive.text();
    for (line, conflict) in conflicts {
        let text = before.replace(line, conflict);
        fs::write(archive.path("Cargo.toml"), &text).unwrap();
        assert!(archive.repair().unwrap_err().to_string().contains("by hand"));
        assert_eq!(archive.text(), text);
    }
}

#[test]
fn programs_that_were_run_together_are_separated() {
    let archive = Archive::new();
    let text = archive.text().replace("\n[[bin]] # b\n", "").replace('\n', "\r\n");
    fs::write(archive.path("Cargo.toml"), text).unwrap();
    archive.repair().unwrap();
    assert_eq!(archive.problems(), all_seven()[..2]);
    assert!(!archive.text().replace("\r\n", "").contains('\n'));
}

#[test]
fn files_that_were_moved_renamed_deleted_or_brought_along_are_followed() {
    let archive = Archive::new();
    archive.commit_problems(&["c", "d"]);
    fs::create_dir(archive.path("old")).unwrap();
    fs::rename(archive.path("plain/a.rs"), archive.path("old/a.rs")).unwrap();
    fs::rename(archive.path("plain/b.rs"), archive.path("plain/bridges.rs")).unwrap();
    fs::rename(archive.path("plain/c.rs"), archive.path("submit.rs")).unwrap();
    fs::copy(archive.path("plain/d.rs"), archive.path("plain/d_v2.rs")).unwrap();
    fs::write(archive.path("old/z.rs"), "\u{feff}// https://example.com/z\r\nfn main() {}")
        .unwrap();
    let changes = [
        "a is now in old/a.rs",
        "b is now bridges, in plain/bridges.rs",
        "removed c, since plain/c.rs is gone",
        "added z, in old/z.rs",
    ];
    assert_eq!(archive.repair().unwrap(), changes);
    let problems =
        ["a a old/a.rs a", "bridges b plain/bridges.rs b", "d d plain/d.rs d", "z z old/z.rs z"];
    assert_eq!(archive.problems(), problems);
    assert!(archive.path("testcases/c.yml").exists());
    assert_eq!(archive.repair().unwrap(), [""; 0]);
}

#[test]
fn a_workspace_that_is_no_package_gets_no_problems() {
    let archive = Archive::new();
    fs::write(archive.path("Cargo.toml"), "[workspace]\n").unwrap();
    fs::create_dir(archive.path("round")).unwrap();
    fs::write(archive.path("round/Cargo.toml"), START).unwrap();
    assert_eq!(archive.repair().unwrap(), [""; 0]);
    let all = ["Cargo.toml", "round/Cargo.toml"].map(|file| archive.path(file));
    assert_eq!(manifests(&all[0]), all);
}
