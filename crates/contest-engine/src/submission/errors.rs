//! What to tell the user when a solution does not compile.

use super::diagnostics;
use super::failure::{Failure, as_notes};
use super::origins::Origins;
use super::stage::{Rejection, Stage, places};
use contest_base::files;
use contest_bundle::Text;
use contest_workspace::cargo::{Diagnostic, Target};
use contest_workspace::compile::rustc::{Compilation, Root};
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::metadata::Package;
use contest_workspace::{Problem, features, offered};
use rustc_hash::FxHashSet;

fn is_separator(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// Whether a word is in most code, so that finding it in a library says nothing.
fn is_everyones(word: &str) -> bool {
    const COMMON: [&str; 11] =
        ["", "mut", "integer", "bool", "char", "str", "String", "Vec", "Option", "usize", "isize"];
    let is_number_type =
        word.strip_prefix(['i', 'u', 'f']).is_some_and(|bits| bits.parse::<u8>().is_ok());
    COMMON.contains(&word) || is_number_type
}

/// Whether the unpruned bundle, whose text is `whole`, may compile where the pruned one did not.
///
/// Trying it takes seconds, and most errors are plain mistakes. It cannot help if some error is in the
/// solution and quotes nothing of a library's, as "expected `usize`, found `i32`" does not.
pub fn may_come_from_pruning(stage: &Stage, rejection: &Rejection, whole: &Text) -> bool {
    let in_libraries = whole.map.iter().filter(|(_, place)| !stage.bundler.is_solutions(*place));
    let names =
        in_libraries.filter_map(|&(start, _)| whole.text[start..].split(is_separator).next());
    let names: FxHashSet<_> = names.collect();
    let is_librarys = |word: &str| names.contains(word) && !is_everyones(word);
    let is_plain_mistake = |error: &Diagnostic| {
        let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
        let texts = labels.chain([&*error.message]);
        let quotes = texts.flat_map(|text| text.split('`').skip(1).step_by(2));
        let place = places(&rejection.program, error).next();
        place.is_some_and(|place| stage.bundler.is_solutions(place))
            && !quotes.flat_map(|quote| quote.split(is_separator)).any(is_librarys)
    };
    !rejection.errors.iter().any(is_plain_mistake)
}

/// The errors of the pruned bundle. The whole one has them too, maybe among others, and where it is
/// known its wording is taken, as only it can suggest a name that was pruned.
pub fn explain(stage: &Stage, pruned: Rejection, whole: Option<Rejection>) -> Failure {
    let place = |program: &Text, error: &Diagnostic| places(program, error).last();
    let wanted: Vec<_> = pruned.errors.iter().map(|error| place(&pruned.program, error)).collect();
    let mut shown = pruned;
    if let Some(mut whole) = whole {
        whole.errors.retain(|error| wanted.contains(&place(&whole.program, error)));
        if !whole.errors.is_empty() {
            shown = whole;
        }
    }
    let Rejection { program, errors, release } = shown;

    let (sources, edition) = (&stage.bundler.sources, stage.bundler.edition);
    let origins = Origins::new(program, sources);
    let mut text = format!(
        "does not compile for {} (rustc {release}, edition {edition})\n{}",
        stage.judge.name,
        diagnostics::render(&origins, errors.iter())
    );
    let files = errors.iter().filter_map(|error| places(origins.program(), error).next());
    let mut editions = files.filter_map(|place| Some(sources.get(place.file)?.edition));
    if let Some(own) = editions.find(|&own| own != edition) {
        text += &format!("\nnote: that file is written in edition {own}");
    }
    Failure::Solution(text + &as_notes(&offered::version_differences(&stage.problem, stage.judge)))
}

/// The compiler's words for a syntax error that the bundler has found and described as `complaint`.
/// Cargo would first build every dependency, so each local crate is given to rustc alone.
pub fn of_syntax(problem: &Problem, complaint: &str) -> Option<String> {
    let metadata = &problem.workspace.metadata;
    let used = features::activate(metadata, problem.package_index, problem.target).into_keys();
    let local = used.map(|index| &metadata.packages[index]).filter(|used| used.source.is_none());
    let mut crates = [problem.target].into_iter().chain(local.filter_map(Package::library));
    let text = crates.find_map(|target| syntax_errors(problem, target, complaint))?;
    Some(format!("does not compile\n{}", text.trim_end()))
}

/// Those that are in the file which `complaint` starts with.
fn syntax_errors(problem: &Problem, target: &Target, complaint: &str) -> Option<String> {
    let here = std::env::current_dir().ok()?;
    let mut flags =
        ["--crate-name=main", "--crate-type=lib", "--emit=metadata"].map(String::from).to_vec();
    flags.push(format!("--remap-path-prefix={}=", here.display()));
    let (scratch, compiler) =
        (problem.workspace.scratch(), Compiler::local(problem.workspace).ok()?);
    let compilation = Compilation {
        flags,
        root: Root::File(target.src_path.clone()),
        ..Compilation::new(scratch, &compiler, String::new(), target.edition())
    };
    let diagnostics = compilation.run().ok()?.diagnostics;

    // The compiler gets no crates, so all that it says once it has begun to look names up is noise.
    let is_about_names = |error: &&Diagnostic| {
        error.code().starts_with("E04") || error.message.starts_with("cannot find")
    };
    let is_in_that_file = |error: &&Diagnostic| {
        let file = error.primary().and_then(|span| dunce::canonicalize(&span.file_name).ok());
        file.is_some_and(|file| complaint.starts_with(&files::shown(&file)))
    };
    let errors = diagnostics.iter().filter(|found| found.is_error());
    let errors = errors.take_while(|error| !is_about_names(error)).filter(is_in_that_file);
    let text: String = errors.filter_map(|error| error.rendered.as_deref()).collect();
    if text.is_empty() { None } else { Some(text) }
}
