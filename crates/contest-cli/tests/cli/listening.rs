//! `contest listen`, over loopback.

use crate::adding::{TEMPLATE, page};
use crate::support::{Background, Package, eventually};
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

struct Listener {
    port: u16,
    _process: Background,
}

const HEADERS: &str = "Host: localhost\r\nContent-Type: application/json\r\n";

impl Listener {
    fn start(package: &Package) -> Self {
        let log = std::fs::File::create(package.root.join("log")).unwrap();
        let process = Background(
            package
                .command(&["listen", "--port", "0"])
                .env("HOME", package.root.join("home"))
                .env("XDG_DATA_HOME", package.root.join("home"))
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        );
        eventually(|| package.read("log").contains("stops"));
        Self {
            port: package.read("log").split([':', ' ']).nth(3).unwrap().parse().unwrap(),
            _process: process,
        }
    }

    fn reply_to(&self, request: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn send(&self, request: &str) -> u16 {
        let reply = self.reply_to(request);
        assert!(!reply.contains("Access-Control"));
        reply[9..12].parse().unwrap()
    }

    fn post(&self, headers: &str, body: &impl ToString) -> u16 {
        let body = body.to_string();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

fn message(url: &str) -> Value {
    json!({
        "name": "A - Echo", "url": url, "interactive": false, "memoryLimit": 64, "timeLimit": 2500,
        "tests": [{ "input": "4\r\n", "output": "4" }, { "input": " # a: b\n\n", "output": " # a: b\n\n" }],
        "input": { "type": "stdin" }, "output": { "type": "stdout" }, "batch": { "id": "x", "size": 1 },
    })
}

const ECHO: &str = "== main.rs\nfn main() {}\n== compete.toml\ntemplate.src = 'fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }'";

#[test]
fn a_contest_arrives_ready_to_test() {
    let package = Package::new(ECHO);
    let task = |letter| format!("https://atcoder.jp/contests/abc1/tasks/abc1_{letter}");
    package.contest(&format!("new {}", task('a'))).expect(0, &[]);
    let listener = Listener::start(&package);
    // A browser may open a connection and say nothing.
    let _idle = TcpStream::connect((Ipv4Addr::LOCALHOST, listener.port)).unwrap();
    drop(TcpStream::connect((Ipv4Addr::LOCALHOST, listener.port)).unwrap());
    let mut interactive = message(&task('d'));
    interactive["interactive"] = true.into();
    let mut hostile = message("https://example.com/../../%2e%2e/\"]\n[x]/$(touch pwned)/..");
    hostile["name"] = "../x\ncompile_error!(\"title\"); \u{202e}*/".into();
    let extension = format!("{HEADERS}Origin: moz-extension://id\r\n");
    std::thread::scope(|scope| {
        for body in [
            message(&task('a')),
            json!([message(&task('b')), message(&task('c'))]),
            interactive,
            hostile,
        ] {
            let (listener, extension) = (&listener, &extension);
            scope.spawn(move || assert_eq!(listener.post(extension, &body), 200));
        }
    });
    let announced = || package.read("log").matches(".yml").count();
    eventually(|| announced() == 5);
    package
        .contest("test abc1_a abc1_b abc1_c touch_20pwned")
        .expect(0, &["AC abc1_a: 2/2", "AC touch_20pwned: 2/2"]);
    assert!(
        package.read("testcases/abc1_b.yml").contains("timelimit: 2s 500ms\nmemorylimit: 64 MiB\n")
    );
    assert!(package.read("testcases/abc1_d.yml").contains("type: Interactive"));
    assert_eq!(package.root.join("..").read_dir().unwrap().count(), 1);

    package.write("atcoder/abc1_b.rs", "// Mine.");
    package.write("testcases/abc1_b.yml", "# Mine.");
    let manifest = package.read("Cargo.toml");
    assert_eq!(listener.post(HEADERS, &message(&task('b'))), 200);
    eventually(|| announced() >= 6);
    assert_eq!(
        [
            package.read("atcoder/abc1_b.rs"),
            package.read("testcases/abc1_b.yml"),
            package.read("Cargo.toml")
        ],
        ["// Mine.", "# Mine.", &manifest]
    );
}

#[test]
fn forged_and_malformed_requests_leave_it_listening() {
    let package = Package::new(ECHO);
    let (listener, manifest) = (Listener::start(&package), package.read("Cargo.toml"));
    let body = message("https://open.kattis.com/problems/echo");
    assert_eq!(listener.post(&format!("{HEADERS}Origin: https://example.com\r\n"), &body), 403);
    assert_eq!(listener.post(&format!("{HEADERS}Origin: null\r\n"), &body), 403);
    assert_eq!(
        listener.post(&HEADERS.replace("localhost", "localhost.example.com:10043"), &body),
        403
    );
    assert_eq!(listener.post(&HEADERS.replace("application/json", "text/plain"), &body), 415);
    assert_eq!(listener.send(&format!("OPTIONS / HTTP/1.1\r\n{HEADERS}\r\n")), 405);
    assert_eq!(
        listener.send(&format!("POST / HTTP/1.1\r\n{HEADERS}Content-Length: 99999999999\r\n\r\n")),
        413
    );
    assert_eq!(listener.send("\u{1}nonsense\r\n\r\n"), 400);
    for bad in [
        "{".into(),
        "[".repeat(10_000),
        json!({ "url": 1 }).to_string(),
        message("javascript:alert(1)").to_string(),
    ] {
        listener.post(HEADERS, &bad);
    }
    eventually(|| package.read("log").matches("error:").count() == 4);
    assert_eq!(package.read("Cargo.toml"), manifest);
    assert_eq!(listener.post(HEADERS, &body), 200);
    eventually(|| package.read("log").contains("echo for kattis"));
    package.contest(&format!("listen --port {}", listener.port)).expect(2, &["cannot listen"]);
}

#[test]
fn a_message_may_name_files_and_share_its_url() {
    let package = Package::new(ECHO);
    let listener = Listener::start(&package);
    for (title, file) in [("A. One", "input.txt"), ("B. Two", "b.in"), ("C. Three", "../input.txt")]
    {
        let mut body = message("https://codeforces.com/contest/1/problems");
        body["name"] = title.into();
        body["input"] = json!({ "type": "file", "fileName": file });
        listener.post(HEADERS, &body);
    }
    eventually(|| package.read("log").contains("does not name a file inside"));
    assert!(package.read("testcases/cf1_a.yml").contains("input.txt"));
    assert!(package.read("codeforces/cf1_b.rs").contains("/contest/1/problem/B\n// B. Two\n"));
    assert!(!package.read("Cargo.toml").contains("cf1_c"));
}

#[test]
fn the_bookmarklet_needs_its_secret_and_completes_what_is_untouched() {
    let package = Package::new(TEMPLATE);
    let offer = |listener: &Listener| {
        let page = listener.reply_to(&format!("GET /bookmarklet HTTP/1.1\r\n{HEADERS}\r\n"));
        assert!(!page.contains("Access-Control"));
        page[page.find("/page/").unwrap()..].split('\'').next().unwrap().to_owned()
    };
    let path = offer(&Listener::start(&package));
    let listener = Listener::start(&package);
    assert_eq!(offer(&listener), path);
    let from_site = "Host: 127.0.0.1\r\nOrigin: https://atcoder.jp\r\n";
    assert_eq!(listener.send(&format!("GET /bookmarklet HTTP/1.1\r\n{from_site}\r\n")), 403);
    let posting = |path: &str, page: &str| {
        format!("POST {path} HTTP/1.1\r\n{from_site}Content-Length: {}\r\n\r\n{page}", page.len())
    };
    for wrong in ["/", "/page/", &path[..path.len() - 1]] {
        assert_eq!(listener.send(&posting(wrong, &page("abc1_z"))), 403);
    }

    for task in ["abc1_a", "abc1_b"] {
        let mut body = message(&format!("https://atcoder.jp/contests/abc1/tasks/{task}"));
        (body["name"], body["tests"]) =
            ("A - Half".into(), json!([{ "input": "3", "output": "1.5" }]));
        listener.post(HEADERS, &body);
    }
    eventually(|| package.read("log").contains("abc1_b for"));
    let mine = ["atcoder/abc1_b.rs", "testcases/abc1_b.yml"].map(|path| {
        package.write(path, &(package.read(path) + "\n"));
        (path, package.read(path))
    });
    for task in ["abc1_a", "abc1_b"] {
        let reply = listener.reply_to(&posting(&path, &page(task)));
        assert!(reply.contains("200 OK\r\nAccess-Control-Allow-Origin"), "{reply}");
    }
    eventually(|| package.read("log").contains("contest match abc1_b float 1e-6"));
    assert!(package.read("atcoder/abc1_a.rs").contains("input! {\n        k: "));
    assert!(package.read("testcases/abc1_a.yml").contains("relative_error: 1e-6"));
    assert!(mine.iter().all(|(path, text)| package.read(path) == *text));
    assert!(!package.read("Cargo.toml").contains("abc1_z"));
    assert_eq!(package.read("log").matches("Companion sends no statement").count(), 1);
}

#[test]
fn a_port_that_is_taken_on_the_other_loopback_address_is_refused() {
    // Without IPv6 there is only one such address.
    let Ok(other) = std::net::TcpListener::bind("[::1]:0") else { return };
    let port = other.local_addr().unwrap().port();
    let package = Package::new("== main.rs\nfn main() {}");
    package.contest(&format!("listen --port {port}")).expect(2, &["another listener"]);
}
