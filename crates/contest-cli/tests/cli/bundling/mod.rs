//! Bundles are compared with cargo's own build of the same program.

mod command;
mod crates;
mod editions;
mod generated;
mod macros;
mod paths;
mod pruning;
mod refusals;
mod traps;
mod trimming;

use crate::support::{Package, run};

/// A judge without crates, and the flags that make bare rustc read a file as it does.
#[derive(Clone, Copy)]
struct Judge {
    name: &'static str,
    flags: &'static [&'static str],
}

/// `plain` has the package's edition, which is 2021 unless it says otherwise.
const PLAIN: Judge = Judge { name: "plain", flags: &["--edition=2021"] };
const NEWEST: Judge = Judge { name: "luogu", flags: &["--edition=2024"] };
const OLDEST: Judge = Judge { name: "vijos", flags: &["--edition=2015"] };

fn assert_same(archive: &str) -> String {
    assert_same_on(&Package::new(archive), "main", &[PLAIN, OLDEST])
}

fn assert_same_on(package: &Package, name: &str, judges: &[Judge]) -> String {
    compare(package, name, judges, false)
}

/// Also checks the first judge's bundle with `--minify`, which takes several more compilations. That
/// one must have lost any `spare part`, which only the compiler can tell is unused.
fn assert_same_minified_too(package: &Package, name: &str, judges: &[Judge]) -> String {
    compare(package, name, judges, true)
}

/// Asserts that each bundle builds with bare rustc, prints what
/// cargo's build prints, and has no local path, no warning from a library, and no name with `dead`
/// in it. Returns the first judge's bundle.
fn compare(package: &Package, name: &str, judges: &[Judge], minified_too: bool) -> String {
    const INPUT: &str = "2\n3 1\n4 2\n";
    let kind = if package.root.join("examples").exists() { "--example" } else { "--bin" };
    // Build scripts see the release profile, as they do for a bundle. Optimising would only take time.
    let mut cargo = package.program("cargo", &["run", "--quiet", "--release", kind, name]);
    cargo.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    cargo.env("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true");
    cargo.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true");
    let expected = run(&mut cargo, INPUT).expect(0, &[]).stdout;
    assert!(!expected.is_empty());
    let mut bundles = Vec::new();
    for (index, &Judge { name: judge, flags }) in
        judges.iter().chain(&judges[..usize::from(minified_too)]).enumerate()
    {
        let minify = if index == judges.len() { " --minify" } else { "" };
        let bundle = package
            .contest(&format!("bundle {name} --no-verify --judge {judge}{minify}"))
            .expect(0, &[]);
        assert!(!bundle.stderr.contains("unpruned"), "{}", bundle.stderr);
        assert!(!bundle.stderr.contains("unused code was kept"), "{}", bundle.stderr);
        let code = bundle.stdout;
        assert!(minify.is_empty() || !code.contains("spare part"), "{code}");
        assert!(
            !code.to_lowercase().replace("dead_code", "").contains("dead")
                && !code.contains("contest test "),
            "{code}"
        );
        package.write("alone/main.rs", &code);
        let arguments = ["alone/main.rs", "-o", "alone/main", "--error-format=short"];
        let built = run(package.program("rustc", &arguments).args(flags), "");
        let own_lines = code
            .lines()
            .position(|line| line.starts_with("#[allow(warnings"))
            .unwrap_or(usize::MAX);
        let mut warned =
            built.stderr.lines().filter_map(|line| line.split(':').nth(1)?.parse::<usize>().ok());
        assert!(
            built.status == Some(0) && warned.all(|line| line <= own_lines),
            "{judge}{minify}:\n{}\n{code}",
            built.stderr
        );
        assert_eq!(
            run(&mut package.program(package.root.join("alone/main"), &[]), INPUT).stdout,
            expected,
            "{judge}{minify}:\n{code}"
        );
        bundles.push(code);
    }
    bundles.remove(0)
}
