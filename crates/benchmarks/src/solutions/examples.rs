//! Each of the helpers' examples on its largest input. They have no textbook versions, so all stand
//! beside one yardstick: a program that reads a million numbers and prints them again.

#[path = "../../../helpers/examples/largest/inputs/mod.rs"]
mod inputs;

use crate::join;
use crate::measure::{Scratch, bundle_script, compare, root};
use anyhow::Result;

const ECHO: &str = r#"use std::io::{BufWriter, Write, read_to_string, stdin, stdout};

fn main() {
    let mut output = BufWriter::new(stdout().lock());
    for word in read_to_string(stdin()).unwrap().split_whitespace() {
        writeln!(output, "{}", word.parse::<u64>().unwrap()).unwrap();
    }
}
"#;

/// A program, built as Library Checker would build it, with its input.
struct Program(Scratch);

impl Program {
    fn new(source: &str, input: &str) -> Result<Self> {
        let scratch = Scratch::new()?;
        scratch.write("main.rs", source)?;
        scratch.run(&["rustc", "-Copt-level=3", "--edition=2024", "main.rs"])?;
        scratch.write("stdin", input)?;
        Ok(Self(scratch))
    }

    /// The output goes to a file, so that collecting it is not timed.
    fn run(&self) -> Result<String> {
        self.0.run(&["sh", "-c", "exec ./main >stdout"])
    }
}

pub fn run() -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(1);
    let echo = Program::new(ECHO, &join((0..1_000_000).map(|_| rng.u32(..1_000_000_000))))?;
    let (script, manifest) = (bundle_script(), root().join("crates/helpers").display().to_string());
    for problem in &inputs::PROBLEMS {
        let bundle = [&script, problem.name, "--manifest-path", &manifest, "--no-verify"];
        let ours = Program::new(&Scratch::new()?.run(&bundle)?, &problem.input(problem.shapes[0]))?;
        compare(&format!("{} / echo", problem.name), 5, || ours.run(), || echo.run())?;
    }
    Ok(())
}
