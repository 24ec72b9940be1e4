//! `run` and `bundle --open`, as they are used while the clock runs.

use crate::support::{Package, eventually, run};

#[test]
fn run_passes_the_streams_through_on_the_judges_stack() {
    let package = Package::new(
        r#"
== Cargo.toml
[package.metadata.cargo-compete.bin]
main = { problem = "https://atcoder.jp/contests/abc1/tasks/abc1_a" }
== main.rs
fn depth(n: u32) -> u32 {
    let frame = std::hint::black_box([0u8; 1024]);
    if n == 0 { 0 } else { depth(n - 1) + 1 + std::hint::black_box(&frame)[0] as u32 }
}
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", depth(input.trim().parse().unwrap()));
}
== testcases/main.yml
type: Batch
cases: [{name: small, in: "5"}]
"#,
    );
    let deep = package.contest_with("run", "20000").expect(0, &["saved last", " ms ", " MiB"]);
    assert_eq!(deep.stdout, "20000\n");
    package.contest("run main --case smal").expect(2, &["did you mean: small"]);

    let path = package.install_program(
        "wrap",
        r#"fn main() {
            println!("wrapped {}", std::env::var("ATCODER").unwrap());
            std::process::Command::new(std::env::args().nth(1).unwrap()).status().unwrap();
        }"#,
    );
    let mut wrapped = package.command(&["run", "main", "--case", "small", "--under", "wrap"]);
    assert_eq!(run(wrapped.env("PATH", &path), "").expect(0, &[]).stdout, "wrapped 1\n5\n");

    crate::watching::install_desktop(&package);
    let mut open = package.command(&["bundle", "--open"]);
    run(open.env("PATH", &path).env("BROWSER", "browser"), "").expect(0, &["opening"]);
    eventually(|| package.root.join("page").exists());
    assert_eq!(
        package.read("page"),
        "https://atcoder.jp/contests/abc1/submit?taskScreenName=abc1_a\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_clipboard_is_reached_under_ssh_and_outlives_our_terminal() {
    let package = Package::new("== main.rs\nfn main() {}");
    package.install_script("tmux", "exit 0");
    let path =
        package.install_script("xclip", "cat > clipboard; echo $$ $(ps -o pgid= -p $$) > group");
    let copy = |variables: &[(&str, &str)]| {
        let mut command = package.command(&["bundle", "main", "--no-verify", "--copy"]);
        command.env("PATH", &path).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        run(command.env("SSH_TTY", "/dev/pts/9").envs(variables.iter().copied()), "")
    };
    // This tmux takes the text, and has no terminal to pass it on to.
    copy(&[("TMUX", "1")]).expect(2, &["not copied"]);

    let copied = copy(&[("DISPLAY", "localhost:10.0")]).expect(0, &["copied with xclip\n"]);
    assert_eq!(package.read("clipboard"), copied.stdout);
    let numbers = package.read("group");
    let (process, group) = numbers.trim().split_once(' ').unwrap();
    assert_eq!(process, group);
}
