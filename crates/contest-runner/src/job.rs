//! One run of a program: what is asked of a launcher, and what it answers.

use super::Inherited;
use contest_workspace::compile::stack;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// Sizes are in bytes.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    /// `None` where the program has a size of its own, which we do not know.
    pub stack: Option<u64>,
    pub output: u64,
}

impl Limits {
    /// For checkers, interactors, generators and slow solutions.
    pub fn for_tool(time: Duration) -> Self {
        Self { time, memory: 2 << 30, stack: Some(stack::FOR_TOOLS.0), output: 256 << 20 }
    }
}

/// One line of a launcher's input.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Job {
    pub command: Vec<String>,
    pub folder: PathBuf,
    pub inherited: Inherited,
    pub env: Vec<(String, String)>,
    pub stdin: Option<PathBuf>,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    pub limits: Limits,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum End {
    Exited(i32),
    Signalled(i32),
    /// Windows ended it, with this status.
    Faulted(u32),
    TimedOut,
    OutOfMemory,
    TooMuchOutput,
}

/// The statuses of the faults that programs commonly have on Windows.
const ACCESS_VIOLATION: u32 = 0xC000_0005;
const STACK_OVERFLOW: u32 = 0xC000_00FD;
const ABORT: u32 = 0xC000_0409;

impl End {
    /// Windows has no signals, and reports a fault as an exit status. `exit(-1)` is no fault.
    pub fn of_windows_status(status: u32) -> Self {
        const BREAKPOINT: u32 = 0x8000_0003;
        const UNCAUGHT_EXCEPTION: u32 = 0xE06D_7363;
        match status {
            0xC000_0000..=0xC000_FFFF | BREAKPOINT | UNCAUGHT_EXCEPTION => Self::Faulted(status),
            _ => Self::Exited(status as i32),
        }
    }

    /// Whether the system says so. On Unix, only the program's own message does.
    pub fn is_stack_overflow(self) -> bool {
        self == Self::Faulted(STACK_OVERFLOW)
    }

    pub fn is_crash(self) -> bool {
        matches!(self, Self::Signalled(_) | Self::Faulted(_))
    }
}

impl std::fmt::Display for End {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Exited(status) => write!(formatter, "ended with exit status {status}"),
            Self::Signalled(signal) => write!(formatter, "was killed by signal {signal}"),
            Self::Faulted(ACCESS_VIOLATION) => {
                formatter.write_str("crashed with an access violation")
            }
            Self::Faulted(STACK_OVERFLOW) => formatter.write_str("crashed with a stack overflow"),
            Self::Faulted(ABORT) => formatter.write_str("aborted"),
            Self::Faulted(status) => write!(formatter, "crashed with status {status:#X}"),
            Self::TimedOut => formatter.write_str("did not finish in time"),
            Self::OutOfMemory => formatter.write_str("used too much memory"),
            Self::TooMuchOutput => formatter.write_str("wrote too much"),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Usage {
    pub end: End,
    /// Wall time, less `queueing`.
    pub time: Duration,
    /// What the system says was spent waiting for a free core.
    pub queueing: Duration,
    pub cpu: Duration,
    /// Peak resident bytes; 0 where the system cannot tell.
    pub memory: u64,
}

/// The longest that a solution may wait for its interactor to start without being charged for it.
pub const START_UP: Duration = Duration::from_secs(3);

/// A file that tells a launcher, while a job runs, how much of the job's time was such a wait.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Excuse(pub PathBuf);

impl Excuse {
    pub fn grant(&self, wait: Duration) {
        // Without the file, a late solution is only killed a little later.
        std::fs::write(&self.0, wait.as_micros().to_string()).ok();
    }

    fn granted(&self) -> Option<Duration> {
        std::fs::read_to_string(&self.0).ok()?.parse().ok().map(Duration::from_micros)
    }

    pub fn is_settled(&self) -> bool {
        self.0.exists()
    }
}

/// What a job has to do with the [`Excuse`] of an interactive task.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Part {
    Alone,
    /// It is not late before the excuse has run out.
    Solution(Excuse),
    /// It has started, at the latest, when it waits for input. That settles the excuse.
    Interactor(Excuse),
}

impl Job {
    /// False if its output is a pipe. On Windows, even asking for a pipe's size would connect to it.
    pub fn writes_to_file(&self) -> bool {
        matches!(self.part, Part::Alone)
    }

    /// Whether a job that has run for `time` is past `deadline`, even with its excuse.
    pub fn is_past(&self, time: Duration, deadline: Duration) -> bool {
        match &self.part {
            _ if time <= deadline => false,
            // Until the wait is known, it may be as long as any.
            Part::Solution(excuse) => time > deadline + excuse.granted().unwrap_or(START_UP),
            Part::Alone | Part::Interactor(_) => true,
        }
    }
}
