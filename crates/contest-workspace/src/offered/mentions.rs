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
use contest_base::syntax::{NO_FILE, Token, Tokens, item, lex, uses};
use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

/// A bound on following `mod` items, which can lead in a circle.
const MAX_FILES: usize = 1000;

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
struct ModuleFile {
    /// The modules that it is in within this file, and then its own name.
    names: PathBuf,
    /// The value of its `#[path]`.
    path: Option<String>,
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
            for ModuleFile { names, path } in mentions.scan(&text) {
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

    /// Takes in one file, and returns the modules of it that have files of their own.
    fn scan(&mut self, text: &str) -> Vec<ModuleFile> {
        let tokens = lex::tokenize(text, NO_FILE).map(|lexed| lexed.tokens).unwrap_or_default();
        let mut files = Vec::new();
        self.scan_list(&tokens, Path::new(""), &mut files);
        files
    }

    /// `module` holds the names of the modules that `list` is in.
    fn scan_list(&mut self, list: &[Token], module: &Path, files: &mut Vec<ModuleFile>) {
        let mut at = 0;
        while let Some(token) = list.get(at) {
            let previous = list.back(at, 1);
            if previous.is("#") && token.inner.text().replace(' ', "") == "cfg(test)" {
                // Tests are not submitted, and may use dev-dependencies.
                at = item::body(list, at);
            } else if item::is_module_body(list, at) && token.is_group() {
                self.scan_list(&token.inner, &module.join(&*previous.name()), files);
            } else if token.is_group() {
                self.scan_list(&token.inner, module, files);
            } else if token.is("use")
                && let Some(leaves) = uses::parse(&list[at + 1..list.seek(at, ";")])
            {
                leaves.iter().for_each(|leaf| self.note_import(leaf));
                at = list.seek(at, ";");
            } else if previous.is("mod") {
                self.modules.insert(token.name().into());
                self.bound.insert(token.name().into());
                if list.at(at + 1).is(";") {
                    let mut attributes = item::attributes(&list[item::start(list, at - 1)..]);
                    let path = attributes.find(|attribute| attribute.at(0).is("path"));
                    let path = path.and_then(|attribute| attribute.at(2).string());
                    files.push(ModuleFile { names: module.join(&*token.name()), path });
                }
            } else if token.is_ident() {
                self.note_name(list, at);
            }
            at += 1;
        }
    }

    /// Takes in an identifier outside `use`.
    fn note_name(&mut self, list: &[Token], at: usize) {
        let previous = list.back(at, 1);
        let is_first = item::starts_path(list, at)
            || previous.is("::") && item::starts_absolute_path(list, at - 1);
        let has_more_segments = list.at(at + 1).is("::") && !list.at(at + 2).is("<");
        let is_extern_crate = list.back(at, 2).is("extern") && previous.is("crate");
        let is_crates_alias = list.back(at, 3).is("crate") && previous.is("as");
        if is_first && has_more_segments || is_extern_crate {
            self.starts.insert(list[at].name().into());
        } else if previous.is_any(&["struct", "enum", "union", "trait", "type"]) || is_crates_alias
        {
            self.bound.insert(list[at].name().into());
        }
    }

    fn note_import(&mut self, leaf: &uses::Leaf) {
        let Some(first) = leaf.path().into_iter().find(|segment| !segment.is_empty()) else {
            return;
        };
        self.starts.insert(first.to_string());
        if leaf.is_glob() {
            self.globs.insert(first.into());
        } else if leaf.name() != first {
            // `use memoise::memoise` binds a macro, and still names the crate.
            self.bound.insert(leaf.name().into());
        }
    }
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
