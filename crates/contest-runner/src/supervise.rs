//! Runs one job under its limits, inside the launcher.

use super::job::{End, Job, Part, START_UP, Usage};
use super::shell;
use super::system::{self, Alarm, Process};
use contest_base::files;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(5);
/// A short run is not worth measuring as it goes: the system tells its peak memory at the end.
const FIRST_PAUSE: Duration = Duration::from_millis(20);
/// The least that a program may write to one file, standard error included.
const FILE_LIMIT: u64 = 256 << 20;

pub fn run(job: &Job, alarm: &Alarm) -> io::Result<Usage> {
    alarm.reset();
    // The command is dropped at once. With our copies of its pipes open, no reader would see their end.
    let mut process = Process::of(command(job)?.spawn()?);
    let breached = watch(job, &mut process, alarm);
    let mut usage = process.stop()?;
    // A program may have passed a limit just before it ended.
    if let Some(end) = breached.or_else(|| breach(job, Duration::ZERO, usage.memory)) {
        usage.end = end;
    }
    Ok(usage)
}

/// Returns when the program has ended, or with the limit that it has to be stopped for.
fn watch(job: &Job, process: &mut Process, alarm: &Alarm) -> Option<End> {
    let (start, mut pause) = (Instant::now(), FIRST_PAUSE);
    loop {
        let has_contest_gone = alarm.sleep(process, pause);
        if process.has_ended() {
            return None;
        }
        if has_contest_gone {
            return Some(End::TimedOut);
        }
        let progress = process.progress();
        if let Some(end) = breach(job, progress.time, progress.memory) {
            return Some(end);
        }
        if let (Part::Interactor(excuse), Some(pipe)) = (&job.part, &job.stdin)
            && !excuse.is_settled()
            && process.is_reading(pipe)
        {
            excuse.grant(start.elapsed().min(START_UP));
        }
        pause = TICK;
    }
}

fn command(job: &Job) -> io::Result<Command> {
    let mut command = shell::command(&job.command, &job.folder)?;
    job.inherited.apply(&mut command, &job.env);
    // Input before output: the relay of an interactive task opens its pipes in that order.
    command.stdin(match &job.stdin {
        Some(path) => File::open(path)?.into(),
        None => Stdio::null(),
    });
    if job.writes_to_file() {
        command.stdout(create_anew(&job.stdout)?);
    } else {
        command.stdout(File::options().write(true).open(&job.stdout)?);
    }
    command.stderr(create_anew(&job.stderr)?);
    system::detach(&mut command);
    system::limit(&mut command, job.limits.stack, Some(FILE_LIMIT.max(job.limits.output + 1)));
    Ok(command)
}

/// Truncating a file makes some file systems flush it to disk, which costs more than a small case.
fn create_anew(path: &Path) -> io::Result<File> {
    if files::size(path) > 0 {
        fs::remove_file(path)?;
    }
    File::options().write(true).create(true).truncate(false).open(path)
}

/// The limit that a job has to be ended for. A little overtime is allowed, to show how late it is.
fn breach(job: &Job, time: Duration, memory: u64) -> Option<End> {
    let is_flooding = job.writes_to_file() && files::size(&job.stdout) > job.limits.output;
    if memory > job.limits.memory {
        Some(End::OutOfMemory)
    } else if is_flooding || files::size(&job.stderr) >= FILE_LIMIT {
        Some(End::TooMuchOutput)
    } else if job.is_past(time, job.limits.time.mul_f64(1.1) + 10 * TICK) {
        Some(End::TimedOut)
    } else {
        None
    }
}
