//! What `new` and `listen` say of a problem.

use super::GOOD;
use contest_base::files::shown;
use contest_base::units::count;
use contest_import::{Added, SuiteChange};

pub fn added(added: &Added) -> String {
    let (source, suite) = (shown(&added.source), shown(&added.suite));
    let kept = |was_written| if was_written { "" } else { " (kept as it was)" };
    let samples = match &added.suite_change {
        SuiteChange::Written { samples } => format!(" ({})", count(*samples, "case")),
        SuiteChange::Merged(merged) => {
            let mut gains: Vec<_> = merged.keys.iter().map(|key| format!("`{key}`")).collect();
            if merged.samples > 0 {
                gains.insert(0, count(merged.samples, "case"));
            }
            format!(" ({} added)", gains.join(", "))
        }
        SuiteChange::Unmergeable(fault) => format!(" (the samples are NOT added: {fault})"),
        SuiteChange::Kept => kept(false).into(),
    };
    format!(
        "{GOOD}{}{GOOD:#} for {}: {source}{}, {suite}{samples}",
        added.name,
        added.judge,
        kept(added.wrote_source)
    )
}
