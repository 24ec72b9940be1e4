//! Adds a problem: its solution, its suite and its entries in the manifest.

mod atcoder;
mod bookmarklet;
mod codeforces;
mod companion;
mod fill;
mod import;
pub mod init;
mod layout;
pub mod leetcode;
pub mod listen;
mod naming;
pub mod page;
mod site;
mod template;

pub use bookmarklet::OFFER_PATH;
pub use import::{Added, Import};
pub use site::submit_page;

use anyhow::Result;
use contest_base::Remark;
use contest_base::files;
use contest_workspace::judge::{Judge, Judges};
use layout::{Slot, Wanted};
use std::path::Path;

const MODINT_CRATE: &str = "ac-library-rs";
const FALLBACK_TEMPLATE: &str = "fn main() {\n    todo!();\n}\n";

/// Files are written before the manifest names them, so an interruption leaves a valid workspace,
/// and doing it again completes the job.
pub fn import(home: &Path, problem: &Import) -> Result<Added> {
    let folder = home.parent().unwrap_or(home);
    let (url, suggested) = naming::identify(&problem.url)?;
    problem.name.as_deref().map(naming::check).transpose()?;
    let judges = Judges::load(folder)?;
    let judge = judges.for_url(Some(&url));

    let wanted = Wanted {
        url: &url,
        suggested: &suggested,
        name: problem.name.as_deref(),
        title: problem.title.as_deref(),
        judge,
        needs_driver: problem.starter.is_some() || judge.wraps_submission(),
    };
    let slot = Slot::reserve(home, &wanted)?;

    let template = template(folder, judge, &slot)?;
    let has_modint = slot.depends_on(MODINT_CRATE);
    let mut added = Added {
        wrote_source: fill::solution(&slot.source, problem, &url, &template, has_modint)?,
        wrote_suite: fill::suite(&slot.suite, problem, slot.folder())?,
        name: slot.name.clone(),
        judge: judge.name.clone(),
        source: slot.source.clone(),
        suite: slot.suite.clone(),
        samples: problem.suite.samples.len(),
        notes: problem.notes.clone(),
    };
    if let Some(facts) = &problem.derived.facts {
        files::create(&contest_statement::facts_path(&slot.suite), facts)?;
    }
    slot.register()?;
    added.notes.extend(problem.derived.notes.iter().cloned().map(Remark::Note));
    added.notes.extend(fill::left_out(problem, &added, &template).into_iter().map(Remark::Note));
    Ok(added)
}

fn template(folder: &Path, judge: &Judge, slot: &Slot) -> Result<String> {
    let own = folder.join("templates").join(format!("{}.rs", judge.name));
    Ok(match slot.template.as_deref() {
        _ if own.is_file() => files::read_text(&own, files::CONFIG_LIMIT)?,
        _ if judge.wraps_submission() => leetcode::PLACEHOLDER.into(),
        shared => shared.unwrap_or(FALLBACK_TEMPLATE).into(),
    })
}
