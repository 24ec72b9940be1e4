//! Runs one job under its limits, inside the launcher.

#[cfg(unix)]
mod meter;
#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod probe;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub use portable::Supervisor;
#[cfg(unix)]
pub use unix::Supervisor;

use super::job::{End, Job, Request};
use std::fs::{self, File};
use std::io;
use std::process::{Command, Stdio};
use std::time::Duration;

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(5);

fn command(job: &Job) -> io::Result<Command> {
    let (program, arguments) = job.command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&job.folder).envs(job.env.iter().cloned());
    // Input before output: the relay of an interactive task opens its pipes in that order.
    command.stdin(
        job.stdin.as_ref().map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?,
    );
    for path in [&job.stdout, &job.stderr] {
        // Truncating a file makes some file systems flush it to disk, which costs more than a small case.
        if fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0) {
            fs::remove_file(path)?;
        }
    }
    let open = |path| File::options().write(true).create(true).truncate(false).open(path);
    command.stdout(open(&job.stdout)?).stderr(open(&job.stderr)?);
    Ok(command)
}

/// The limit that a job has to be ended for. A little overtime is allowed, to show how late it is.
fn breach(request: &Request, time: Duration, memory: u64) -> Option<End> {
    let job = &request.job;
    if memory > job.limits.memory {
        Some(End::OutOfMemory)
    } else if fs::metadata(&job.stdout).is_ok_and(|file| file.len() > job.limits.output) {
        Some(End::TooMuchOutput)
    } else {
        request.is_past(time, job.limits.time.mul_f64(1.1) + 10 * TICK).then_some(End::TimedOut)
    }
}
