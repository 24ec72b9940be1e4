//! Reads a [`Program`] from the LLVM IR that rustc writes.
//!
//! ```text
//! define internal i32 @_RNvXCs1_4mainmNtB2_5Twice5twice(i32 %self) unnamed_addr #0 {
//!   ...
//! }
//! ```
//!
//! rustc writes every `static`, used or not, with the functions that it points to. So only what the
//! linker would keep counts: the symbols that are visible outside the file, and all that they reach.

use contest_bundle::trim::oracle::Program;
use contest_workspace::compile::rustc::SOURCE;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::{DefaultHasher, Hasher};

/// A function, a constant or a `static`.
#[derive(Default)]
struct Definition<'a> {
    is_function: bool,
    digest: DefaultHasher,
    /// The symbols in it.
    references: Vec<&'a str>,
    /// The names of its values and blocks, numbered as they first appear.
    locals: FxHashMap<&'a str, usize>,
}

pub fn read(ir: &str) -> Program {
    let (mut definitions, mut pending) = (FxHashMap::default(), Vec::new());
    let file_name = [format!("c\"{SOURCE}\""), format!("c\"{SOURCE}\\00\"")];
    let mut file_names = FxHashSet::default();
    let mut lines = ir.lines();
    while let Some(line) = lines.next() {
        let mut definition = Definition::default();
        let Some((before, rest)) = line.split_once('@') else { continue };
        let (symbol, after) = split_name(rest);
        let linkage = if line.starts_with("define ") {
            definition.is_function = true;
            lines.by_ref().take_while(|&line| line != "}").for_each(|line| definition.add(line));
            before
        } else if before.is_empty() {
            if file_name.iter().any(|text| after.contains(text)) {
                file_names.insert(symbol);
            }
            definition.add(after);
            after
        } else {
            continue;
        };
        if !linkage.split(' ').take(3).any(|word| ["internal", "private"].contains(&word)) {
            pending.push(symbol);
        }
        definitions.insert(symbol, definition);
    }

    let mut program = Program::default();
    while let Some(symbol) = pending.pop() {
        let Some(definition) = definitions.remove(symbol) else { continue };
        let digest = definition.digest.finish();
        // Data that points to the file's name is a panic's line and column, which trimming moves.
        let is_position = matches!(definition.references[..], [only] if file_names.contains(only));
        if definition.is_function {
            // Items in different blocks of one function can have the same name.
            let code = program.functions.entry(demangled(symbol)).or_default();
            *code = code.wrapping_add(digest);
        } else if !is_position {
            program.data = program.data.wrapping_add(digest);
        }
        pending.extend(definition.references);
    }
    program
}

impl<'a> Definition<'a> {
    /// Digests a line without what depends on the rest of the file: mangling, names of types that may
    /// hold a position, and the numbers of values, of blocks, of metadata and of sets of attributes.
    fn add(&mut self, line: &'a str) {
        if line.starts_with(';') {
            return;
        }
        let (label, after_label) = split_name(line);
        if after_label.starts_with(':') {
            return self.add_local(label);
        }
        let mut rest = line;
        while let Some(at) = rest.find(['@', '!', '#', '%', '"']) {
            let (sigil, after) = rest[at..].split_at(1);
            let (name, following) = split_name(if sigil == "\"" { &rest[at..] } else { after });
            self.digest.write(&rest.as_bytes()[..=at]);
            match sigil {
                "@" => {
                    self.references.push(name);
                    // Constants are named by a number or by a digest of their own.
                    if name.starts_with('_') {
                        self.digest.write(demangled(name).as_bytes());
                    }
                }
                "\"" => self.digest.write(name.as_bytes()),
                "%" if !after.starts_with('"') => self.add_local(name),
                _ => {}
            }
            rest = following;
        }
        self.digest.write(rest.as_bytes());
    }

    fn add_local(&mut self, name: &'a str) {
        let next = self.locals.len();
        self.digest.write_usize(*self.locals.entry(name).or_insert(next));
    }
}

/// Without the numbers that tell impls apart, which change when one goes.
fn demangled(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}

/// The bare or quoted name at the start of `text`, and what follows it.
fn split_name(text: &str) -> (&str, &str) {
    match text.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
        None => {
            let is_in_name = |c: char| c.is_alphanumeric() || "_.$-".contains(c);
            text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::read;

    const IR: &str = r#"
@file = private constant [8 x i8] c"main.rs\00"
@place = private constant <{ ptr, [4 x i8] }> <{ ptr @file, [4 x i8] c"LINE" }>
@text = private constant [3 x i8] c"a@b"
@table = internal constant <{ ptr, [4 x i8] }> <{ ptr @text, [4 x i8] c"BITS" }>
@unused = internal global ptr @_RNvC4main4dead

define internal void @_RNvC4main4dead() {
  ret void
}

; Function Attrs: nonlazybind
define internal void @_RINvCs1_4main4usedhE() #0 {
  br label %bb3
bb3:                                              ; preds = %start
  call void @_RNvC4core5panic(ptr @place, ptr @table, %"{closure@main.rs:1:2}" %x, i32 40), !noundef !4
}

define i32 @main() #1 {
  call void @_RINvCs1_4main4usedhE()
}
"#;

    #[test]
    fn only_what_main_reaches_counts() {
        assert_eq!(Vec::from_iter(read(IR).functions.keys()), ["main", "main::used::<u8>"]);
    }

    #[test]
    fn programs_differ_in_code_and_data_and_not_in_numbering() {
        let moved =
            [("LINE", "NEXT"), ("Cs1_", "Cs2_"), ("!4", "!5"), ("1:2", "3:4"), ("bb3", "bb4")];
        for (old, new) in moved {
            assert_eq!(read(IR), read(&IR.replace(old, new)), "{old}");
        }
        let changed = [
            ("a@b", "a@c"),
            ("BITS", "MORE"),
            ("5panic", "5abort"),
            ("i32 40", "i32 41"),
            ("usedh", "usedt"),
        ];
        for (old, new) in changed {
            assert_ne!(read(IR), read(&IR.replace(old, new)), "{old}");
        }
    }
}
