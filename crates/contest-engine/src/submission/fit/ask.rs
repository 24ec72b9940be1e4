//! Answers trimming's questions with the judge's compiler, once for each content.

use super::ir;
use crate::submission::stage::{Stage, places};
use anyhow::{Context, Result};
use contest_base::cache;
use contest_base::files;
use contest_bundle::Bundle;
use contest_bundle::trim::Lessons;
use contest_bundle::trim::oracle::{Answer, Finding, LINTS, Oracle, Program};
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::{Compilation, SOURCE};
use contest_workspace::compile::toolchain::Compiler;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const OUTPUT: &str = "main.ll";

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
        let mut entries = Vec::new();
        for probe in probes {
            let question = self.question(probe)?;
            let Compilation { compiler, text, edition, libraries, flags, .. } = &question;
            let key = (&compiler.path, &compiler.release, text, edition, libraries, flags);
            entries.push(self.entry("probe", &files::digest(key)));
            questions.extend(entries.last().cloned().map(|entry| (entry, question)));
        }
        let mut records = BTreeMap::new();
        let unique = questions.iter().map(|(entry, question)| (entry.as_path(), question));
        for batch in Vec::from_iter(unique).chunks(contest_runner::cores()) {
            std::thread::scope(|scope| {
                let ask =
                    |&(entry, question)| (entry, scope.spawn(move || record(question, entry)));
                for (entry, worker) in Vec::from_iter(batch.iter().map(ask)) {
                    records.insert(entry, worker.join().expect("a worker does not panic")?);
                }
                anyhow::Ok(())
            })?;
        }
        let answers = probes.iter().zip(&entries);
        Ok(answers
            .map(|(probe, entry)| self.answer(probe, records[entry.as_path()].clone()))
            .collect())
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

fn record(question: &Compilation, entry: &Path) -> Result<Record> {
    if let Some(known) = files::recall(entry) {
        cache::touch(entry);
        return Ok(known);
    }
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let source = folder.path().join(SOURCE);
    fs::write(&source, &question.text)
        .with_context(|| format!("cannot write {}", source.display()))?;
    let arguments =
        [question.flags.clone(), question.libraries.flags(), vec!["-o".into(), OUTPUT.into()]];
    let diagnostics = question.compiler.compile(&source, question.edition, &arguments.concat())?;
    let program = match diagnostics.iter().any(Diagnostic::is_error) {
        true => None,
        false => Some(ir::read(&fs::read_to_string(folder.path().join(OUTPUT))?)),
    };
    let record = Record { diagnostics, program };
    files::remember(entry, &record);
    Ok(record)
}
