//! The names and the contents that a suite has, so that adding a case costs the same however many there are.

use super::{Case, Data, SIZE_LIMIT, numbered};
use contest_base::files;
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Known {
    names: HashSet<String>,
    /// For a wanted name, how many of its [`numbered`] forms have been tried.
    tried: HashMap<String, usize>,
    /// Each case's name, by the digest of its input and its answer.
    contents: HashMap<String, String>,
    /// The cases that are not in `contents` yet, by their input's size. Most are never read.
    unread: HashMap<u64, Vec<Case>>,
}

impl Known {
    pub fn of(cases: Vec<Case>) -> Self {
        let mut known = Self::default();
        for case in cases {
            let size = match &case.input {
                Data::Text(text) => text.len() as u64,
                Data::File(path) => path.metadata().map_or(0, |file| file.len()),
            };
            known.names.insert(case.name.clone());
            known.unread.entry(size).or_default().push(case);
        }
        known
    }

    /// The name of the case that has this input and this answer.
    pub fn find(&mut self, input: &str, expected: Option<&str>) -> Option<String> {
        for case in self.unread.remove(&(input.len() as u64)).unwrap_or_default() {
            self.insert(
                &case.name,
                &text(&case.input),
                case.expected.as_ref().map(text).as_deref(),
            );
        }
        self.contents.get(&files::digest((input, expected))).cloned()
    }

    pub fn insert(&mut self, name: &str, input: &str, expected: Option<&str>) {
        self.contents.entry(files::digest((input, expected))).or_insert_with(|| name.into());
    }

    /// `wanted`, with a number after it if that is taken or not usable.
    pub fn take_name(&mut self, wanted: &str, is_usable: &dyn Fn(&str) -> bool) -> String {
        let tried = self.tried.entry(wanted.into()).or_default();
        loop {
            *tried += 1;
            let name = numbered(wanted, *tried);
            if !self.names.contains(&name) && is_usable(&name) {
                self.names.insert(name.clone());
                return name;
            }
        }
    }
}

/// A file that cannot be read counts as empty, and is reported when its case runs.
fn text(data: &Data) -> String {
    match data {
        Data::Text(text) => text.to_string(),
        Data::File(path) => files::read_raw(path, SIZE_LIMIT).unwrap_or_default(),
    }
}
