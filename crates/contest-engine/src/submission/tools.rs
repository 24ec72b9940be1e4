//! Builds the Rust files that serve a problem: stress files, checkers, interactors and other solutions.

use anyhow::{Result, ensure};
use contest_base::files;
use contest_base::progress;
use contest_base::units::Bytes;
use contest_workspace::compile::crates::Wanted;
use contest_workspace::compile::rustc::{Compilation, Root};
use contest_workspace::compile::stack;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::{Problem, features};
use std::path::{Path, PathBuf};

/// Fast enough for a slow solution.
const FLAGS: [&str; 3] = ["-O", "-Cstrip=debuginfo", "--crate-name=tool"];
const CHECKS: [&str; 2] = ["-Coverflow-checks=on", "-Cdebug-assertions=on"];

/// Whether overflows and debug assertions stop a program. That keeps a trusted answer honest.
#[derive(Clone, Copy, PartialEq)]
pub enum Checks {
    On,
    Off,
}

/// Builds `file` against the dependencies of the problem's package. With `main`, that text is the
/// crate's root, and takes the file in as a module by its absolute path.
pub fn build(problem: &Problem, file: &Path, main: Option<&str>) -> Result<PathBuf> {
    compile(problem, file, main, Checks::On, stack::FOR_TOOLS)
}

/// Builds a whole solution that is not the problem's own, against the same dependencies.
pub fn build_solution(
    problem: &Problem,
    file: &Path,
    checks: Checks,
    stack: Bytes,
) -> Result<PathBuf> {
    compile(problem, file, None, checks, stack)
}

fn compile(
    problem: &Problem,
    file: &Path,
    main: Option<&str>,
    checks: Checks,
    stack: Bytes,
) -> Result<PathBuf> {
    let file = &std::path::absolute(file)?;
    let own_text = files::read_text(file, files::CONFIG_LIMIT)?;
    let compiler = Compiler::local(problem.workspace)?;
    let libraries = compiler.build_crates(problem.workspace, &dependencies(problem, &own_text))?;
    let (text, root) = match main {
        // The digest makes an edit a new entry, even one that is saved while the compiler runs.
        Some(main) => (format!("{main}\n// {}\n", files::digest(&own_text)), Root::WithModules),
        None => (own_text, Root::File(file.clone())),
    };
    let _compiling = progress::begin(format!("compiling {}", files::shown(file)));
    let edition = problem.target.edition().max(2018);
    let mut flags = FLAGS.map(String::from).to_vec();
    if checks == Checks::On {
        flags.extend(CHECKS.map(String::from));
    }
    flags.extend(stack::flag(compiler.host(), || stack));
    let compilation = Compilation {
        flags,
        libraries,
        root,
        ..Compilation::new(problem.workspace.scratch(), &compiler, text, edition)
    };
    let compiled = compilation.run()?;
    let name = files::shown(file);
    ensure!(!compiled.has_failed(), "{name} does not compile:\n{}", compiled.errors());
    Ok(compiled.output)
}

/// The dependencies that a file may use. It can only use those that it names, unless it has
/// further files of its own.
fn dependencies<'a>(problem: &Problem<'a>, text: &str) -> Vec<Wanted<'a>> {
    let metadata = &problem.workspace.metadata;
    let active = features::activate(metadata, problem.package_index, problem.target);
    let mut named = active[&problem.package_index].dependencies.clone();
    let own_library = problem.package().library();
    named.extend(own_library.map(|library| (library.crate_name(), problem.package_index)));

    let has_word = |word: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
    };
    let declares_module =
        text.lines().any(|line| line.contains("mod ") && line.trim_end().ends_with(';'));
    let has_more_files = declares_module || text.contains("include!");
    named.retain(|name, _| has_more_files || has_word(name));

    let wanted = |(name, index): (String, usize)| {
        let package = &metadata.packages[index];
        Wanted {
            name,
            package,
            version: package.is_from_registry().then(|| format!("={}", package.version)),
            features: active[&index].features.iter().cloned().collect(),
            has_default_features: false,
        }
    };
    named.into_iter().map(wanted).collect()
}
