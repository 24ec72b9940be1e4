//! All that differs from one operating system to another. Each system has these items:
//!
//! | Item | Does |
//! |---|---|
//! | `limit`, `main_stack` | Set the stack and the largest file of a program that is yet to start, and say what stack it gets |
//! | `find_program` | Looks for a command's program as that system's shell would |
//! | `detach`, `end_with_us`, `follow_parent`, `outlive_interrupts` | Say who ends whom |
//! | `start_own_group`, `end_own_group`, `spare_later_programs` | Let `watch` cancel a job with all that it has started |
//! | `Process` | A running program: its [`Progress`], and in the end its `Usage` |
//! | `Alarm` | Sleeps until a program ends |
//! | `Pipe`, `wait_until_read` | Named pipes, for interactive tasks |
//! | `TERMINAL`, `END_OF_INPUT_KEY`, `enable_escapes`, `allow_reading_in_background` | The user's terminal |
//! | `grow_heap_in_large_steps` | Makes our own allocations cheaper, where the C library has a setting for that |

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
