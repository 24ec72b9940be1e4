//! What `new` and `listen` say of a problem.

use super::GOOD;
use contest_base::files::shown;
use contest_base::units::count;
use contest_import::Added;

pub fn added(added: &Added) -> String {
    let (source, suite) = (shown(&added.source), shown(&added.suite));
    let kept = |was_written| if was_written { "" } else { " (kept as it was)" };
    let samples = if added.wrote_suite {
        format!(" ({})", count(added.samples, "case"))
    } else {
        kept(false).into()
    };
    format!(
        "{GOOD}{}{GOOD:#} for {}: {source}{}, {suite}{samples}",
        added.name,
        added.judge,
        kept(added.wrote_source)
    )
}
