//! Temporary packages, and assertions on what a command printed.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};
use tempfile::TempDir;

pub struct Package {
    pub root: PathBuf,
    _folder: TempDir,
}

impl Package {
    /// Writes the files in `archive`, each of which follows a line `== PATH`.
    ///
    /// The root, with `main.rs` as the bin `main`, and each folder with a `lib.rs` are packages of
    /// edition 2021. A `Cargo.toml` in the archive goes on from their `[package]` line. Unless it
    /// lists dependencies, the root depends on every library.
    pub fn new(archive: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("contest 試験 ").tempdir().unwrap();
        let package = Self {
            root: dunce::canonicalize(folder.path()).unwrap().join("package"),
            _folder: folder,
        };
        let archive = format!("\n{archive}");
        let files: Vec<_> = archive
            .split("\n== ")
            .skip(1)
            .map(|file| file.split_once('\n').unwrap_or((file, "")))
            .collect();
        files.iter().for_each(|(path, text)| {
            package.write(path, &format!("{}\n", text.trim_end_matches('\n')))
        });
        let libraries: Vec<_> =
            files.iter().filter_map(|(path, _)| path.strip_suffix("/lib.rs")).collect();
        let manifest = |folder: &str, name: &str| {
            let given = fs::read_to_string(package.root.join(folder).join("Cargo.toml"))
                .unwrap_or_default();
            let edition = if given.contains("edition") { "" } else { "edition = \"2021\"\n" };
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\n{edition}{given}")
        };
        for library in &libraries {
            let text = manifest(library, library);
            let section = if text.contains("[lib]") { "" } else { "[lib]\npath = \"lib.rs\"\n" };
            package.write(&format!("{library}/Cargo.toml"), &(text + section));
        }
        let mut text = manifest("", "solutions");
        if !text.contains("[dependencies]") {
            text += "[dependencies]\n";
            libraries
                .iter()
                .for_each(|name| text += &format!("{name} = {{ path = \"{name}\" }}\n"));
        }
        if package.root.join("main.rs").exists() {
            text += "[[bin]]\nname = \"main\"\npath = \"main.rs\"\n";
        }
        package.write("Cargo.toml", &(text + "[workspace]\n"));
        package
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Lets a script be started by its path, as only Unix can.
    pub fn make_executable(&self, path: &str) {
        run(&mut self.program("chmod", &["+x", path]), "").expect(0, &[]);
    }

    /// Puts a shell script into `bin`, and returns a `PATH` that starts there.
    pub fn install_script(&self, name: &str, script: &str) -> OsString {
        self.write(&format!("bin/{name}"), &format!("#!/bin/sh\n{script}\n"));
        self.make_executable(&format!("bin/{name}"));
        self.search_path()
    }

    /// The same for a program in Rust, which every system can run.
    pub fn install_program(&self, name: &str, source: &str) -> OsString {
        self.write(&format!("bin/{name}.rs"), source);
        let arguments = ["--edition=2021", "--out-dir=bin", &format!("bin/{name}.rs")];
        run(&mut self.program("rustc", &arguments), "").expect(0, &[]);
        self.search_path()
    }

    pub fn search_path(&self) -> OsString {
        let usual = env::var_os("PATH").unwrap();
        env::join_paths([self.root.join("bin")].into_iter().chain(env::split_paths(&usual)))
            .unwrap()
    }

    pub fn program(&self, program: impl AsRef<Path>, arguments: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .args(arguments)
            .current_dir(&self.root)
            .env("CONTEST_CRATE_CACHE", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("CONTEST_MANIFEST_PATH")
            .env_remove("CONTEST_EDITOR");
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_contest"), arguments)
    }

    /// Runs `contest` with arguments that are separated by spaces.
    pub fn contest(&self, line: &str) -> Ran {
        self.contest_with(line, "")
    }

    pub fn contest_with(&self, line: &str, stdin: &str) -> Ran {
        run(&mut self.command(&Vec::from_iter(line.split(' '))), stdin)
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command, stdin: &str) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(stdin.as_bytes()).ok();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code(), stdout, stderr }
}

impl Ran {
    /// Asserts the exit status, and that each of `phrases` was printed on either stream.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{printed}");
        for phrase in phrases {
            assert!(printed.contains(phrase), "no {phrase:?} in:\n{printed}");
        }
        self
    }
}

/// Waits for something that another process does. The bound only keeps a failure from hanging.
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    let happened = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        has_happened()
    });
    assert!(happened, "it did not happen");
}

/// Kills its process when it goes out of scope.
pub struct Background(pub std::process::Child);

impl Drop for Background {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
