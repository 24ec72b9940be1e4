//! What `bundle` says of the file that it hands over.

use super::trial::totals;
use contest_base::units::Bytes;
use contest_bundle::Bundle;
use contest_engine::trial::Trial;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;

/// The one status line of `bundle`. `cases` are those that passed, or why none was run.
pub(crate) fn handover(
    name: &str,
    judge: &Judge,
    bundle: &Bundle,
    compiler: Option<&Compiler>,
    cases: &Result<Trial, &str>,
) -> String {
    let mut text = format!("{name} for {}: {}", judge.name, Bytes(bundle.code.text.len() as u64));
    if bundle.shape.is_minified {
        text += ", minified";
    }
    if !bundle.shape.is_pruned {
        text += ", unpruned because the pruned bundle did not compile";
    }
    let Some(compiler) = compiler else { return text + "; not verified" };
    text += &format!("; compiled with rustc {}", compiler.release);
    if let Some(version) = judge.rustc.filter(|&version| !compiler.is(version)) {
        text += &format!(" standing in for {version}");
    } else if judge.has_unknown_version() {
        text += &format!(" ({} gives no version)", judge.name);
    }
    match cases {
        Ok(trial) => format!("{text}; {}", totals(trial)),
        Err(reason) => format!("{text}; only compiled, as {reason}"),
    }
}
