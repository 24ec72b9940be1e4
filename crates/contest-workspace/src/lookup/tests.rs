use super::*;
use std::fmt::Write;
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

struct Repository {
    folder: TempDir,
    /// How many files have been written. Each is a second newer than the last.
    clock: u64,
}

impl Repository {
    fn new() -> Self {
        let mut repository = Self { folder: tempfile::tempdir().unwrap(), clock: 0 };
        repository.write("compete.toml", "");
        repository
    }

    fn write(&mut self, path: &str, text: &str) {
        let path = self.folder.path().join(path);
        files::write(&path, text).unwrap();
        self.clock += 1;
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(self.clock)).unwrap();
    }

    /// Each problem is `NAME ALIAS URL`. Its source is `src/bin/NAME.rs`.
    fn package(&mut self, folder: &str, name: &str, problems: &[&str]) {
        let mut text =
            format!("[package]\nname = '{name}'\n[package.metadata.cargo-compete.bin]\n");
        for problem in problems {
            let [name, alias, url] = Vec::from_iter(problem.split(' '))[..] else {
                panic!("{problem}")
            };
            writeln!(text, "{name} = {{ alias = '{alias}', problem = 'https://{url}' }}").unwrap();
            self.write(&format!("{folder}/src/bin/{name}.rs"), "");
        }
        self.write(&format!("{folder}/Cargo.toml"), &text);
    }

    fn catalog(&self, folder: &str) -> Catalog {
        Catalog::read(Some(&self.folder.path().join(folder))).unwrap()
    }
}

/// The names of what `name` means, or the error.
fn meaning(catalog: &Catalog, name: &str) -> String {
    match catalog.named(name) {
        Ok(found) => Vec::from_iter(found.iter().map(|solution| &*solution.name)).join(" "),
        Err(error) => format!("error: {error}"),
    }
}

#[test]
fn a_letter_is_in_the_contest_that_was_added_to_last() {
    let mut repository = Repository::new();
    let problems = [
        "abc499_a abc499_a atcoder.jp/contests/abc499/tasks/abc499_a",
        "abc499_g abc499_g atcoder.jp/contests/abc499/tasks/abc499_g",
        "cf118_a cf118_a codeforces.com/contest/118/problem/A",
        "abc042_a abc042_a atcoder.jp/contests/abc042/tasks/abc042_a",
        "arc058_a arc058_a atcoder.jp/contests/abc042/tasks/arc058_a",
        "arc058_b arc058_b atcoder.jp/contests/abc042/tasks/arc058_b",
        "majority_i majority_i leetcode.com/problems/majority-i",
    ];
    repository.package(".", "solutions", &problems);
    repository.write("src/bin/arc058_b.rs", "// https://atcoder.jp/\r\n// D - Grid\r\n");
    let catalog = repository.catalog(".");
    for (name, expected) in [
        ("a", "abc042_a"),
        ("D", "arc058_b"),
        ("ABC499", "abc499_a abc499_g"),
        ("abc499-g", "abc499_g"),
        ("cf118", "cf118_a"),
        ("118", "cf118_a"),
        ("abc49", ""),
        ("majority", ""),
    ] {
        assert_eq!(meaning(&catalog, name), expected, "{name}");
    }
    for letter in ["b", "g", "i"] {
        assert!(meaning(&catalog, letter).contains("the newest contest, abc042, has only"));
    }
}

#[test]
fn a_repository_is_searched_and_new_packages_are_noticed() {
    let mut repository = Repository::new();
    let a_of = |id: &str| format!("{id}-a a atcoder.jp/contests/{id}/tasks/{id}_a");
    let shared = "abc042-c c atcoder.jp/contests/abc042/tasks/arc058_a";
    repository.package("src/abc/abc499", "abc499", &[&a_of("abc499")]);
    repository.package("abc042", "abc042", &[&a_of("abc042"), shared]);
    repository.package("target/package/abc1", "abc1", &[&a_of("abc1")]);
    let mut catalog = repository.catalog(".");
    for (name, expected) in [
        ("a", "abc042-a"),
        ("c", "abc042-c"),
        ("abc499_a", "abc499-a"),
        ("abc042/c", "abc042-c"),
        ("abc042", "abc042-a abc042-c"),
        ("abc1", ""),
    ] {
        assert_eq!(meaning(&catalog, name), expected, "{name}");
    }
    assert_eq!(meaning(&repository.catalog("src/abc/abc499"), "a"), "abc499-a");

    repository.package(
        "118",
        "contest118",
        &["contest118-a a codeforces.com/contest/118/problem/A"],
    );
    catalog.refresh();
    assert_eq!(meaning(&catalog, "a"), "contest118-a");
    repository.write("118/Cargo.toml", "[package");
    catalog.refresh();
    assert!(meaning(&catalog, "a").contains("TOML parse error"));
    assert_eq!(meaning(&catalog, "abc499"), "abc499-a");
}

#[test]
fn tools_and_the_examples_of_libraries_are_not_saved_last() {
    let mut repository = Repository::new();
    repository.package("round", "round", &["one one example.com/1", "two two example.com/2"]);
    repository.write("round/src/bin/one.rs", "");
    repository.write("round/src/bin/generator/main.rs", "");
    repository.write("library/Cargo.toml", "[package]\nname = 'library'");
    for path in ["src/lib.rs", "testcases/verify.yml", "examples/verify.rs"] {
        repository.write(&format!("library/{path}"), "");
    }
    let saved_last =
        |repository: &Repository, folder| repository.catalog(folder).saved_last().unwrap().name;
    assert_eq!(saved_last(&repository, "."), "one");
    assert_eq!(saved_last(&repository, "library"), "verify");
    assert_eq!(meaning(&repository.catalog("."), "verify"), "verify");
    repository.write("round/testcases/generator.yml", "");
    assert_eq!(saved_last(&repository, "."), "generator");

    let source = repository.folder.path().join("round/src/../src/bin/two.rs");
    assert_eq!(by_source(&source).unwrap().unwrap().name, "two");
}

#[test]
#[cfg(unix)]
fn a_solution_that_is_a_link_is_named_by_its_path() {
    let mut repository = Repository::new();
    repository.package("round", "round", &["easy a example.com/1", "hard b example.com/2"]);
    repository.write("drafts/both.rs", "");
    let root = repository.folder.path();
    for name in ["easy", "hard"] {
        let link = root.join(format!("round/src/bin/{name}.rs"));
        std::fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(root.join("drafts/both.rs"), &link).unwrap();
        assert_eq!(by_source(&link).unwrap().unwrap().name, name);
    }
}
