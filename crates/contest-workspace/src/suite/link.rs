//! Adds a folder's cases to a suite by naming the folder, so that large files are not copied.

use super::edit::Edit;
use super::layout::Layout;
use super::pairs::Pair;
use super::shelf::with_entry;
use super::{Data, Kind, Suite, placed};
use anyhow::{Result, ensure};
use contest_base::files;
use contest_base::files::with_slashes;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

/// Gives the suite at `path` an `extend` entry for each group of the pairs, which are in `folder`.
/// Returns how many cases it gained. `None`, with nothing changed, if no entries can give exactly
/// these pairs: an entry pairs files by their stems. The caller holds a lock.
pub fn link(path: &Path, folder: &Path, pairs: &[Pair]) -> Result<Option<usize>> {
    let mut edit = Edit::open(path)?;
    let before = Suite::parse(&edit.text, path, None, None)?;
    let shown = files::shown(path);
    ensure!(before.kind != Kind::Unsubmittable, "{shown}: an Unsubmittable suite holds no cases");
    // An entry's path goes through the suite's folder, so that has to exist.
    let home = path.with_file_name(".");
    std::fs::create_dir_all(path.with_file_name(""))?;

    let (mut wanted, mut globs) = (pairs_in_files(&before)?, BTreeSet::new());
    let known = wanted.len();
    for Pair { input, answer, .. } in pairs {
        let Some(answer) = answer else { return Ok(None) };
        let is_new = wanted.insert([dunce::canonicalize(input)?, dunce::canonicalize(answer)?]);
        if is_new {
            globs.insert([glob(input.strip_prefix(folder)?), glob(answer.strip_prefix(folder)?)]);
        }
    }
    let way = way_between(&dunce::canonicalize(home)?, &dunce::canonicalize(folder)?);
    for [inputs, answers] in &globs {
        let layout = Layout::of(&edit.text)?;
        edit.text = with_entry(&layout, &way, inputs, answers).map_err(|it| placed(path, it))?;
    }
    let Ok(after) = Suite::parse(&edit.text, path, None, None) else { return Ok(None) };
    let gained = wanted.len() - known;
    if pairs_in_files(&after)? != wanted || after.cases.len() > before.cases.len() + gained {
        return Ok(None);
    }
    edit.save()?;
    Ok(Some(gained))
}

/// The input and the answer of each case that has both in files.
fn pairs_in_files(suite: &Suite) -> Result<BTreeSet<[PathBuf; 2]>> {
    let mut pairs = BTreeSet::new();
    for case in &suite.cases {
        if let (Data::File(input), Some(Data::File(answer))) = (&case.input, &case.expected) {
            pairs.insert([dunce::canonicalize(input)?, dunce::canonicalize(answer)?]);
        }
    }
    Ok(pairs)
}

/// `/in/*.txt` for `in/1.txt`.
fn glob(file: &Path) -> String {
    let any = file.with_file_name("*").with_extension(file.extension().unwrap_or_default());
    format!("/{}", with_slashes(&any))
}

/// A relative path, which stays right when both folders move together, unless they share only a root.
fn way_between(from: &Path, to: &Path) -> String {
    let shared =
        from.ancestors().find(|shared| to.starts_with(shared) && shared.parent().is_some());
    let Some(shared) = shared else { return with_slashes(to) };
    let depth = shared.components().count();
    let up = from.components().skip(depth).map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(to.components().skip(depth)).collect();
    if way.starts_with("..") { with_slashes(&way) } else { format!("./{}", with_slashes(&way)) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::pairs;

    /// What linking a folder with these files gives, each of two times, and then the suite's text.
    fn linked(names: &str) -> ([Option<usize>; 2], String) {
        let top = tempfile::tempdir().unwrap();
        let (path, folder) = (top.path().join("testcases/a.yml"), top.path().join("my: tests"));
        names.split(' ').for_each(|name| files::write(&folder.join(name), name).unwrap());
        let pairs = pairs::find(&folder).unwrap();
        let gained = [(); 2].map(|()| link(&path, &folder, &pairs).unwrap());
        (gained, std::fs::read_to_string(path).unwrap_or_default())
    }

    #[test]
    fn each_group_of_files_gets_one_entry_once() {
        for (names, cases, entries) in [
            ("in/1.in in/2.in out/1.out out/2.out", 2, 1),
            ("1.in 1.ans notes.md", 1, 1),
            ("sample/1.in sample/1.ans secret/2.in secret/2.ans", 2, 2),
            ("info.toml in/1.in out/1.out gen/1.in sol/correct.cpp", 1, 1),
        ] {
            let (gained, text) = linked(names);
            assert_eq!(gained, [Some(cases), Some(0)], "{names}");
            assert_eq!(text.matches("../my: tests").count(), entries, "{text}");
        }
    }

    #[test]
    fn files_that_no_entry_can_pair_change_nothing() {
        for names in
            ["input/input0.txt output/output0.txt", "1.in 1.out 2.in", "[a]/1.in [a]/1.out"]
        {
            assert_eq!(linked(names), ([None; 2], String::new()), "{names}");
        }
    }
}
