//! What `bundle` and `watch` say of the file that they hand over.

use super::trial::totals;
use contest_base::units::Bytes;
use contest_engine::gate::{Cases, Passed, Submission};

/// The one status line of `bundle`.
pub(crate) fn handover(passed: &Passed) -> String {
    let submission = &passed.submission;
    let text = format!("{} {}", submission.name, judge_and_size(submission));
    let Some(compiler) = &submission.compiled_with else { return text + "; not verified" };
    match &passed.cases {
        Cases::Passed(trial) => format!("{text}; compiled with {compiler}; {}", totals(trial)),
        Cases::NotRun(reason) => {
            format!("{text}; compiled with {compiler}; only compiled, as {reason}")
        }
    }
}

/// Such as `for codeforces: 61 KiB, minified`.
pub(crate) fn judge_and_size(submission: &Submission) -> String {
    let mut text = format!("for {}: {}", submission.judge, Bytes(submission.code().len() as u64));
    if submission.is_minified {
        text += ", minified";
    }
    if !submission.is_pruned {
        text += ", unpruned because the pruned bundle did not compile";
    }
    text
}
