//! Finds the cases in a folder of test data.

use anyhow::{Context, Result, bail, ensure};
use contest_base::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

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

/// The pairs at any depth, by name: `1.in` with `1.out` or `1.ans`, and `in/1.txt` with `out/1.txt`.
pub fn find(folder: &Path) -> Result<Vec<Pair>> {
    let shown = files::shown(folder);
    let own_name = dunce::canonicalize(folder)?.file_name().unwrap_or_default().to_owned();
    let (mut inputs, mut answers) = (BTreeMap::new(), BTreeMap::new());
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    for entry in
        walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible)
    {
        let path = entry.with_context(|| format!("cannot read {shown}"))?.into_path();
        let found = classify(path.strip_prefix(folder)?, &own_name.to_string_lossy());
        let Some((side, name)) = found.filter(|_| path.is_file()) else { continue };
        let files = if side == Side::Input { &mut inputs } else { &mut answers };
        if let Some((_, twin)) = files.insert(name.to_lowercase(), (name, path.clone())) {
            bail!("{} and {} are for the same case", files::shown(&twin), files::shown(&path));
        }
    }
    let pair = |(key, (name, input))| Pair {
        name,
        input,
        answer: answers.remove(&key).map(|(_, answer)| answer),
    };
    let pairs: Vec<_> = inputs.into_iter().map(pair).collect();
    if let Some((_, orphan)) = answers.values().next() {
        bail!("{} has no input file", files::shown(orphan));
    }
    ensure!(!pairs.is_empty(), "{shown} has no `.in` files and no folder `in`");
    Ok(pairs)
}

/// Which side of which case a file is. `path` starts below a folder that is called `top`.
fn classify(path: &Path, top: &str) -> Option<(Side, String)> {
    let side = |word: &str| match &*word.to_lowercase() {
        "in" | "input" => Some(Side::Input),
        "out" | "output" | "ans" => Some(Side::Answer),
        _ => None,
    };
    let mut steps: Vec<_> = path.parent()?.iter().map(|step| step.to_string_lossy()).collect();
    let by_folder = side(steps.last().map_or(top, |step| step));
    if by_folder.is_some() {
        steps.pop();
    }
    let by_extension = side(&path.extension().unwrap_or_default().to_string_lossy());
    steps.push(path.file_stem()?.to_string_lossy());
    Some((by_extension.or(by_folder)?, steps.join("-")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_extension_or_its_folder() {
        for (top, path, wanted) in [
            ("data", "1.in", Some((Side::Input, "1"))),
            ("data", "secret/big.01.ANS", Some((Side::Answer, "secret-big.01"))),
            ("data", "in/1.txt", Some((Side::Input, "1"))),
            ("data", "a/Out/1.out", Some((Side::Answer, "a-1"))),
            ("in", "0000.txt", Some((Side::Input, "0000"))),
            ("data", "README.md", None),
        ] {
            let wanted = wanted.map(|(side, name)| (side, name.to_owned()));
            assert_eq!(classify(Path::new(path), top), wanted, "{path}");
        }
    }
}
