//! The stress file that a problem starts with.

mod typed;

use anyhow::Result;
use contest_base::files;
use contest_statement::Reader;
use contest_statement::leetcode::code::block;
use contest_workspace::Problem;

const GENERATE_DOC: &str = "\
/// One valid input. Take every choice from `g`, so that a failing input can be shrunk:
/// `int`, `bool`, `pick`, `vec`, `string`, `permutation`, `tree` and `binary_tree`.
";
const GENERATE_BODY: &str = r#"let n = g.int(1..=8);
let a = g.vec(n, |g| g.int(-100..=100));
format!("{n}\n{}\n", join(a))"#;

const BRUTE_DOC: &str =
    "/// The right output, found in the slow and obvious way. It may use the workspace's crates.\n";
const BRUTE_BODY: &str = r#"let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
todo!("answer {:?}", numbers)"#;

const WITH_BOTH: &str =
    "// `cargo contest stress` compares the solution with `brute` on inputs from `generate`.";
const WITHOUT_BRUTE: &str = "\
// `cargo contest stress` runs the solution on inputs from `generate`, and the suite's rule decides.
// If that needs an answer, add `pub fn brute(input: &str) -> String`.";
const WITHOUT_GENERATE: &str = "\
// `cargo contest stress` compares the solution with `brute` on inputs from the task's constraints.
// For inputs of your own, add `pub fn generate(g: &mut crate::Gen) -> String`.";

/// One function of a stress file, with what it imports.
struct Part {
    imports: Vec<String>,
    code: String,
}

/// It has only what the problem lacks: with `constraints`, that is no `generate`.
pub fn of(
    problem: &Problem,
    constraints: Option<&contest_statement::Generator>,
    needs_answers: bool,
) -> Result<String> {
    let mut typed = None;
    if problem.judge(None)?.wraps_submission() {
        typed = typed::Solution::read(&files::read_text(
            &problem.target.src_path,
            files::CONFIG_LIMIT,
        )?);
    }
    let generate = || match &typed {
        Some(solution) => generate("Gen", &solution.generator()),
        None => generate("{Gen, join}", GENERATE_BODY),
    };
    let brute = || match (&typed, constraints.and_then(contest_statement::Generator::reader)) {
        (Some(solution), _) => Part { imports: solution.imports(), code: solution.slow_twin() },
        (None, Some(reader)) => reading_brute(reader),
        (None, None) => brute(Vec::new(), BRUTE_BODY),
    };
    Ok(match constraints {
        Some(_) => text(WITHOUT_GENERATE, &[brute()]),
        None if needs_answers => text(WITH_BOTH, &[generate(), brute()]),
        None => text(WITHOUT_BRUTE, &[generate()]),
    })
}

fn text(remark: &str, parts: &[Part]) -> String {
    let imports: Vec<_> = parts.iter().flat_map(|part| part.imports.clone()).collect();
    let mut blocks = vec![remark.to_owned(), imports.join("\n")];
    blocks.extend(parts.iter().map(|part| part.code.clone()));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn generate(imported: &str, body: &str) -> Part {
    let function = block("pub fn generate(g: &mut Gen) -> String", body);
    Part {
        imports: vec![format!("use crate::{imported};")],
        code: format!("{GENERATE_DOC}{function}"),
    }
}

fn brute(imports: Vec<String>, body: &str) -> Part {
    Part {
        imports,
        code: format!("{BRUTE_DOC}{}", block("pub fn brute(input: &str) -> String", body)),
    }
}

/// A `brute` that reads its input as a new solution does.
fn reading_brute(reader: Reader) -> Part {
    let Reader { imports, code } = reader.reading_from("input");
    brute(imports, &format!("{code}todo!()"))
}
