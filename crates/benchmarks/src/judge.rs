//! `contest test` and `contest stress` beside cargo-compete and online-judge-tools.

use crate::measure::{Scratch, built, compare, root};
use anyhow::Result;
use std::time::SystemTime;

const MANIFEST: &str = "[package]\nname = \"sum\"\nversion = \"0.1.0\"\nedition = \"2021\"\n\
    [package.metadata.cargo-compete.bin]\nsum = { problem = \"https://example.com/sum\" }\n";
const SOLUTION: &str = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
    println!(\"{}\", text.split_whitespace().map(|word| word.parse::<u32>().unwrap()).sum::<u32>());\n}\n";
const GENERATOR: &str = "fn main() { println!(\"{} 7\", std::process::id() % 100); }";
const STRESS: &str = "pub fn generate(g: &mut crate::Gen) -> String { format!(\"{} 7\", g.int(0..100)) }\n\
    pub fn brute(input: &str) -> String { input.split_whitespace().map(|word| word.parse::<u32>().unwrap()).sum::<u32>().to_string() }";
const ROUNDS: &str = "1000";

pub fn run() -> Result<()> {
    let (scratch, contest) = (package()?, built("contest")?);
    let ours = || scratch.run(&[&contest, "test", "sum"]);
    compare("100 cases / cargo compete test", 15, ours, || {
        scratch.run(&["cargo", "compete", "test", "sum"])
    })?;
    compare("100 cases / oj test", 5, ours, || {
        scratch.run(&["oj", "test", "-c", "target/release/sum"])
    })?;

    // oj stops at the first failure, and so needs a solution that fails on its last round.
    let oj = || {
        scratch.write("rounds", "")?;
        let hack = [
            "--hack-expected",
            "./slow",
            "--hack-actual",
            "./fails-at-last",
            "-d",
            "found",
            "./generator",
            "1",
        ];
        scratch.run(&[&["oj", "generate-input"], &hack[..]].concat())
    };
    let stress = |flags: &[&str]| {
        scratch.run(&[&[&contest, "stress", "sum", "--rounds", ROUNDS], flags].concat())
    };
    compare(&format!("{ROUNDS} rounds of a stress file / oj"), 3, || stress(&[]), oj)?;
    compare(
        &format!("{ROUNDS} rounds of --gen and --brute / oj"),
        3,
        || stress(&["--gen", "./generator", "--brute", "./slow"]),
        oj,
    )?;
    Ok(())
}

fn package() -> Result<Scratch> {
    let scratch = Scratch::new()?;
    scratch.copy(&root().join("compete.toml"), "compete.toml")?;
    let count = format!(
        "{{ use std::io::Write; let mut file = std::fs::File::options().append(true).open(\"rounds\").unwrap(); file.write_all(b\".\").unwrap(); \
         if file.metadata().unwrap().len() >= {ROUNDS} {{ return; }}"
    );
    let fails_at_last = SOLUTION.replacen('{', &count, 1);
    for (name, text) in
        [("Cargo.toml", MANIFEST), ("src/main.rs", SOLUTION), ("stress/sum.rs", STRESS)]
    {
        scratch.write(name, text)?;
    }
    for (name, text) in
        [("generator.rs", GENERATOR), ("slow.rs", SOLUTION), ("fails-at-last.rs", &fails_at_last)]
    {
        scratch.write(name, text)?;
        scratch.run(&["rustc", "-O", "--edition=2021", name])?;
    }
    let mut suite = String::from("type: Batch\ntimelimit: 2s\nmatch: Lines\ncases:\n");
    for n in 0..100 {
        suite += &format!("  - {{name: case{n}, in: \"{n} 1\\n\", out: \"{}\\n\"}}\n", n + 1);
        scratch.write(&format!("test/{n}.in"), &format!("{n} 1\n"))?;
        scratch.write(&format!("test/{n}.out"), &format!("{}\n", n + 1))?;
    }
    scratch.write("testcases/sum.yml", &suite)?;
    // oj looks online for updates unless this is fresh.
    let fresh = serde_json::json!({ "time": SystemTime::UNIX_EPOCH.elapsed()?.as_secs(), "version": "0.0.0" });
    let cache =
        serde_json::json!({ "online-judge-tools": fresh, "online-judge-api-client": fresh });
    scratch.write("cache/online-judge-tools/pypi.json", &cache.to_string())?;
    Ok(scratch)
}
