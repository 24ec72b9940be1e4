//! Each of the helpers' examples on its largest input, bundled and built as Library Checker would.

#[path = "../../../helpers/examples/largest/inputs/mod.rs"]
mod inputs;

use super::alone;
use crate::measure::{Scratch, built, root};
use anyhow::Result;
use inputs::{PROBLEMS, Problem};

/// All bundles are made in `shared`, for the sake of its cache.
fn prepare(problem: &Problem, shared: &Scratch) -> Result<Scratch> {
    let (scratch, manifest) =
        (Scratch::new()?, root().join("crates/helpers").display().to_string());
    let bundle =
        [&built("contest")?, "bundle", problem.name, "--manifest-path", &manifest, "--no-verify"];
    scratch.write("main.rs", &shared.run(&bundle)?)?;
    scratch.run(&["rustc", "-Copt-level=3", "--edition=2024", "main.rs"])?;
    scratch.write("stdin", &problem.input(problem.shapes[0]))?;
    Ok(scratch)
}

pub fn run() -> Result<()> {
    let shared = Scratch::new()?;
    // Two are prepared side by side, and timed when both are ready.
    for pair in PROBLEMS.chunks(2) {
        let prepared = std::thread::scope(|scope| {
            let threads = Vec::from_iter(
                pair.iter().map(|problem| scope.spawn(|| prepare(problem, &shared))),
            );
            Vec::from_iter(threads.into_iter().map(|thread| thread.join().expect("no panic")))
        });
        for (problem, scratch) in pair.iter().zip(prepared) {
            // The output goes to a file, so that collecting it is not timed.
            let scratch = scratch?;
            alone(problem.name, |_| scratch.run(&["sh", "-c", "exec ./main >stdout"]))?;
        }
    }
    Ok(())
}
