//! Finds the cases in a folder of test data.

use anyhow::{Context, Result, bail, ensure};
use contest_base::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What extensions, folders and parts of names are called on each side.
const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_WORDS: [&str; 9] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "exp", "sol"];

/// Notes on a case, and pictures of it.
const NO_ANSWERS: [&str; 8] = ["desc", "hint", "md", "yaml", "png", "jpg", "svg", "html"];

pub struct Pair {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Input,
    Answer,
}

/// One side of a case.
struct Half {
    name: String,
    path: PathBuf,
}

/// The pairs at any depth, by name: `1.in` with `1.out`, `in/1.txt` with `out/1.txt`, and
/// `input/input00.txt` with `output/output00.txt`.
pub fn find(folder: &Path) -> Result<Vec<Pair>> {
    let shown = files::shown(folder);
    let own_name = dunce::canonicalize(folder)?.file_name().unwrap_or_default().to_owned();
    let (mut inputs, mut answers, mut others) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    let mut paths = visible_files(folder).with_context(|| format!("cannot read {shown}"))?;
    // A problem of Library Checker also has its generators' inputs, and solutions in `sol/`.
    if folder.join("info.toml").is_file() && folder.join("in").is_dir() {
        paths.retain(|path| ["in", "out"].iter().any(|part| path.starts_with(folder.join(part))));
    }
    for path in paths {
        let Some((side, name)) = classify(path.strip_prefix(folder)?, &own_name.to_string_lossy())
        else {
            if !NO_ANSWERS.contains(&&*lowercase(path.extension())) {
                others.insert(lowercase(path.file_stem()), path);
            }
            continue;
        };
        let halves = if side == Side::Input { &mut inputs } else { &mut answers };
        if let Some(twin) = halves.insert(name.to_lowercase(), Half { name, path: path.clone() }) {
            bail!("{} and {} are for the same case", files::shown(&twin.path), files::shown(&path));
        }
    }
    let mut pairs = pair_up(inputs, answers)?;
    pairs.sort_by_key(|pair| pair.name.to_lowercase());
    for Pair { input, .. } in pairs.iter().filter(|pair| pair.answer.is_none()) {
        if let Some(other) = others.get(&lowercase(input.file_stem())) {
            bail!(
                "{} has no answer, unless that is {}; rename it to end in `.out`, or move it away",
                files::shown(input),
                files::shown(other)
            );
        }
    }
    ensure!(!pairs.is_empty(), "{shown} has no `.in` files and no folder `in`");
    Ok(pairs)
}

fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut paths = Vec::new();
    for entry in
        walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible)
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// Pairs the halves by their whole names, and those that are left by their names without a side.
fn pair_up(
    inputs: BTreeMap<String, Half>,
    mut answers: BTreeMap<String, Half>,
) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    for (key, Half { name, path }) in inputs {
        pairs.push(Pair { name, input: path, answer: answers.remove(&key).map(|half| half.path) });
    }
    let mut unanswered = BTreeMap::new();
    for pair in pairs.iter_mut().filter(|pair| pair.answer.is_none()) {
        unanswered.insert(without_side(&pair.name).to_lowercase(), pair);
    }
    for Half { name, path } in answers.into_values() {
        let Some(pair) = unanswered.remove(&without_side(&name).to_lowercase()) else {
            bail!("{} has no input file", files::shown(&path));
        };
        pair.answer = Some(path);
        let bare = without_side(&pair.name);
        if !bare.is_empty() {
            pair.name = bare;
        }
    }
    Ok(pairs)
}

/// Whether the file, whose `path` starts in a folder of test data, is named as an answer.
pub(super) fn is_answer(path: &Path) -> bool {
    classify(path, "").is_some_and(|(side, _)| side == Side::Answer)
}

fn lowercase(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn side_of(word: &str) -> Option<Side> {
    let word = word.to_lowercase();
    if INPUT_WORDS.contains(&&*word) {
        Some(Side::Input)
    } else if ANSWER_WORDS.contains(&&*word) {
        Some(Side::Answer)
    } else {
        None
    }
}

/// The runs of letters, of digits and of other characters: `input`, `_`, `00`.
fn runs(name: &str) -> Vec<String> {
    let kind = |c: &char| (c.is_alphabetic(), c.is_numeric());
    let characters = Vec::from_iter(name.chars());
    characters.chunk_by(|a, b| kind(a) == kind(b)).map(String::from_iter).collect()
}

/// `sample_input_1` and `sample_output_1` both give `sample-1`.
fn without_side(name: &str) -> String {
    let mut runs = runs(name);
    runs.retain(|run| run.starts_with(char::is_alphanumeric) && side_of(run).is_none());
    runs.join("-")
}

/// Which side of which case a file is: by its extension, or else its folder, or else a word in the
/// name of a `.txt` file. `path` starts below a folder that is called `top`.
fn classify(path: &Path, top: &str) -> Option<(Side, String)> {
    let mut steps: Vec<_> = path.parent()?.iter().map(|step| step.to_string_lossy()).collect();
    let by_folder = side_of(steps.last().map_or(top, |step| step));
    if by_folder.is_some() {
        steps.pop();
    }
    let (stem, extension) = (path.file_stem()?.to_string_lossy(), lowercase(path.extension()));
    let mut side = side_of(&extension).or(by_folder);
    if side.is_none() && ["txt", ""].contains(&&*extension) {
        side = runs(&stem).iter().find_map(|run| side_of(run));
    }
    steps.push(stem);
    Some((side?, steps.join("-")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair as `NAME=ANSWER`, or the error.
    fn found(top: &str, paths: &str) -> String {
        let temporary = tempfile::tempdir().unwrap();
        let folder = temporary.path().join(top);
        paths.split(' ').for_each(|path| files::write(&folder.join(path), path).unwrap());
        let describe = |pair: Pair| {
            let answer = pair.answer.map(|path| std::fs::read_to_string(path).unwrap());
            format!("{}={}", pair.name, answer.unwrap_or_default())
        };
        match find(&folder) {
            Ok(pairs) => Vec::from_iter(pairs.into_iter().map(describe)).join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn each_layout_pairs_up_or_says_why_not() {
        for (paths, pairs) in [
            ("1.in 1.sol 2.in 2.ANS 3.in 3.desc README.md", "1=1.sol 2=2.ANS 3="),
            ("secret/big.01.in secret/big.01.ans", "secret-big.01=secret/big.01.ans"),
            ("a/in/1.txt a/Out/1.out", "a-1=a/Out/1.out"),
            ("in/1.txt answers/1.txt", "1=answers/1.txt"),
            ("input/input00.txt output/output00.txt", "00=output/output00.txt"),
            ("in/input0.txt out/input0.txt", "input0=out/input0.txt"),
            ("sample_input_1.txt sample_output_1.txt", "sample-1=sample_output_1.txt"),
            ("input.txt output.txt", "input=output.txt"),
        ] {
            assert_eq!(found("data", paths), pairs);
        }
        assert_eq!(found("in", "0000.txt"), "0000=");
        for (paths, fault) in [
            ("1.in 1.right", "has no answer, unless"),
            ("in/1.txt jury/1.txt", "has no answer, unless"),
            ("1.in 2.out", "2.out has no input file"),
            ("1.in 1.out 1.ans", "for the same case"),
        ] {
            assert!(found("data", paths).contains(fault), "{paths}");
        }
    }
}
