//! Writes suites that cargo-compete reads too, and adds a case without touching the other lines.

use super::edit::Edit;
use super::layout::Layout;
use super::shelf::{Shelf, holds};
use super::text::case_entry;
use super::{Case, Data, Kind, Suite, file_stem, numbered, placed, read, yaml};
use anyhow::{Result, ensure};
use std::path::Path;

/// A case of more bytes than this is kept in files, so that the suite stays quick to read and edit.
const LARGE: usize = 64 << 10;

/// What [`append`] did.
#[derive(Debug, PartialEq, Eq)]
pub enum Stored {
    Added(String),
    AlreadyThere(String),
}

/// Adds a case called `name`, with a number after it if that is taken. The caller holds a lock.
pub fn append(path: &Path, name: &str, input: &str, expected: Option<&str>) -> Result<Stored> {
    let mut store = Store::open(path)?;
    let stored = store.add(name, input, expected)?;
    store.save().map(|()| stored)
}

/// A suite that cases are being added to. Whoever opens one holds a lock until it is saved.
pub struct Store<'a> {
    edit: Edit<'a>,
    cases: Vec<Case>,
    shelf: Option<Shelf>,
    /// Whether even small cases go into files.
    pub prefers_files: bool,
}

impl<'a> Store<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let edit = Edit::open(path)?;
        let Suite { kind, mut cases, .. } = Suite::parse(&edit.text, path, None, None)?;
        let shown = contest_base::files::shown(path);
        ensure!(kind != Kind::Unsubmittable, "{shown}: an Unsubmittable suite holds no cases");
        // The case that an interactor gets for want of any is not a stored one.
        cases.retain(|case| case.input != Data::Text("".into()) || case.name != "#1");
        Ok(Self { edit, cases, shelf: None, prefers_files: false })
    }

    pub fn add(&mut self, name: &str, input: &str, expected: Option<&str>) -> Result<Stored> {
        let is_same = |case: &&Case| {
            holds(&case.input, input)
                && match (&case.expected, expected) {
                    (Some(own), Some(expected)) => holds(own, expected),
                    (own, _) => own.is_none() && expected.is_none(),
                }
        };
        if let Some(case) = self.cases.iter().find(is_same) {
            return Ok(Stored::AlreadyThere(case.name.clone()));
        }
        let is_large = input.len() + expected.map_or(0, str::len) > LARGE;
        let case = if is_large || self.prefers_files {
            self.add_as_files(name, input, expected)?
        } else {
            let name = self.free_name(name, |_| true);
            self.edit.text = with_case(&self.edit.text, &name, input, expected)
                .map_err(|fault| placed(self.edit.path, fault))?;
            Case::new(&name, input, expected, &Suite::default())
        };
        let stored = Stored::Added(case.name.clone());
        self.cases.push(case);
        Ok(stored)
    }

    fn add_as_files(&mut self, name: &str, input: &str, expected: Option<&str>) -> Result<Case> {
        let Edit { path, text, .. } = &mut self.edit;
        let find = || Shelf::of(path, text).map_err(|fault| placed(path, fault));
        let shelf = self.shelf.take().map_or_else(find, Ok)?;
        let name = self.free_name(&file_stem(name), |name| !shelf.has(name));
        self.shelf.insert(shelf).put(&name, input, expected)
    }

    fn free_name(&self, name: &str, is_usable: impl Fn(&str) -> bool) -> String {
        let is_unused = |name: &str| self.cases.iter().all(|case| case.name != name);
        numbered(name).find(|name| is_unused(name) && is_usable(name)).unwrap_or_default()
    }

    pub fn save(self) -> Result<()> {
        self.edit.save()
    }
}

/// The text with one more entry under `cases`, and no other change to what it means.
fn with_case(text: &str, name: &str, input: &str, expected: Option<&str>) -> Result<String> {
    let layout = Layout::of(text)?;
    let mut wanted = read::suite(&layout.document)?;
    wanted.cases.push(Case::new(name, input, expected, &wanted));
    let reads_as = |text: &str| -> Result<Suite> { read::suite(&yaml::parse(text)?) };
    layout
        .with_item("cases", |indent| case_entry(name, input, expected, indent))
        .into_iter()
        .find(|text| reads_as(text).is_ok_and(|suite| suite == wanted))
        .ok_or_else(|| {
            let cause = "cannot add to this list; write `cases` as one `- in:` entry after another";
            layout.fault("cases", cause)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &str = "# mine\ntype: Batch\nmatch: Lines\n";

    #[test]
    fn any_text_can_be_added_to_any_layout_and_every_line_stays() {
        let layouts = [
            "",
            "cases: [] # none yet\n\nextend: []\n",
            "cases:\n",
            "cases:\n- in: a\n  out: b\n\n# about the files\nextend: []",
            "cases:\n    # first\n    - in: |+\n        a\n\n\ntimelimit: 2s\n",
            "cases:\n  - in: |\n      # a maze\n    out: >\n...\n",
        ];
        let pieces = [
            "1", " ", "\n", "\n", "#", "- ", ": ", "\"", "\\", "\t", "\r", "\0", "é", "\u{2028}",
            "---", "~", "[", "|",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        for layout in layouts {
            let mut text = contest_base::files::with_last_newline(format!("{HEAD}{layout}"));
            for _ in 0..40 {
                let [name, input, answer] = [(); 3].map(|()| {
                    (0..rng.usize(..8))
                        .map(|_| pieces[rng.usize(..pieces.len())])
                        .collect::<String>()
                        + ["", "\n"][rng.usize(..2)]
                });
                let edited = with_case(&text, &name, &input, Some(&answer)).unwrap();
                let suite = read::suite(&yaml::parse(&edited).unwrap()).unwrap();
                let added = Case::new("", &input, Some(&answer), &suite);
                assert!(
                    suite
                        .cases
                        .iter()
                        .any(|case| case.input == added.input && case.expected == added.expected)
                );
                let mut rest = edited.lines();
                assert!(
                    text.lines()
                        .all(|old| old.starts_with("cases:") || rest.any(|line| line == old)),
                    "{edited}"
                );
                assert_eq!(edited.contains("# none yet"), layout.contains("# none yet"));
                text = edited;
            }
        }
    }

    #[test]
    fn a_case_is_stored_once_and_a_large_one_in_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yml");
        let large = "1\n".repeat(LARGE);
        let other = large.replace('1', "2");
        for (name, input, answer, stored) in [
            ("case", "1\n", Some("2\n"), Stored::Added("case".into())),
            ("other", "1\n", Some("2\n"), Stored::AlreadyThere("case".into())),
            ("case", &*large, Some("3\n"), Stored::Added("case-2".into())),
            ("other", &*large, Some("3\n"), Stored::AlreadyThere("case-2".into())),
            ("../up", &*other, None, Stored::Added("_.._up".into())),
            ("case", "1\n", None, Stored::Added("case-3".into())),
        ] {
            assert_eq!(append(&path, name, input, answer).unwrap(), stored);
        }
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(text.len() < 500 && text.matches("path: ./a\n").count() == 1, "{text}");
        let cases = Suite::load(&path, None, None).unwrap().unwrap().cases;
        assert_eq!(cases.len(), 4);
        assert_eq!(cases[3].expected, Some(Data::File(folder.path().join("a/out/case-2.txt"))));
    }

    #[test]
    fn a_folder_that_serves_another_entry_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yml");
        let entry = "extend:\n- {type: Text, path: a, in: '*.txt', out: '*.out'}\n";
        std::fs::write(&path, format!("{HEAD}{entry}")).unwrap();
        append(&path, "big", &"1".repeat(LARGE), Some("1")).unwrap();
        let cases = Suite::load(&path, None, None).unwrap().unwrap().cases;
        assert_eq!(cases.len(), 1);
        assert_eq!(cases[0].input, Data::File(folder.path().join("a-2/in/big.txt")));
    }

    #[test]
    fn a_list_in_brackets_is_refused_and_not_damaged() {
        let fault = with_case(&format!("{HEAD}cases: [{{in: a, out: b}}]\n"), "case", "1\n", None)
            .unwrap_err();
        assert!(fault.to_string().starts_with("4: cannot add"), "{fault}");
    }
}
