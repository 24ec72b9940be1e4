//! One line of `[package.metadata.cargo-compete.bin]` or `.example`.

/// The two kinds of program. Each has a table of entries, and a list of targets, of this name.
pub const KINDS: [&str; 2] = ["bin", "example"];

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The name of the bin or the example.
    pub name: &'a str,
    pub alias: &'a str,
    pub url: Option<&'a str>,
}

impl<'a> Entry<'a> {
    /// `text_at` follows keys into the entry's value. New tables are keyed by name and old ones by
    /// alias, so these two say the same:
    ///
    /// ```toml
    /// abc1-a = { alias = "a", problem = "https://..." }
    /// a = { name = "abc1-a", problem = { url = "https://..." } }
    /// ```
    pub fn new(key: &'a str, text_at: impl Fn(&[&str]) -> Option<&'a str>) -> Self {
        Self {
            name: text_at(&["name"]).unwrap_or(key),
            alias: text_at(&["alias"]).unwrap_or(key),
            url: text_at(&["problem"]).or_else(|| text_at(&["problem", "url"])),
        }
    }

    /// What holds for a program that has no entry.
    pub fn bare(name: &'a str) -> Self {
        Self { name, alias: name, url: None }
    }
}
