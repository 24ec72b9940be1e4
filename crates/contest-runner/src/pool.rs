//! The workers that `test` and `stress` share their cases among.

use super::launcher::Launcher;
use anyhow::Result;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

/// Starts `jobs` workers, each with a launcher of its own, and returns when all have stopped.
///
/// A worker repeats `step` until that gives `None`, or until a step of any worker fails. `receive`
/// gets each result on the calling thread, as soon as it is ready.
pub fn run<T: Send>(
    jobs: usize,
    step: impl Fn(&mut Launcher) -> Result<Option<T>> + Sync,
    receive: impl FnMut(T),
) -> Result<()> {
    let has_failed = AtomicBool::new(false);
    let work = |results: mpsc::Sender<T>| -> Result<()> {
        let mut launcher = Launcher::start()?;
        while !has_failed.load(Relaxed)
            && let Some(result) = step(&mut launcher)?
        {
            results.send(result).ok();
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        let workers: Vec<_> = std::iter::repeat_n(sender, jobs.max(1))
            .map(|sender| {
                scope.spawn(|| work(sender).inspect_err(|_| has_failed.store(true, Relaxed)))
            })
            .collect();
        results.into_iter().for_each(receive);
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
    })
}
