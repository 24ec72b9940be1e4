//! `submit`, with stand-ins for the browser's side.

use crate::support::{Background, Package, eventually, run};
use crate::watching::{Watch, install_desktop};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::Command;

const SECRET: &str = "0123456789abcdef0123456789abcdef";
const SQUARE: &str = "fn main() {
    let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!(\"{}\", n * n);
}
";

fn package(url: &str) -> Package {
    Package::new(&format!(
        "== Cargo.toml\n[package.metadata.cargo-compete.bin]\nmain = {{ problem = 'https://{url}' }}\n\
         == main.rs\n{SQUARE}\n\
         == testcases/main.yml\ntype: Batch\ntimelimit: 60s\ncases: [{{in: '3', out: '9'}}]\n\
         == home/contest/bookmarklet-secret\n{SECRET}"
    ))
}

fn submit(package: &Package, flags: &[&str]) -> Command {
    let mut command = package.command(&["submit", "main"]);
    command.args(flags).env("PATH", install_desktop(package));
    command
        .env("DISPLAY", ":0")
        .env("BROWSER", "browser")
        .env("XDG_DATA_HOME", package.root.join("home"));
    command.env_remove("WAYLAND_DISPLAY").env_remove("SSH_TTY").env_remove("SSH_CONNECTION");
    command
}

fn in_background(package: &Package, mut command: Command) -> Background {
    let log = std::fs::File::create(package.root.join("log")).unwrap();
    Background(command.stderr(log).spawn().unwrap())
}

/// The reply. It is empty if nothing listens.
fn ask(port: u16, head: &str, body: &str) -> String {
    let mut reply = String::new();
    if let Ok(mut stream) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) {
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).ok();
        stream.read_to_string(&mut reply).ok();
    }
    reply
}

fn json_of(reply: &str) -> serde_json::Value {
    serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn only_the_extensions_poll_gets_the_solution_and_only_once() {
    let package = package("www.codeforces.com/gym/104114/problem/B");
    let mut process = in_background(&package, submit(&package, &["--port", "0"]));
    eventually(|| package.read("log").contains(" for the cph-submit"));
    let log = package.read("log");
    let port = log.split("on port ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();

    let poll = "GET /getSubmit HTTP/1.1\r\nHost: localhost\r\ncph-submit: true";
    let from_pages = [
        poll.replace("cph-submit: true", "Accept: image/*"),
        poll.replace("localhost", "rebound.example.com"),
        poll.replace("GET", "OPTIONS"),
        format!("{poll}\r\nOrigin: https://example.com"),
    ];
    for head in from_pages {
        assert!(ask(port, &head, "").starts_with("HTTP/1.1 403"), "{head}");
    }
    let message = json_of(&ask(port, poll, ""));
    assert_eq!(message["url"], "https://codeforces.com/gym/104114/problem/B");
    assert_eq!((&message["sourceCode"], &message["languageId"]), (&SQUARE.into(), &98.into()));
    assert!(!ask(port, poll, "").contains("sourceCode"));
    assert!(process.0.wait().unwrap().success());
    assert!(!package.root.join("clipboard").exists() && !package.root.join("page").exists());
}

#[test]
fn a_failure_or_a_finding_stops_it_and_a_taken_port_leaves_pasting() {
    let package = package("codeforces.com/contest/118/problem/A");
    let editor = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = editor.local_addr().unwrap().port().to_string();
    let forced = ["--port", &port, "--force"];
    package.write("main.rs", &SQUARE.replace("n * n", "n + n"));
    run(&mut submit(&package, &forced), "").expect(1, &["fails a case"]);

    package.write("main.rs", &SQUARE.replace("i64", "i32"));
    package.write("testcases/main.input.txt", "version 1\n[format]\nN\n[rules]\n1 <= N <= 10^9");
    run(&mut submit(&package, &["--port", &port]), "")
        .expect(1, &["overflow", "main.rs:3", "--force"]);
    assert!(!package.root.join("clipboard").exists());

    run(&mut submit(&package, &forced), "")
        .expect(0, &["overflow", "cph in VS Code", "paste main"]);
    assert!(package.read("clipboard").contains("i32"));
    eventually(|| package.root.join("page").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn the_submit_page_gets_its_own_tasks_solution_as_it_was_last_saved() {
    let package = package("atcoder.jp/contests/abc1/tasks/abc1_a");
    let mut listen = package.command(&["listen", "--port", "0"]);
    listen.env("XDG_DATA_HOME", package.root.join("home"));
    let _listener = in_background(&package, listen);
    eventually(|| package.read("log").contains("Ctrl-C"));
    let log = package.read("log");
    let port = log.split("127.0.0.1:").nth(1).unwrap().split(' ').next().unwrap();
    let head = format!(
        "POST /solution/{SECRET} HTTP/1.1\r\nHost: localhost\r\nOrigin: https://atcoder.jp"
    );
    let fetch = |head: &str, task| ask(port.parse().unwrap(), head, task);
    assert!(fetch(&head, "abc1/abc1_a").contains("no solution is waiting"));

    let mut process = Background(submit(&package, &["--port", port]).spawn().unwrap());
    eventually(|| package.root.join("page").exists());
    assert!(fetch(&head, "abc1/abc1_b").contains("for another task"));
    for other in [head.replace("0123", "3210"), head.replace("atcoder.jp", "example.com")] {
        assert!(fetch(&other, "abc1/abc1_a").starts_with("HTTP/1.1 403"), "{other}");
    }
    let solution = json_of(&fetch(&head, "abc1/abc1_a"));
    assert_eq!((&solution["code"], &solution["language"]), (&SQUARE.into(), &6088.into()));
    assert!(process.0.wait().unwrap().success());

    package.write("main.rs", &SQUARE.replace("i64", "u64"));
    assert!(fetch(&head, "abc1/abc1_a").contains("has been saved since"));
}

#[test]
fn watch_submits_its_last_pass_when_s_is_typed_and_never_on_a_save() {
    let package = package("open.kattis.com/problems/square");
    let mut watch = Watch::start(&package, &[]);
    watch.type_line("s");
    watch.await_log("nothing has passed yet");
    package.write("main.rs", SQUARE);
    watch.await_log("vetted");
    assert!(!package.root.join("page").exists());
    watch.type_line("s");
    watch.await_log("paste main");
    eventually(|| {
        package.root.join("page").exists() && package.read("page").contains("square/submit")
    });
}
