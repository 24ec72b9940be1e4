//! All that comes from a judge's site or goes to one, and the files that a problem or a workspace starts with.
//!
//! - An [`Import`] is all that is known of a problem on its way in: from a URL, a [`page`], a paste, or a
//!   message that the browser has sent to the [listener](listen).
//! - A *site* is a judge whose addresses, pages and wordings we know. Each has a folder under its name.
//! - [`init`] makes and updates workspaces, [`repair`] mends their manifests, and [`submit`] hands a
//!   solution to the browser.
//!
//! This crate must never overwrite what the user wrote, go online, log in, or build a solution.

mod atcoder;
mod bookmarklet;
mod codeforces;
mod companion;
mod fill;
mod http;
mod import;
pub mod init;
mod layout;
pub mod leetcode;
pub mod listen;
mod naming;
pub mod page;
pub mod repair;
mod site;
pub mod submit;
mod template;
mod untouched;

pub use bookmarklet::OFFER_PATH;
pub use import::{Added, Import, SuiteChange};
pub use site::submit_page;
pub use untouched::is_untouched;

use anyhow::Result;
use contest_base::Remark;
use contest_base::files;
use contest_workspace::driver;
use contest_workspace::judge::Judges;
use layout::{Slot, Wanted};
use std::path::Path;
use template::Templates;

const MODINT_CRATE: &str = "ac-library-rs";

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

    let templates = Templates::in_folder(folder);
    let template = templates.text_for(judge, slot.template.as_deref())?;
    let has_modint = slot.depends_on(MODINT_CRATE);
    let mut added = Added {
        wrote_source: fill::solution(&slot.source, problem, &url, &template, has_modint)?,
        suite_change: fill::suite(&slot.suite, problem, slot.folder())?,
        name: slot.name.clone(),
        judge: judge.name.clone(),
        source: slot.source.clone(),
        suite: slot.suite.clone(),
        notes: problem.notes.clone(),
    };
    if let Some(facts) = &problem.derived.facts {
        files::create(&contest_statement::facts_path(&slot.suite), facts)?;
    }
    if let Some(starter) = &problem.starter
        && let Err(remedy) = driver::check_supports(slot.folder(), starter)
    {
        added.notes.push(Remark::Warning(remedy.to_string()));
    }
    added.notes.extend(leetcode::urls::contest_warning(&problem.url));
    slot.register()?;
    let mut notes = problem.derived.notes.clone();
    notes.extend(fill::left_out(problem, &added, &template));
    if added.wrote_source && problem.starter.is_none() {
        notes.extend(templates.note_on_unused(judge, &judges));
    }
    added.notes.extend(notes.into_iter().map(Remark::Note));
    Ok(added)
}
