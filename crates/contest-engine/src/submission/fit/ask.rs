//! Answers trimming's questions with the judge's compiler, once for each content.

use super::ir;
use crate::submission::stage::{Stage, places};
use anyhow::Result;
use contest_base::cache;
use contest_base::files;
use contest_bundle::Bundle;
use contest_bundle::trim::Lessons;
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

    fn recall(&self, key: &str) -> Option<Lessons> {
        files::recall(&self.entry("lessons", key))
    }

    fn remember(&self, key: &str, lessons: &Lessons) {
        if self.recall(key).as_ref() != Some(lessons) {
            files::remember(&self.entry("lessons", key), lessons);
        }
    }
}

impl Rustc<'_> {
    fn entry(&self, kind: &str, key: &str) -> PathBuf {
        let shelf = cache::ANSWERS.folder(&self.stage.problem.workspace.scratch());
        shelf.join(format!("{kind}-{key}.json"))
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
