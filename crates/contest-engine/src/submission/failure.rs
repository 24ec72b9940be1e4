//! Why a solution gave no program. Each reason leads somewhere else.

use super::stage::Rejection;
use contest_base::SolutionFailed;
use std::io;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    /// The solution would not compile on its judge. The text is for the user.
    Solution(String),
    /// The same, before the compiler's errors have been put in the user's terms.
    Rejected(Rejection),
    /// The code may be right, but no bundle can hold it. Cargo can still build it for a test.
    CannotBundle(String),
    /// We could not do the job, as when the disk is full or a compiler does not start.
    Tool(anyhow::Error),
}

impl Failure {
    /// For an error from `contest_bundle`. The passes only read files, so whatever is neither a
    /// mistake in the code nor a failed read is a refusal. So is a missing file, which cargo's build
    /// then reports as the compile error that it is.
    pub fn of_passes(error: anyhow::Error) -> Self {
        let failed_read = error.root_cause().downcast_ref::<io::Error>();
        if error.is::<SolutionFailed>() {
            Self::Solution(format!("{error:#}"))
        } else if failed_read.is_some_and(|cause| cause.kind() != io::ErrorKind::NotFound) {
            Self::Tool(error)
        } else {
            Self::CannotBundle(format!("{error:#}"))
        }
    }

    /// Keeps notes from being lost when the build that they are about fails.
    pub fn with_notes(self, notes: &[String]) -> Self {
        let notes = as_notes(notes);
        match self {
            Self::Solution(text) => Self::Solution(text + &notes),
            Self::Rejected(rejection) => Self::Solution(format!("{rejection}{notes}")),
            Self::CannotBundle(text) => Self::CannotBundle(text + &notes),
            Self::Tool(error) => Self::Tool(anyhow::anyhow!("{error:#}{notes}")),
        }
    }
}

pub fn as_notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("\nnote: {note}")).collect()
}

/// An error that nobody has said more about is never the solution's fault.
impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Tool(error)
    }
}

impl From<Failure> for anyhow::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Solution(text) => SolutionFailed(text).into(),
            Failure::Rejected(rejection) => SolutionFailed(rejection.to_string()).into(),
            Failure::CannotBundle(text) => Self::msg(text),
            Failure::Tool(error) => error,
        }
    }
}
