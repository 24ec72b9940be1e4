//! The comment that `new` writes at the top of a solution.
//!
//! ```text
//! // https://atcoder.jp/contests/abc240/tasks/abc240_a
//! // A - Edge Checker
//! ```

use crate::Url;
use contest_base::files;
use std::io::Read;
use std::path::Path;

/// More than two such lines can have.
const MAX_BYTES: u64 = 4096;

#[derive(Default)]
pub struct Heading {
    pub url: Option<Url>,
    pub title: Option<String>,
}

impl Heading {
    /// A file that cannot be read has an empty one.
    pub fn read(source: &Path) -> Self {
        let mut start = Vec::new();
        if let Ok(file) = std::fs::File::open(source) {
            file.take(MAX_BYTES).read_to_end(&mut start).ok();
        }
        let text = files::clean(&String::from_utf8_lossy(&start));
        let mut comments = text.lines().map_while(|line| line.strip_prefix("//"));
        let Some(first) = comments.next() else { return Self::default() };
        let address =
            first.trim_start_matches('!').split_whitespace().find(|word| word.contains("://"));
        let title = comments.next().map(|line| line.trim_start_matches('!').trim());
        Self {
            url: address.and_then(|address| address.parse().ok()),
            title: title.filter(|title| !title.is_empty()).map(String::from),
        }
    }
}
