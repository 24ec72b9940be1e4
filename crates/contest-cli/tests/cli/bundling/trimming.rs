//! Trimming must not decide for this machine what the judge decides otherwise.

use crate::support::{Package, run};

const KIT: &str = r#"
== kit/lib.rs
pub trait Int: Copy { const BITS: u64; fn name(self) -> &'static str; }
impl Int for i32 { const BITS: u64 = 32; fn name(self) -> &'static str { "narrow" } }
impl Int for i64 { const BITS: u64 = 64; fn name(self) -> &'static str { "wide" } }
impl Int for char { const BITS: u64 = 21; fn name(self) -> &'static str { "spare" } }

const fn bits<T: Int>(_: T) -> u64 { T::BITS }
pub static TABLE: [(&str, u64); 1] = [("literal", bits(1))];
pub fn slow() -> u64 { debug_assert!(false, "rare"); after_assertion() }
fn after_assertion() -> u64 { "some length".len() as u64 }
pub fn unwinds() -> bool { if cfg!(panic = "abort") { 1u8.aborts() } else { true } }
trait Aborts { fn aborts(self) -> bool; }
impl Aborts for u8 { fn aborts(self) -> bool { "on abort".is_empty() } }
pub fn inferred(limit: u64) -> usize { let n = 1; debug_assert!(n < limit); std::mem::size_of_val(&n) }

pub fn unset() -> &'static str { match option_env!("JUDGE") { Some(_) => 1i32.name(), None => "" } }
pub fn long() -> &'static str { (1 as std::os::raw::c_long).name() }
#[cfg(windows)]
pub fn system() -> &'static str {
    use std::os::windows::prelude::*;
    (std::fs::metadata(".").unwrap().file_size() as i32).name()
}
#[cfg(not(windows))]
pub fn system() -> &'static str { 1i64.name() }
"#;

fn trimmed(values: &str) -> (Package, String) {
    let main = format!("use kit::*; fn main() {{ println!(\"{{:?}}\", {values}); }}");
    let package = Package::new(&format!("== main.rs\n{main}{KIT}"));
    let command = "bundle main --minify --no-verify --judge codeforces";
    let bundle = package.contest(command).expect(0, &[]).stdout;
    (package, bundle)
}

#[test]
fn a_trimmed_program_prints_the_same_under_the_judges_flags() {
    let (package, bundle) = trimmed("(TABLE, 1i64.name(), slow(), unwinds(), inferred(2))");
    package.write("alone/main.rs", &bundle);
    let flags = ["alone/main.rs", "-o", "alone/main", "--edition=2024", "-O", "-Cpanic=abort"];
    run(&mut package.program("rustc", &flags), "").expect(0, &[]);
    let printed = run(&mut package.program(package.root.join("alone/main"), &[]), "").stdout;
    assert_eq!(printed, "([(\"literal\", 32)], \"wide\", 11, false, 8)\n");
}

#[test]
fn unused_impls_and_debug_assertions_go() {
    let (_, bundle) = trimmed("(slow(), 1i64.name())");
    assert!(!bundle.contains("spare") && !bundle.contains("narrow"), "{bundle}");
    assert!(!bundle.contains("rare") && bundle.contains("some length"), "{bundle}");
}

#[test]
fn impls_stay_for_code_that_this_machine_cannot_compile_as_the_judge_does() {
    for values in ["long()", "system()", "unset()"] {
        let (_, bundle) = trimmed(values);
        assert!(bundle.contains("narrow"), "{bundle}");
    }
}

#[test]
#[cfg(unix)]
fn nothing_is_trimmed_with_a_compiler_whose_output_has_another_form() {
    const COMPILER: &str = r#"#!/bin/sh
rustc "$@" || exit
case "$*" in *llvm-ir*) sed 's/^@/global @/' main > changed && mv changed main;; esac
"#;
    let package = Package::new(&format!(
        "== main.rs\nfn main() {{ kit::Int::name(1i64); }}\n\
         == judges.toml\n[plain]\ncompiler = \"odd-rustc\"{KIT}"
    ));
    package.write("odd-rustc", COMPILER);
    package.make_executable("odd-rustc");
    package
        .contest("bundle main --minify --no-verify --judge plain")
        .expect(0, &["cannot be compared", "spare"]);
}
