//! `./bundle.sh` beside cargo-equip, and beside itself: minified, and on a tenth of a library.

use crate::measure::{Scratch, bundle_script, compare, root};
use anyhow::{Context, Result};
use std::path::Path;

const PROGRAM: &str = "use ac_library::ModInt998244353 as Mint;\nuse proconio::input;\n\n\
    fn main() {\n    input! { n: u64 }\n    println!(\"{}\", Mint::new(3).pow(n) / 2);\n}\n";

const PACKAGE: &str =
    "[package]\nname = \"main\"\nversion = \"0.1.0\"\nedition = \"2021\"\n[dependencies]\n";

/// A crate that judges with a tight limit lack, and a typical use of it.
struct Sample {
    dependency: &'static str,
    body: &'static str,
}

const SAMPLES: &[Sample] = &[
    Sample {
        dependency: r#"itertools = "=0.14.0""#,
        body: r#"use itertools::Itertools;
            println!("{}", (0..4).permutations(2).map(|pair| pair[0]).dedup().sorted().join(" "));"#,
    },
    Sample {
        dependency: r#"indexmap = "=2.11.0""#,
        body: r#"let mut counts = indexmap::IndexMap::new();
            "abac".chars().for_each(|letter| *counts.entry(letter).or_insert(0) += 1);
            println!("{counts:?}");"#,
    },
    Sample {
        dependency: r#"num-bigint = "=0.4.6""#,
        body: r#"let n: num_bigint::BigUint = "123456789012345678901234567890".parse().unwrap();
            println!("{}", &n * &n + 1u32);"#,
    },
    Sample {
        dependency: r#"petgraph = "=0.8.2""#,
        body: r#"let graph = petgraph::Graph::<(), u64>::from_edges([(0, 1, 2), (1, 2, 3)]);
            let costs = petgraph::algo::dijkstra(&graph, 0.into(), None, |edge| *edge.weight());
            println!("{}", costs.len());"#,
    },
    RAND,
];

const RAND: Sample = Sample {
    dependency: r#"rand = "=0.9.2""#,
    body: r#"println!("{}", rand::Rng::random_range(&mut rand::rng(), 0..9) < 9);"#,
};

impl Sample {
    fn package(&self) -> Result<Scratch> {
        let scratch = Scratch::new()?;
        scratch.write("Cargo.toml", &format!("{PACKAGE}{}\n", self.dependency))?;
        scratch.write("src/main.rs", &format!("fn main() {{\n{}\n}}\n", self.body))?;
        Ok(scratch)
    }
}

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
        print_sizes(label, &ours, &theirs);
    }

    let cold = |scratch: &Scratch, flags: &[&str]| {
        std::fs::remove_dir_all(scratch.path("target/contest")).ok();
        bundle(scratch, flags)
    };
    compare(
        "--minify / verified, nothing cached",
        5,
        || cold(scratch, &["--minify"]),
        || cold(scratch, &[]),
    )?;
    let rand = &RAND.package()?;
    let first = |command: &dyn Fn() -> Result<String>| {
        std::fs::remove_dir_all(rand.path("target")).ok();
        command()
    };
    compare(
        "first bundle with rand / first cargo check",
        3,
        || first(&|| bundle(rand, &[])),
        || first(&|| rand.run(&["cargo", "check", "--quiet"])),
    )?;
    for sample in SAMPLES {
        let (scratch, name) =
            (sample.package()?, sample.dependency.split(' ').next().unwrap_or_default());
        let label = format!("size with {name}: --minify / readable");
        print_sizes(
            &label,
            &bundle(&scratch, &["--minify"])?,
            &bundle(&scratch, &["--no-verify"])?,
        );
    }

    let (none, one) = (
        with_helpers("6")?,
        with_helpers("helpers::compression::Compression::new([6]).index(&6)")?,
    );
    compare(
        "using no helper / using one, --no-verify",
        21,
        || bundle(&none, &["--no-verify"]),
        || bundle(&one, &["--no-verify"]),
    )?;

    let (small, large) = (library(200)?, library(2000)?);
    compare(
        "200 modules, all used / 2000 modules",
        5,
        || bundle(&small, &["--no-verify"]),
        || bundle(&large, &["--no-verify"]),
    )?;
    Ok(())
}

fn print_sizes(label: &str, ours: &str, baseline: &str) {
    let ratio = baseline.len() as f64 / ours.len() as f64;
    println!("{label:52} {:>8} B {:>8} B {ratio:>7.2}x", ours.len(), baseline.len());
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

/// A solution that prints `value`, in a package that depends on the helpers.
fn with_helpers(value: &str) -> Result<Scratch> {
    let scratch = Scratch::new()?;
    let (package, helpers) = (PACKAGE.replace("2021", "2024"), root().join("crates/helpers"));
    scratch.write("Cargo.toml", &format!("{package}helpers = {{ path = {helpers:?} }}\n"))?;
    scratch.write("src/main.rs", &format!("fn main() {{ println!(\"{{}}\", {value}); }}"))?;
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
