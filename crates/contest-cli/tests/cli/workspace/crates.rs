//! The crates that a judge offers come into the manifest by themselves.

use crate::support::Package;

const PACKAGE: &str = r#"
== Cargo.toml
[package.metadata.cargo-compete.bin]
main = { problem = "https://judge.example.com/1" }

# Mine, in order.
[dependencies]
mine = { path = "mine" } # First.
# Last.
zoo = { path = "zoo" }
== judges.toml
[school]
hosts = ["judge.example.com"]
crates = { rustc-hash = { version = "=2.1.1", features = ["std"] }, counter = "=0.7.0", tap = "=99.0.0" }
== mine/lib.rs
pub mod counter { pub const ONE: u8 = 1; }
== zoo/lib.rs
== main.rs
== testcases/main.yml
type: Batch
match: Lines
cases: [{ in: "", out: "1\n" }]
"#;

#[test]
fn a_named_crate_is_added_once_and_one_that_cannot_be_had_changes_nothing() {
    let package = Package::new(PACKAGE);
    let before = package.read("Cargo.toml");
    package.write("main.rs", "use tap::Tap; fn main() {}");
    let failed = package.contest("test main");
    assert_ne!(failed.status, Some(0));
    assert!(format!("{failed:?}").contains("cannot add tap to Cargo.toml"), "{failed:?}");
    assert_eq!(package.read("Cargo.toml"), before);

    let solution = r#"use mine::*;
        fn main() {
            let tap = rustc_hash::FxHashSet::from_iter([counter::ONE]);
            println!("{}", tap.len());
        }"#;
    package.write("main.rs", solution);
    package.contest("test main").expect(0, &["added rustc-hash 2.1.1 to Cargo.toml"]);
    let line = "rustc-hash = { version = \"=2.1.1\", features = [\"std\"] }\n";
    let after = before.replace("# Last.", &format!("{line}# Last."));
    assert_eq!(package.read("Cargo.toml"), after);

    // A clash is found on a copy, so the manifest is not even written.
    let zoo = package.read("zoo/Cargo.toml");
    package.write("Cargo.toml", &before);
    package.write("zoo/Cargo.toml", &format!("{zoo}[dependencies]\nrustc-hash = \"=2.1.0\"\n"));
    let created = || package.root.join("Cargo.toml").metadata().unwrap().created().ok();
    let original = created();
    let clash = package.contest("test main");
    assert!(format!("{clash:?}").contains("cannot add rustc-hash to Cargo.toml"), "{clash:?}");
    assert_eq!((package.read("Cargo.toml"), created()), (before, original));
    package.write("zoo/Cargo.toml", &zoo);

    package.write("Cargo.toml", &after.replace("=2.1.1", "=1.1.0"));
    package.write("main.rs", &solution.replace("tap.len()", "tap.size()"));
    package.contest("test main").expect(1, &["Cargo.toml has 1.1.0, but school has 2.1.1"]);
}
