//! Makes sure that the compiler's edition lints are what we take them for.
//!
//! We read a lint's silence as "this code means the same in both editions". A lint that was renamed
//! or removed is silent too, so each one first has to fire on code that is known to differ.

use anyhow::{Result, bail};
use contest_bundle::lints;
use contest_workspace::compile::rustc::Compilation;
use contest_workspace::compile::toolchain::Compiler;
use std::path::Path;

/// In edition 2018, each function behaves otherwise than in some later one.
const CANARY: &str = "
struct Guard(u8);
impl Drop for Guard { fn drop(&mut self) {} }
impl Guard { fn get(&self) -> Option<u8> { Some(self.0) } }
pub fn array() { [0].into_iter(); }
pub fn boxed_slice(slice: Box<[u8]>) { slice.into_iter(); }
pub fn closure() { let pair = (Guard(0), Guard(1)); let _take = || drop(pair.0); }
pub fn if_let() { if let Some(_) = Guard(0).get() {} else { println!() }; }
fn tail() -> Option<u8> { let _local = Guard(0); Guard(1).get() }
";

/// What the compiler says of a lint's name that is not current.
const NAME_LINTS: [&str; 2] = ["unknown_lints", "renamed_and_removed_lints"];

/// It is an error unless the compiler knows each of `wanted` by that name, and those about
/// behaviour still fire.
pub fn check(scratch: &Path, compiler: &Compiler, wanted: &[&str]) -> Result<()> {
    if wanted.is_empty() {
        return Ok(());
    }
    let mut canary = Compilation::new(scratch.to_owned(), compiler, CANARY.into(), 2018);
    canary.flags = vec!["--crate-type=lib".into(), "--emit=metadata".into()];
    canary.flags.extend(NAME_LINTS.iter().chain(wanted).map(|lint| format!("--force-warn={lint}")));
    let said = canary.summary(|compiled| Ok(compiled.diagnostics))?;
    for &lint in wanted {
        let is_misnamed = said
            .iter()
            .any(|found| found.primary().is_none() && found.message.contains(&format!("`{lint}`")));
        let has_fired =
            said.iter().any(|found| found.code() == lint && !lints::is_speculative(found));
        if is_misnamed || lints::is_about_behaviour(lint) && !has_fired {
            bail!(
                "rustc {} has no working lint `{lint}`, so it cannot be told whether this code means \
                 the same in the judge's edition\nUse another Rust or a newer `contest`, or write the \
                 code in the judge's edition.",
                compiler.release
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lint_that_is_gone_or_renamed_is_an_error() {
        let (folder, compiler) = (tempfile::tempdir().unwrap(), Compiler::any_recent().unwrap());
        let all: Vec<_> = lints::upgrade_lints(2015, 2024).collect();
        check(folder.path(), &compiler, &all).unwrap();
        for lint in ["no_such_lint", "disjoint_capture_migration"] {
            let error = check(folder.path(), &compiler, &["array_into_iter", lint]).unwrap_err();
            assert!(error.to_string().contains(&format!("no working lint `{lint}`")), "{error}");
        }
    }
}
