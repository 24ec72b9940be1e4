//! Finds what a stand-in compiler accepts and the judge's older one will not.
//!
//! Clippy's lint `incompatible_msrv` knows when each item of the standard library became stable.

use super::diagnostics;
use super::failure::{Failure, Result};
use super::origins::Origins;
use super::stage::Stage;
use contest_base::syntax::{NO_FILE, Token, Tokens, find, lex};
use contest_base::{cache, files};
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::Compilation;
use contest_workspace::judge::Version;

const LINT: &str = "clippy::incompatible_msrv";

/// Goes after the program. If the lint misses this, it is not working, and its silence means nothing.
const CANARY: &str = "\n#[clippy::msrv = \"1.0.0\"] fn __canary() { \"\".trim_start(); }\n";

/// What came of the search.
pub enum Newer {
    /// The lint's diagnostics, of which there are none for most programs.
    Found(Vec<Diagnostic>),
    /// There is no clippy that works.
    Unchecked,
}

/// Searches the text of `program`, whose compiler stands in for version `judges`.
pub fn search(program: &Compilation, judges: Version) -> anyhow::Result<Newer> {
    let Some(clippy) = program.compiler.clippy() else { return Ok(Newer::Unchecked) };
    let settings = cache::ANSWERS.folder(&program.scratch).join(format!("clippy-{judges}"));
    files::create(&settings.join("clippy.toml"), &format!("msrv = \"{judges}\"\n"))?;
    let mut linting = program.clone();
    linting.compiler = clippy;
    linting.text += CANARY;
    linting.flags.extend(["--emit=metadata", "--cap-lints=allow"].map(String::from));
    linting.flags.push(format!("--force-warn={LINT}"));
    linting.variables.push(("CLIPPY_CONF_DIR".into(), settings.display().to_string()));
    let Ok(mut found) = linting.summary(|compiled| Ok(compiled.diagnostics)) else {
        return Ok(Newer::Unchecked);
    };
    found.retain(|diagnostic| diagnostic.code() == LINT);
    let is_canary = |diagnostic: &Diagnostic| {
        diagnostic.primary().is_some_and(|span| span.byte_start >= program.text.len())
    };
    if !found.iter().any(is_canary) {
        return Ok(Newer::Unchecked);
    }
    found.retain(|diagnostic| !is_canary(diagnostic));
    Ok(Newer::Found(found))
}

impl Newer {
    /// Fails if the judge lacks an item. Otherwise gives notes on what is not certain.
    pub fn verdict(self, stage: &Stage, origins: &Origins, judges: Version) -> Result<Vec<String>> {
        let judge = &stage.judge.name;
        let Self::Found(found) = self else {
            return Ok(vec![format!(
                "not checked for items that are newer than {judge}'s Rust {judges}; \
                 `rustup toolchain install {judges} --profile minimal` makes that possible"
            )]);
        };
        let program = &origins.program().text;
        let (mut errors, mut notes) = (Vec::new(), Vec::new());
        for diagnostic in found {
            let name = item_name(program, &diagnostic);
            // "current MSRV (...) is `1.89.0` but this item is stable since `1.91.0`"
            let since = diagnostic.message.rsplit('`').nth(1).unwrap_or_default();
            let as_constant =
                if diagnostic.message.contains("const") { " in a constant" } else { "" };
            let cause =
                format!("`{name}`{as_constant} needs Rust {since}, and {judge} has {judges}");
            if is_in_a_trait(program, name) {
                notes.push(format!("{cause}; there it can only mean your trait's method"));
            } else {
                errors.push(as_error(diagnostic, &cause));
            }
        }
        if errors.is_empty() {
            notes.dedup();
            return Ok(notes);
        }
        let errors = diagnostics::render(origins, errors.iter());
        Err(Failure::Solution(format!("does not compile for {judge} (rustc {judges})\n{errors}")))
    }
}

/// The lint points at such text as `strict_add(2)`, `array_windows::<2>()` or `u32::strict_add`.
fn item_name<'a>(program: &'a str, diagnostic: &Diagnostic) -> &'a str {
    let code = diagnostic.primary().and_then(|span| program.get(span.byte_start..span.byte_end));
    let path = code.unwrap_or_default().split('(').next().unwrap_or_default();
    let is_name =
        |part: &&str| part.starts_with(|c: char| c.is_alphabetic()) && !part.contains('>');
    let last = path.rsplit("::").find(is_name).unwrap_or(path);
    last.split('<').next().unwrap_or_default().trim()
}

/// People make up for a method that their judge lacks with a trait. A newer compiler then prefers the
/// standard library's method, though the judge's takes the trait's.
fn is_in_a_trait(program: &str, method: &str) -> bool {
    let Ok(lexed) = lex::tokenize(program, NO_FILE) else { return false };
    let declares_it = |list: &[Token], at: usize| {
        if !list[at].is("trait") {
            return false;
        }
        let body = &list.at(list.seek(at, "{")).inner;
        (0..body.len()).any(|at| body.spells(at, &["fn", method]))
    };
    find(&lexed.tokens, declares_it).is_some()
}

/// Keeps the quoted code of the lint's warning, under a heading of ours and without its advice.
fn as_error(mut diagnostic: Diagnostic, cause: &str) -> Diagnostic {
    let rendered = diagnostic.rendered.unwrap_or_default();
    let mut text = format!("error: {cause}\n");
    for line in rendered.lines().skip(1).take_while(|line| !line.trim_start().starts_with("= ")) {
        text += &format!("{line}\n");
    }
    diagnostic.rendered = Some(text);
    diagnostic
}
