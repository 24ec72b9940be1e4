//! `watch`: which saves get a verdict, and which may change the clipboard.

use crate::support::{Background, Package, eventually};
use std::ffi::OsString;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Stdio;

/// Installs `xclip` and `browser`, which write what they are given to the files `clipboard` and `page`.
pub fn install_desktop(package: &Package) -> OsString {
    let saving = |file: &str, text: &str| {
        format!(
            r#"fn main() {{
                std::fs::write("{file}.part", {text}).unwrap();
                std::fs::rename("{file}.part", "{file}").unwrap();
            }}"#
        )
    };
    package
        .install_program("browser", &saving("page", r#"std::env::args().nth(1).unwrap() + "\n""#));
    package.install_program(
        "xclip",
        &saving("clipboard", "std::io::read_to_string(std::io::stdin()).unwrap()"),
    )
}

/// A running `watch --copy`, whose clipboard is a file.
pub struct Watch<'a> {
    package: &'a Package,
    process: Background,
    /// How much of the log has been waited for.
    seen: usize,
}

impl<'a> Watch<'a> {
    pub fn start(package: &'a Package, flags: &[&str]) -> Self {
        let log = std::fs::File::create(package.root.join("log")).unwrap();
        let mut command = package.command(&["watch", "--copy", "--port", "0"]);
        for name in ["WAYLAND_DISPLAY", "SSH_TTY", "SSH_CONNECTION"] {
            command.env_remove(name);
        }
        command.env("PATH", install_desktop(package)).env("DISPLAY", ":0");
        command.env("BROWSER", "browser").args(flags).stdin(Stdio::piped());
        let process = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let mut watch = Self { package, process: Background(process), seen: 0 };
        watch.await_log("that you save");
        watch
    }

    /// Waits for the phrase to be printed after the last one, and returns all up to it.
    #[track_caller]
    pub fn await_log(&mut self, phrase: &str) -> String {
        let unseen = |seen: usize| self.package.read("log")[seen..].to_owned();
        eventually(|| unseen(self.seen).contains(phrase));
        let mut text = unseen(self.seen);
        text.truncate(text.find(phrase).unwrap() + phrase.len());
        self.seen += text.len();
        text
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn send_problem(&self, name: &str) {
        let log = self.package.read("log");
        let address = log.split("127.0.0.1:").nth(1).unwrap();
        let port: u16 =
            address.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
        let body = format!(
            r#"{{"url": "https://example.com/{name}", "timeLimit": 600000, "tests": [{{"input": "", "output": "3"}}]}}"#
        );
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        let head = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("watch has printed:\n{}", self.package.read("log"));
        }
    }
}

/// Only a cancellation can end its run, and the file `lock` is unlocked when it has ended.
pub const ENDLESS: &str = r#"fn main() {
    let file = std::fs::File::create("lock").unwrap();
    file.lock().unwrap();
    std::fs::write("running", "").unwrap();
    loop { std::thread::park() }
}"#;

#[test]
fn watch_receives_tests_cancels_and_copies_only_after_a_save() {
    let package = Package::new("== main.rs\nfn main() {}\n== kit/lib.rs\npub const N: u8 = 1;");
    let mut watch = Watch::start(&package, &[]);
    watch.send_problem("sum");
    watch.await_log("plain/sum.rs");

    package.write("plain/sum.rs", ENDLESS);
    eventually(|| package.root.join("running").exists());
    package.write("plain/sum.rs", "fn main() { println!(\"{}\", kit::N + 1) }");
    assert!(watch.await_log("not copied").contains("got      2"));
    let lock = std::fs::File::open(package.root.join("lock")).unwrap();
    eventually(|| lock.try_lock().is_ok());
    assert!(!package.root.join("clipboard").exists());

    package.write("kit/lib.rs", "pub const N: u8 = 2;");
    watch.await_log("copied with xclip");
    assert!(package.read("clipboard").contains("const N: u8 = 2"));

    // A new problem starts no test. A new case starts one, and is no save either.
    package.write("clipboard", "the user's own");
    watch.send_problem("other");
    watch.await_log("plain/other.rs");
    package.contest_with("case sum", "1\n---\n3\n").expect(0, &[]);
    assert_eq!(watch.await_log("as copied before").matches("--- plain/sum.rs").count(), 1);
    assert_eq!(package.read("clipboard"), "the user's own");
}

#[test]
fn every_save_gets_a_verdict() {
    let suite = "type: Batch\ntimelimit: 600s\ncases: [{in: '', out: '1'}]";
    let package = Package::new(&format!(
        "== src/bin/a.rs\n== src/bin/b.rs\n== testcases/a.yml\n{suite}\n== testcases/b.yml\n{suite}"
    ));
    let printing = |number: u8| format!("fn main() {{ println!(\"{number}\") }}");
    let mut watch = Watch::start(&package, &[]);

    package.write("src/bin/a.rs", &printing(1));
    package.write("src/bin/b.rs", &format!("// b\n{}", printing(1)));
    eventually(|| ["AC a", "AC b"].iter().all(|verdict| package.read("log").contains(verdict)));
    eventually(|| {
        package.root.join("clipboard").exists() && package.read("clipboard").contains("// b")
    });

    // A draft with the same size and time.
    let source = package.root.join("src/bin/b.rs");
    package.write("draft", &format!("// b\n{}", printing(2)));
    let draft = std::fs::File::options().write(true).open(package.root.join("draft")).unwrap();
    draft.set_modified(source.metadata().unwrap().modified().unwrap()).unwrap();
    std::fs::rename(package.root.join("draft"), &source).unwrap();
    watch.await_log("got      2");
    watch.await_log("not copied; the clipboard still holds b");

    // A new module, whose syntax error is then mended.
    package.write("part.rs", "pub fn one() -> u8 { 1");
    package.write(
        "src/bin/b.rs",
        "#[path = \"../../part.rs\"] mod part;\nfn main() { println!(\"{}\", part::one()) }",
    );
    assert!(watch.await_log("not copied").contains("part.rs"));
    package.write("part.rs", "pub fn one() -> u8 { 1 }");
    watch.await_log("copied with xclip");
}

#[test]
#[cfg_attr(windows, ignore = "needs pkill")]
fn a_job_that_is_killed_copies_nothing() {
    let package = Package::new(
        "== main.rs\n== testcases/main.yml\ntype: Batch\ntimelimit: 600s\ncases: [{in: ''}]",
    );
    let mut watch = Watch::start(&package, &[]);
    package.write("main.rs", ENDLESS);
    eventually(|| package.root.join("running").exists());
    let jobs = ["-KILL", "-P", &watch.process.0.id().to_string()];
    assert!(package.program("pkill", &jobs).status().unwrap().success());
    watch.await_log("ended without a verdict");
    watch.await_log("not copied");
}

#[test]
fn a_pass_is_copied_first_and_vetted_afterwards() {
    let package = Package::new(
        "== main.rs\n== testcases/main.yml\ntype: Batch\ntimelimit: 60s\ncases: [{in: '3', out: '9'}]\n\
         == testcases/main.input.txt\nversion 1\n[format]\nN\n[rules]\n1 <= N <= 10^9",
    );
    let squaring = |number: &str| {
        let read = "std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap()";
        format!("fn main() {{\n let n: {number} = {read};\n println!(\"{{}}\", n * n) }}")
    };
    let mut watch = Watch::start(&package, &[]);
    package.write("main.rs", &squaring("i32"));
    watch.await_log("copied with xclip");
    assert!(watch.await_log("the clipboard holds this very program").contains("main.rs:3"));
    watch.await_log("\x07");

    package.write("main.rs", &squaring("i64"));
    watch.await_log("copied with xclip");
    assert!(!watch.await_log("vetted").contains("FOUND"));
    package.contest("stress main --brute draft --rounds 3").expect(0, &["draft"]);
}
