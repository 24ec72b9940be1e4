//! What the passes need to know of a judge.

/// The major and the minor number of a release of rustc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(serde::Deserialize))]
pub struct Version(pub u32, pub u32);

/// How a judge compiles a submission.
#[derive(Clone, Default)]
#[cfg_attr(test, derive(serde::Deserialize), serde(default, deny_unknown_fields))]
pub struct JudgeSetup {
    /// `None` is the solution's own.
    pub edition: Option<u16>,
    /// `None` if it is not known.
    pub rustc: Option<Version>,
    pub flags: Vec<String>,
    /// The items that the judge writes around a submission. Most judges write none.
    pub declares: Vec<String>,
    pub is_on_windows: bool,
}

impl JudgeSetup {
    /// Whether the judge puts a submission inside a program of its own, as LeetCode does.
    pub(crate) fn wraps_submission(&self) -> bool {
        !self.declares.is_empty()
    }

    /// Whether debug assertions are surely off. The flags of a judge without a version are a guess.
    pub(crate) fn is_known_to_optimise(&self) -> bool {
        let optimises =
            |flag: &String| flag == "-O" || flag.contains("opt-level") && !flag.ends_with('0');
        self.rustc.is_some()
            && self.flags.iter().any(optimises)
            && !self.flags.iter().any(|flag| flag.contains("debug-assertions"))
    }
}
