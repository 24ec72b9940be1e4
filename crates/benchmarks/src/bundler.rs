//! `./bundle.sh` beside cargo-equip, and beside itself on a library a tenth of the size.

use crate::measure::{Scratch, bundle_script, compare, root};
use anyhow::{Context, Result};
use std::path::Path;

const PROGRAM: &str = "use ac_library::ModInt998244353 as Mint;\nuse proconio::input;\n\n\
    fn main() {\n    input! { n: u64 }\n    println!(\"{}\", Mint::new(3).pow(n) / 2);\n}\n";

const PACKAGE: &str =
    "[package]\nname = \"main\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[dependencies]\n";

pub fn run() -> Result<()> {
    let script = bundle_script();
    let bundle = |scratch: &Scratch, flags: &[&str]| {
        scratch.run(
            &[&[&script, "main", "--judge", "plain", "--manifest-path", "Cargo.toml"], flags]
                .concat(),
        )
    };
    let scratch = &small_program()?;
    let equip =
        |flags: &[&str]| scratch.run(&[&["cargo", "equip", "--bin", "main"], flags].concat());
    let [ours, theirs] = compare(
        "--no-verify / cargo equip",
        9,
        || bundle(scratch, &["--no-verify"]),
        || equip(&[]),
    )?;
    // An unchanged bundle would not be compiled again.
    let mut edits = 0;
    let edited = || {
        edits += 1;
        scratch.write("src/main.rs", &format!("// {edits}\n{PROGRAM}"))?;
        bundle(scratch, &[])
    };
    compare("edited, compiled and 3 cases run / cargo equip", 9, edited, || equip(&[]))?;
    let smallest = equip(&["--remove", "docs", "comments", "--minify", "libs"])?;
    for (label, ours, theirs) in [
        ("size / cargo equip", ours, theirs),
        (
            "size with --minify / cargo equip at its smallest",
            bundle(scratch, &["--minify"])?,
            smallest,
        ),
    ] {
        println!(
            "{label:52} {:>8} B {:>8} B {:>7.2}x",
            ours.len(),
            theirs.len(),
            theirs.len() as f64 / ours.len() as f64
        );
    }

    let (small, large) = (library(200)?, library(2000)?);
    compare(
        "200 modules, all used / 2000 modules",
        5,
        || bundle(&small, &["--no-verify"]),
        || bundle(&large, &["--no-verify"]),
    )?;
    Ok(())
}

/// cargo-equip goes online for a licence that a crate does not ship, so proconio is a copy with one.
fn small_program() -> Result<Scratch> {
    let scratch = Scratch::new()?;
    let manifest = root().join("Cargo.toml").display().to_string();
    let metadata: serde_json::Value = serde_json::from_str(&scratch.run(&[
        "cargo",
        "metadata",
        "--format-version=1",
        "--manifest-path",
        &manifest,
    ])?)?;
    let proconio = metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|package| package["name"] == "proconio");
    let path = proconio
        .and_then(|package| package["manifest_path"].as_str())
        .context("the workspace has no proconio")?;
    scratch.copy(&Path::new(path).with_file_name(""), "proconio")?;
    scratch.copy(&root().join("LICENSE"), "proconio/LICENSE-MIT")?;
    scratch.write(
        "Cargo.toml",
        &format!("{PACKAGE}ac-library-rs = \"=0.2.0\"\nproconio = {{ path = \"proconio\" }}\n"),
    )?;
    scratch.write("src/main.rs", PROGRAM)?;
    scratch.write("testcases/main.yml", "type: Batch\ncases: [{in: '0', out: '499122177'}, {in: '1', out: '499122178'}, {in: '2', out: '499122181'}]")?;
    Ok(scratch)
}

/// Modules that each glob-import the root, which re-exports them all, and call the one before.
fn library(modules: usize) -> Result<Scratch> {
    let scratch = Scratch::new()?;
    scratch.write("Cargo.toml", &format!("{PACKAGE}kit = {{ path = \"kit\" }}\n"))?;
    scratch.write("kit/Cargo.toml", &PACKAGE.replace("main", "kit"))?;
    scratch.write(
        "src/main.rs",
        &format!("fn main() {{ println!(\"{{}}\", kit::Part{}::new().size()); }}", modules - 1),
    )?;
    scratch.write(
        "kit/src/lib.rs",
        &(0..modules).map(|n| format!("mod part{n};\npub use part{n}::*;\n")).collect::<String>(),
    )?;
    for n in 0..modules {
        let before = if n == 0 { "0".into() } else { format!("Part{}::new().size()", n - 1) };
        let text = format!(
            "use crate::*;\nuse std::collections::HashMap;\n/// A part.\n#[derive(Default)]\npub struct Part{n} {{ counts: HashMap<u32, usize> }}\n\
             impl Part{n} {{\n    pub fn new() -> Self {{ Self::default() }}\n    pub fn size(&self) -> usize {{ self.counts.len() + {before} }}\n\
             pub fn add(&mut self, key: u32) {{ *self.counts.entry(key).or_default() += 1; }}\n}}\n\
             impl Drop for Part{n} {{ fn drop(&mut self) {{ self.counts.clear(); }} }}\n\
             #[macro_export]\nmacro_rules! part{n} {{ () => {{ $crate::Part{n}::new() }} }}\n\
             #[cfg(test)]\nmod tests {{ #[test] fn empty() {{ assert_eq!(part{n}!().size(), 0); }} }}\n"
        );
        scratch.write(&format!("kit/src/part{n}.rs"), &text)?;
    }
    Ok(scratch)
}
