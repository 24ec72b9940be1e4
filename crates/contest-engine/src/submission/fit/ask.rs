//! Answers trimming's questions with the judge's compiler, once for each content.

use super::ir;
use crate::submission::stage::{Stage, places};
use anyhow::Result;
use contest_base::cache;
use contest_base::files;
use contest_bundle::Bundle;
use contest_bundle::trim::Omissions;
use contest_bundle::trim::oracle::{Answer, Finding, LINTS, Oracle, Program};
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::{Compilation, Compiled};
use contest_workspace::compile::toolchain::Compiler;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// Without optimisation nothing is inlined, so every function that is used is in the output.
/// Only this mangling has the type arguments in a function's name.
const FLAGS: &[&str] = &[
    "--emit=llvm-ir",
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Csymbol-mangling-version=v0",
    "-Cdebug-assertions=off",
    "--cap-lints=allow",
];

const CANARY: &str = r#"static TABLE: [(&str, u64); 1] = [("text", 11)];
fn pick<T>(at: usize) -> u64 { TABLE[at].1 ^ 22 }
fn main() { pick::<u8>(0); }"#;

/// A number in a table of pointers, a text that it points to, an instruction, and a type argument.
const CANARY_CHANGES: [(&str, &str); 4] =
    [("11", "12"), ("text", "next"), ("22", "23"), ("u8", "i8")];

pub struct Rustc<'a> {
    pub stage: Stage<'a>,
    pub compiler: Compiler,
}

/// An [`Answer`] as it is stored. The IR itself is far larger.
#[derive(Clone, Deserialize, Serialize)]
struct Record {
    diagnostics: Vec<Diagnostic>,
    program: Option<Program>,
}

impl Oracle for Rustc<'_> {
    fn ask(&self, probes: &[Bundle]) -> Result<Vec<Answer>> {
        let mut questions = BTreeMap::new();
        let mut keys = Vec::new();
        for probe in probes {
            let question = self.question(probe)?;
            let key = files::digest(&question);
            keys.push(key.clone());
            questions.insert(key, question);
        }
        let mut records = BTreeMap::new();
        for batch in Vec::from_iter(&questions).chunks(contest_runner::cores()) {
            std::thread::scope(|scope| {
                let mut workers = Vec::new();
                for &(key, question) in batch {
                    workers.push((key, scope.spawn(|| question.summary(record))));
                }
                for (key, worker) in workers {
                    records.insert(key, worker.join().expect("a worker does not panic")?);
                }
                anyhow::Ok(())
            })?;
        }
        let answers = probes.iter().zip(&keys);
        Ok(answers.map(|(probe, key)| self.answer(probe, records[key].clone())).collect())
    }

    fn recall(&self, key: &str) -> Option<Omissions> {
        files::recall(&self.entry(key))
    }

    fn remember(&self, key: &str, omitted: &Omissions) {
        if self.recall(key).as_ref() != Some(omitted) {
            files::remember(&self.entry(key), omitted);
        }
    }
}

impl Rustc<'_> {
    /// Whether this compiler's IR still reads as [`ir`] assumes. Were it misread, any two programs
    /// might compare equal. So it has to tell each small change of a known program, and no move.
    pub fn is_understood(&self) -> Result<bool> {
        let program = |text: String| {
            let scratch = self.stage.problem.workspace.scratch();
            let mut question = Compilation::new(scratch, &self.compiler, text, 2015);
            question.flags = FLAGS.iter().map(|&flag| flag.into()).collect();
            question.summary(record).map(|record| record.program)
        };
        let Some(original) = program(CANARY.into())? else { return Ok(false) };
        for (old, new) in CANARY_CHANGES {
            if program(CANARY.replace(old, new))?.is_none_or(|changed| changed == original) {
                return Ok(false);
            }
        }
        Ok(program(format!("\n{CANARY}"))? == Some(original))
    }

    fn entry(&self, key: &str) -> PathBuf {
        let shelf = cache::ANSWERS.folder(&self.stage.problem.workspace.scratch());
        shelf.join(format!("omissions-{key}.json"))
    }

    /// A probe has its conditions settled, so of the judge's flags none is needed.
    fn question(&self, probe: &Bundle) -> Result<Compilation> {
        let lints = LINTS.iter().map(|lint| format!("--force-warn={lint}"));
        let flags = FLAGS.iter().map(|&flag| flag.into()).chain(lints).collect();
        Ok(Compilation { flags, ..self.stage.compilation(probe, &self.compiler, &[])? })
    }

    fn answer(&self, probe: &Bundle, record: Record) -> Answer {
        let text = self.stage.program(probe);
        let finding = |diagnostic: Diagnostic| {
            let place = places(&text, &diagnostic).next();
            Finding { diagnostic, place }
        };
        Answer {
            findings: record.diagnostics.into_iter().map(finding).collect(),
            program: record.program,
        }
    }
}

fn record(compiled: Compiled) -> Result<Record> {
    let mut program = None;
    if !compiled.has_failed() {
        program = Some(ir::read(&fs::read_to_string(&compiled.output)?));
    }
    Ok(Record { diagnostics: compiled.diagnostics, program })
}
