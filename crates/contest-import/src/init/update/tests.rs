//! Made-up releases of a crate, of which the first wrote a record.

use super::*;
use tempfile::TempDir;

const CRATE: &str = "crates/helpers";
const MANIFEST: &str = "[package]\nname = \"helpers\"\nlicense = \"MIT\"\n\n[dependencies]\n";
const GRAPH: &str = "fn a() {}\nfn b() {}\nfn c() {}\nfn d() {}\n";

struct Workspace(TempDir);

impl Workspace {
    fn new() -> Self {
        let workspace = Self(tempfile::tempdir().unwrap());
        let first = workspace.release(&[
            ("Cargo.toml", MANIFEST),
            ("src/lib.rs", "//! Helpers.\npub mod graph;\n"),
            ("src/graph.rs", GRAPH),
            ("tests/twins.rs", GRAPH),
        ]);
        let record =
            Origins::of_files(workspace.0.path(), &first).record(workspace.0.path(), CRATE);
        for file in first.iter().chain([&record]) {
            files::write(&file.path, &file.text).unwrap();
        }
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(CRATE).join(name)
    }

    fn release(&self, files: &[(&str, &str)]) -> Vec<File> {
        files
            .iter()
            .map(|&(name, text)| File { path: self.path(name), text: text.into() })
            .collect()
    }

    fn write(&self, name: &str, text: &str) {
        files::write(&self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn update(&self) -> Update {
        let second = self.release(&[
            ("Cargo.toml", &MANIFEST.replace("license", "edition = \"2024\"\nlicense")),
            ("src/lib.rs", "//! More helpers.\npub mod graph;\npub mod search;\npub mod trie;\n"),
            ("src/graph.rs", &GRAPH.replace("fn a()", "fn a(wider: u8)")),
            ("src/search.rs", "use crate::trie::Trie;\n"),
            ("src/trie.rs", "pub struct Trie;\n"),
            ("tests/twins/main.rs", GRAPH),
        ]);
        let mut update = Update::default();
        update.update_crate(self.0.path(), CRATE, second).unwrap();
        update
    }
}

fn names(paths: &[String]) -> Vec<&str> {
    paths.iter().map(|path| &path[CRATE.len() + 1..]).collect()
}

#[test]
fn what_is_unchanged_follows_the_release() {
    let workspace = Workspace::new();
    workspace.write("src/graph.rs", &GRAPH.replace('\n', "\r\n"));
    let update = workspace.update();
    assert_eq!(names(&update.replaced), ["Cargo.toml", "src/lib.rs", "src/graph.rs"]);
    assert_eq!(names(&update.added), ["src/search.rs", "src/trie.rs", "tests/twins/main.rs"]);
    assert_eq!(names(&update.removed), ["tests/twins.rs"]);
    assert!(workspace.read("src/graph.rs").starts_with("fn a(wider: u8) {}\r\n"));
    assert_eq!(format!("{:?}", workspace.update()), format!("{:?}", Update::default()));
}

#[test]
fn edits_own_modules_and_examples_are_kept() {
    let workspace = Workspace::new();
    let mine =
        "rand = \"0.9\"\n\n[package.metadata.cargo-compete.example]\nlca = { problem = \"p\" }\n";
    workspace.write("Cargo.toml", &format!("{MANIFEST}{mine}"));
    workspace.write("src/lib.rs", "//! Helpers.\npub mod graph;\npub mod mine;\n");
    workspace.write("src/graph.rs", &format!("{GRAPH}fn mine() {{}}\n"));
    assert_eq!(names(&workspace.update().merged), ["Cargo.toml", "src/lib.rs", "src/graph.rs"]);
    let manifest = workspace.read("Cargo.toml");
    assert!(manifest.contains("edition") && manifest.ends_with(mine), "{manifest}");
    assert!(workspace.read("src/lib.rs").ends_with("mine;\npub mod search;\npub mod trie;\n"));
    let graph = workspace.read("src/graph.rs");
    assert!(graph.contains("wider") && graph.contains("mine"));
    assert_eq!(format!("{:?}", workspace.update()), format!("{:?}", Update::default()));
}

#[test]
fn a_conflict_is_listed_until_it_is_merged_by_hand() {
    let workspace = Workspace::new();
    let mine = GRAPH.replace("fn a()", "fn a(mine: u8)");
    workspace.write("src/graph.rs", &mine);
    workspace.write("src/lib.rs", "//! My helpers.\npub mod graph;\n");
    for _ in 0..2 {
        assert_eq!(names(&workspace.update().unmerged), ["src/lib.rs", "src/graph.rs"]);
        assert_eq!(workspace.read("src/graph.rs"), mine);
        assert!(workspace.read("src/lib.rs").ends_with("graph;\npub mod search;\npub mod trie;\n"));
    }
    workspace.write("src/graph.rs", &(workspace.read("src/graph.rs.new") + "fn mine() {}\n"));
    std::fs::remove_file(workspace.path("src/graph.rs.new")).unwrap();
    assert!(!names(&workspace.update().unmerged).contains(&"src/graph.rs"));
}

#[test]
fn a_users_module_keeps_its_name_and_the_crate_stays_whole() {
    let workspace = Workspace::new();
    workspace.write("src/trie.rs", "pub struct Mine;\n");
    workspace.write("src/lib.rs", "//! Helpers.\npub mod trie;\npub mod graph;\n");
    workspace.write("tests/twins.rs", &format!("{GRAPH}fn mine() {{}}\n"));
    for _ in 0..2 {
        let update = workspace.update();
        assert_eq!(
            names(&update.unmerged),
            ["src/trie.rs", "tests/twins/main.rs", "src/search.rs"]
        );
        assert_eq!(
            workspace.read("src/lib.rs"),
            "//! More helpers.\npub mod trie;\npub mod graph;\n"
        );
        assert_eq!(workspace.read("src/trie.rs"), "pub struct Mine;\n");
        assert!(
            !workspace.path("src/search.rs").exists() && workspace.path("tests/twins.rs").exists()
        );
    }
}

#[test]
fn a_crate_of_the_users_own_is_left_alone() {
    let workspace = Workspace::new();
    std::fs::remove_file(workspace.path(RECORD)).unwrap();
    assert_eq!(workspace.update().foreign, [CRATE]);
    assert!(!workspace.path("src/trie.rs").exists());
}
