//! Writes suites that cargo-compete reads too, and adds a case without touching the other lines.

use super::edit::Edit;
use super::known::Known;
use super::layout::Layout;
use super::shelf::Shelf;
use super::text::Entry;
use super::{Case, Data, Kind, Suite, file_stem, placed, read, yaml};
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
/// If it is dropped unsaved, no trace of the new cases is left.
pub struct Store<'a> {
    edit: Edit<'a>,
    known: Known,
    /// The cases that are yet to be written into the suite's text.
    inline: Vec<Entry>,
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
        let known = Known::of(cases);
        Ok(Self { edit, known, inline: Vec::new(), shelf: None, prefers_files: false })
    }

    pub fn add(&mut self, name: &str, input: &str, expected: Option<&str>) -> Result<Stored> {
        self.add_with_starts(name, input, expected, &[])
    }

    /// A case that goes into files has no place for its [`Case::test_starts`].
    pub(super) fn add_with_starts(
        &mut self,
        name: &str,
        input: &str,
        expected: Option<&str>,
        test_starts: &[usize],
    ) -> Result<Stored> {
        if let Some(name) = self.known.find(input, expected) {
            return Ok(Stored::AlreadyThere(name));
        }
        let is_large = input.len() + expected.map_or(0, str::len) > LARGE;
        let name = if is_large || self.prefers_files {
            self.add_as_files(name, input, expected)?
        } else {
            let name = self.known.take_name(name, &|_| true);
            let expected = expected.map(String::from);
            let test_starts = test_starts.to_vec();
            self.inline.push(Entry {
                name: name.clone(),
                input: input.into(),
                expected,
                test_starts,
            });
            name
        };
        self.known.insert(&name, input, expected);
        Ok(Stored::Added(name))
    }

    /// Returns the name that the case gets.
    fn add_as_files(&mut self, name: &str, input: &str, expected: Option<&str>) -> Result<String> {
        let Edit { path, text, .. } = &mut self.edit;
        let shelf = match &mut self.shelf {
            Some(shelf) => shelf,
            none => none.insert(Shelf::of(path, text).map_err(|fault| placed(path, fault))?),
        };
        let name = self.known.take_name(&file_stem(name), &|name| !shelf.has(name));
        shelf.put(&name, input, expected)?;
        Ok(name)
    }

    pub fn save(mut self) -> Result<()> {
        if !self.inline.is_empty() {
            self.edit.text = with_cases(&self.edit.text, &self.inline)
                .map_err(|fault| placed(self.edit.path, fault))?;
        }
        self.edit.save()?;
        if let Some(shelf) = self.shelf {
            shelf.keep();
        }
        Ok(())
    }
}

/// The text with more entries under `cases`, and no other change to what it means.
fn with_cases(text: &str, cases: &[Entry]) -> Result<String> {
    let layout = Layout::of(text)?;
    let mut wanted = read::suite(&layout.document)?;
    for Entry { name, input, expected, test_starts } in cases {
        let case = Case::new(name, input, expected.as_deref(), &wanted);
        wanted.cases.push(Case { test_starts: test_starts.clone(), ..case });
    }
    let entries = |indent| -> String { cases.iter().map(|case| case.text(indent)).collect() };
    let reads_as = |text: &str| -> Result<Suite> { read::suite(&yaml::parse(text)?) };
    layout
        .with_item("cases", entries)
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

    fn with_case(text: &str, name: &str, input: &str, expected: Option<&str>) -> Result<String> {
        let expected = expected.map(String::from);
        let test_starts = Vec::new();
        with_cases(text, &[Entry { name: name.into(), input: input.into(), expected, test_starts }])
    }

    #[test]
    fn a_store_that_is_not_saved_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yml");
        let mut store = Store::open(&path).unwrap();
        store.add("big", &"1".repeat(LARGE), Some("1")).unwrap();
        assert!(folder.path().join("a/in/big.txt").exists());
        drop(store);
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    }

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
