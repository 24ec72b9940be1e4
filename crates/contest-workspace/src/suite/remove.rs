//! Takes a case out of a suite.

use super::edit::Edit;
use super::layout::Layout;
use super::{Data, Suite, placed, read, yaml};
use anyhow::{Context, Result, bail, ensure};
use contest_base::files;
use std::path::{Path, PathBuf};

/// Returns the files that were deleted, if the case had its own. The caller holds a lock.
pub fn remove(path: &Path, name: &str) -> Result<Vec<PathBuf>> {
    let shown = files::shown(path);
    ensure!(path.exists(), "there is no suite {shown}");
    let mut edit = Edit::open(path)?;
    let suite = Suite::parse(&edit.text, path, None, None)?;
    let case = suite.case(name).with_context(|| shown.clone())?;
    let places = Vec::from_iter((0..suite.cases.len()).filter(|&at| suite.cases[at].name == name));
    let [index] = places[..] else {
        bail!("{shown}: {} cases are named `{name}`; take the one out by hand", places.len());
    };
    if let Data::File(input) = &case.input {
        return delete_files(path, input, case.expected.as_ref());
    }
    edit.text = without_case(&edit.text, index).map_err(|fault| placed(path, fault))?;
    edit.save()?;
    Ok(Vec::new())
}

fn delete_files(suite: &Path, input: &Path, expected: Option<&Data>) -> Result<Vec<PathBuf>> {
    let mut paths = vec![input.to_owned()];
    if let Some(Data::File(answer)) = expected {
        paths.push(answer.clone());
    }
    let own_folder = dunce::canonicalize(suite.with_file_name("."))?;
    for path in &paths {
        ensure!(
            dunce::canonicalize(path.with_file_name("."))?.starts_with(&own_folder),
            "{} is outside the suite's folder, and may serve others; delete it yourself",
            files::shown(path)
        );
    }
    for path in &paths {
        std::fs::remove_file(path)
            .with_context(|| format!("cannot delete {}", files::shown(path)))?;
    }
    Ok(paths)
}

/// The text without that entry of `cases`, and no other change to what it means.
fn without_case(text: &str, index: usize) -> Result<String> {
    let layout = Layout::of(text)?;
    // A case without a name is known by its number, which may change.
    let unnamed = |mut suite: Suite| {
        for case in &mut suite.cases {
            case.name.clear();
        }
        suite
    };
    let mut wanted = unnamed(read::suite(&layout.document)?);
    if index < wanted.cases.len() {
        wanted.cases.remove(index);
        if let Some(edited) = layout.without_item("cases", index)
            && yaml::parse(&edited)
                .and_then(|it| read::suite(&it))
                .is_ok_and(|it| unnamed(it) == wanted)
        {
            return Ok(edited);
        }
    }
    Err(layout.fault("cases", "cannot take a case out of this layout; edit it by hand"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_lines_of_the_case_go() {
        let [head, tail] = ["type: Batch\ncases: # mine\n", "\n# files\nextend: []\n"];
        let [first, note, second] = ["  - in: |\n      #.#\n", "  # big\n", "  -\n    in: b\n"];
        let text = [head, first, note, second, tail].concat();
        assert_eq!(without_case(&text, 0).unwrap(), [head, note, second, tail].concat());
        let text = without_case(&text, 1).unwrap();
        assert_eq!(text, [head, first, note, tail].concat());
        let empty = ["type: Batch\ncases: [] # mine\n", note, tail].concat();
        assert_eq!(without_case(&text, 0).unwrap(), empty);
        assert!(without_case("type: Batch\ncases: [{in: a}, {in: b}]\n", 0).is_err());
    }
}
