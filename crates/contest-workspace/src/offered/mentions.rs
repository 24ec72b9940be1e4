//! Which names a program uses as crates.
//!
//! This reads tokens and resolves nothing, so it also works on code that is half written. A name
//! counts if it starts a path and the program binds it nowhere:
//!
//! ```text
//! use itertools::Itertools;    num::integer::gcd(a, b)    extern crate rand;    crates
//! use std::num;  num::Wrapping    mod counter;    let tap = 1;    num::<u8>()    none
//! ```

use contest_base::files;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

/// A bound on following `mod` items, which can lead in a circle.
const MAX_FILES: usize = 1000;
/// Keywords that can stand before the `::` that starts a path.
const BEFORE_PATHS: &[&str] = &[
    "use", "as", "in", "if", "else", "match", "while", "return", "let", "mut", "impl", "dyn", "for",
];

#[derive(Default)]
pub struct Mentions {
    /// The first segments of paths.
    starts: BTreeSet<String>,
    /// Names of modules, types and imports.
    bound: BTreeSet<String>,
    pub modules: BTreeSet<String>,
    /// The first segments of glob imports.
    pub globs: BTreeSet<String>,
}

/// A module whose text is in another file.
struct Outline {
    /// The modules that it is in within this file, and then its own name.
    names: PathBuf,
    /// The value of its `#[path]`.
    path: Option<String>,
}

/// A token, as far as it matters here.
#[derive(Clone)]
enum Word {
    /// An identifier, a literal, `::`, or one other character.
    Text(String),
    Group(Delimiter, TokenStream),
}

fn words(stream: TokenStream) -> Vec<Word> {
    let mut words = Vec::new();
    let mut follows_joint_colon = false;
    for tree in stream {
        let colon = match &tree {
            TokenTree::Punct(punct) if punct.as_char() == ':' => Some(punct.spacing()),
            _ => None,
        };
        let ends_separator = follows_joint_colon && colon.is_some();
        follows_joint_colon = !ends_separator && colon == Some(proc_macro2::Spacing::Joint);
        match tree {
            _ if ends_separator => {
                words.pop();
                words.push(Word::Text("::".into()));
            }
            TokenTree::Group(group) => words.push(Word::Group(group.delimiter(), group.stream())),
            other => words.push(Word::Text(other.to_string())),
        }
    }
    words
}

/// The text of the word `offset` after the one at `index`. A group, or no word, has none.
fn text_at(words: &[Word], index: usize, offset: isize) -> &str {
    match index.checked_add_signed(offset).and_then(|index| words.get(index)) {
        Some(Word::Text(text)) => text,
        _ => "",
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

impl Mentions {
    /// Reads a crate's root file and its modules. What cannot be read is left to the compiler.
    pub fn of(root: &Path) -> Self {
        let mut mentions = Self::default();
        // Each file comes with the folder that holds its modules.
        let mut pending = VecDeque::from([(root.to_owned(), root.with_file_name(""))]);
        for _ in 0..MAX_FILES {
            let Some((file, folder)) = pending.pop_front() else { break };
            let Ok(text) = files::read_text(&file, files::CONFIG_LIMIT) else { continue };
            for Outline { names, path } in mentions.scan(&text) {
                let own = folder.join(names);
                match path.map(|path| file.with_file_name("").join(path)) {
                    Some(file) => pending.push_back((file.clone(), file.with_file_name(""))),
                    None => pending.extend(
                        [own.with_extension("rs"), own.join("mod.rs")].map(|f| (f, own.clone())),
                    ),
                }
            }
        }
        mentions
    }

    pub fn names_crate(&self, name: &str) -> bool {
        self.starts.contains(name) && !self.bound.contains(name)
    }

    fn scan(&mut self, text: &str) -> Vec<Outline> {
        let mut outlines = Vec::new();
        let mut pending = vec![(text.parse().unwrap_or_default(), PathBuf::new())];
        while let Some((stream, module)) = pending.pop() {
            let words = words(stream);
            let mut path_attribute = None;
            let mut index = 0;
            while let Some(word) = words.get(index) {
                let near = |offset| text_at(&words, index, offset);
                match word {
                    // Tests are not submitted, and may use dev-dependencies.
                    Word::Group(_, inner) if near(-1) == "#" && is_cfg_test(inner) => {
                        index = end_of_item(&words, index);
                    }
                    Word::Group(_, inner) => {
                        if near(-1) == "#" {
                            path_attribute = path_in(inner).or(path_attribute);
                        }
                        let inner_module = if near(-2) == "mod" { near(-1) } else { "" };
                        pending.push((inner.clone(), module.join(inner_module)));
                    }
                    Word::Text(keyword) if keyword == "use" && near(1) != "<" => {
                        let end = (index..words.len()).find(|&at| text_at(&words, at, 0) == ";");
                        let end = end.unwrap_or(words.len());
                        self.import(&words[index + 1..end]);
                        index = end;
                    }
                    Word::Text(name) if near(-1) == "mod" => {
                        self.modules.insert(name.clone());
                        self.bound.insert(name.clone());
                        let path = path_attribute.take();
                        outlines.extend(
                            (near(1) == ";").then(|| Outline { names: module.join(name), path }),
                        );
                    }
                    Word::Text(name) if is_name(name) => self.note(name, near),
                    Word::Text(_) => {}
                }
                index += 1;
            }
        }
        outlines
    }

    /// Takes in an identifier outside `use`. `near` gives the text at an offset from it.
    fn note<'a>(&mut self, name: &str, near: impl Fn(isize) -> &'a str) {
        let continues_path = near(-1) == "::"
            && (is_name(near(-2)) && !BEFORE_PATHS.contains(&near(-2)) || near(-2) == ">");
        let starts_path = near(1) == "::" && near(2) != "<" && !continues_path && near(-1) != "$";
        if starts_path || (near(-2), near(-1)) == ("extern", "crate") {
            self.starts.insert(name.to_owned());
        } else if ["struct", "enum", "union", "trait", "type"].contains(&near(-1))
            || (near(-3), near(-1)) == ("crate", "as")
        {
            self.bound.insert(name.to_owned());
        }
    }

    /// Takes in what is between `use` and `;`.
    fn import(&mut self, tree: &[Word]) {
        let mut pending = vec![(Vec::<String>::new(), tree.to_vec())];
        while let Some((mut path, words)) = pending.pop() {
            let mut is_leaf = true;
            let mut alias = None;
            for (index, word) in words.iter().enumerate() {
                match word {
                    Word::Group(Delimiter::Brace, inner) => {
                        is_leaf = false;
                        let inner = self::words(inner.clone());
                        let branches =
                            inner.split(|word| matches!(word, Word::Text(text) if text == ","));
                        pending.extend(branches.map(|branch| (path.clone(), branch.to_vec())));
                    }
                    Word::Text(name) if text_at(&words, index, -1) == "as" => alias = Some(name),
                    Word::Text(name) if name == "self" && !path.is_empty() => {}
                    Word::Text(name) if name != "::" && name != "as" => path.push(name.clone()),
                    _ => {}
                }
            }
            let (Some(first), Some(last), true) =
                (path.first(), path.last(), is_leaf && !words.is_empty())
            else {
                continue;
            };
            self.starts.insert(first.clone());
            match alias.unwrap_or(last) {
                glob if glob == "*" => self.globs.insert(first.clone()),
                // `use memoise::memoise` binds a macro, and still names the crate.
                name => name != first && self.bound.insert(name.clone()),
            };
        }
    }
}

fn is_cfg_test(attribute: &TokenStream) -> bool {
    attribute.to_string().replace(' ', "") == "cfg(test)"
}

/// The index of the first `;` or `{ ... }` from `start` on.
fn end_of_item(words: &[Word], start: usize) -> usize {
    let is_end = |&at: &usize| {
        matches!(words[at], Word::Group(Delimiter::Brace, _)) || text_at(words, at, 0) == ";"
    };
    (start..words.len()).find(is_end).unwrap_or(words.len())
}

/// The file that the inside of an attribute `#[path = "FILE"]` names.
fn path_in(attribute: &TokenStream) -> Option<String> {
    let words = words(attribute.clone());
    (text_at(&words, 0, 0) == "path").then_some(())?;
    Some(syn::parse_str::<syn::LitStr>(text_at(&words, 0, 2)).ok()?.value())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_num(code: &str) -> bool {
        let mut mentions = Mentions::default();
        mentions.scan(code);
        mentions.names_crate("num")
    }

    #[test]
    fn the_start_of_a_path_names_a_crate() {
        for code in [
            "use num::Integer;",
            "#[cfg(test)] mod tests {} use num;",
            "use ::num as n;",
            "use {std::io, num::{self, Zero},};",
            "use num::num;",
            "#[macro_use] extern crate num;",
            "fn f() { let num = 1; println!(\"{}\", num::abs(num)); }",
            "fn f(x:num::BigInt) {}",
            "fn f() { for i in ::num::range(0, 1) { let unfinished = ; } }",
            "#[derive(num::FromPrimitive)] enum E {}",
        ] {
            assert!(names_num(code), "{code}");
        }
    }

    #[test]
    fn a_namesake_is_no_crate() {
        for code in [
            "fn f(num: u8) { let x = S { num: ::std::u8::MAX }; num::<u8>(); x.num::<u8>(); }",
            "// use num::Zero;\nconst S: &str = \"num::abs\";",
            "use std::num::Wrapping; type T = std::num::Wrapping<u8>;",
            "use std::{io, num::Wrapping};",
            "use std::num; type T = num::Wrapping<u8>;",
            "use std::{num::{self}}; type T = num::Wrapping<u8>;",
            "use helpers::math as num; const X: u8 = num::X;",
            "extern crate other as num; const X: u8 = num::X;",
            "fn f() { num::g() } mod num { pub fn g() {} }",
            "#[cfg(test)] mod tests { use num::Zero; } #[cfg(test)] use num::{One};",
            "struct num; fn f() { num::new() }",
            "macro_rules! m { ($num:ident) => { $num::MAX + $crate::num::X } }",
        ] {
            assert!(!names_num(code), "{code}");
        }
    }

    #[test]
    fn modules_in_other_files_are_read() {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("main.rs", "mod outer { mod inner; } #[path = \"else/where.rs\"] pub mod far;"),
            ("outer/inner.rs", "\u{feff}use rand::Rng;\r\n"),
            ("else/where.rs", "mod next; #[path = \"where.rs\"] mod circle;"),
            ("else/next/mod.rs", "use regex::Regex;"),
        ] {
            files::write(&folder.path().join(path), text).unwrap();
        }
        let mentions = Mentions::of(&folder.path().join("main.rs"));
        assert!(mentions.names_crate("rand") && mentions.names_crate("regex"));
    }
}
