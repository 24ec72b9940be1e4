//! This repository's own problems: their suites, their stress files and their bundles.

use crate::support::run;
use std::path::Path;
use std::process::Command;

#[test]
fn every_problem_with_a_stress_file_holds_up() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let contest = |arguments: &[&str]| {
        run(Command::new(env!("CARGO_BIN_EXE_contest")).args(arguments).current_dir(&root), "")
    };
    let files: Vec<_> =
        root.join("stress").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        contest(&["test", name]).expect(0, &[" passed, "]);
        contest(&["stress", name, "--rounds", "500", "--debug"]).expect(0, &["500 rounds passed"]);
        let bundle = contest(&["bundle", name]).expect(0, &[" passed, "]);
        assert!(!bundle.stderr.contains("unpruned"), "{}", bundle.stderr);
    }
}
