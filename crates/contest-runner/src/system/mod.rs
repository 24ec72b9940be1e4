//! All that differs from one operating system to another. Each system has these items:
//!
//! | Item | Does |
//! |---|---|
//! | `limit` | Sets the stack and the largest file of a program that is yet to start |
//! | `detach`, `end_with_parent`, `outlive_interrupts` | Say who ends whom |
//! | `end_own_group`, `allow_reading_in_background`, `placed` | What `watch` needs for its jobs, its keys and its files |
//! | `Process` | A running program: its [`Progress`], and in the end its `Usage` |
//! | `Alarm` | Sleeps until a program ends |
//! | `make_pipe`, `unread_bytes` | Named pipes, for interactive tasks |

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::time::Duration;

/// What a running program has used so far.
pub struct Progress {
    /// Wall time, less any that the system says was spent waiting for a free core.
    pub time: Duration,
    /// Peak resident bytes; 0 where the system cannot tell.
    pub memory: u64,
}

/// Which way a pipe's bytes go.
#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    ToProgram,
    FromProgram,
}
