//! Reads a [`Program`] from the LLVM IR that rustc writes.
//!
//! ```text
//! define internal i32 @_RNvXCs1_4mainmNtB2_5Twice5twice(i32 %self) unnamed_addr #0 {
//!   call void @_RNvCs1_4main18contest_probe_mark(i32 7) #3
//!   ...
//! }
//! ```
//!
//! rustc writes every `static`, used or not, with the functions that it points to. So only what the
//! linker would keep counts: the symbols that are visible outside the file, and all that they reach.

use contest_bundle::trim::oracle::{MARK, Program};
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hasher};

/// A function, a constant or a `static`.
#[derive(Default)]
struct Definition<'a> {
    is_function: bool,
    digest: DefaultHasher,
    /// The symbols in it.
    references: Vec<&'a str>,
    marks: Vec<usize>,
}

pub fn read(ir: &str) -> Program {
    let (mut definitions, mut pending) = (FxHashMap::default(), Vec::new());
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
            definition.add(after);
            after
        } else {
            continue;
        };
        let is_local =
            linkage.split(' ').take(3).any(|word| ["internal", "private"].contains(&word));
        pending.extend((!is_local).then_some(symbol));
        definitions.insert(symbol, definition);
    }

    let mut program = Program::default();
    while let Some(symbol) = pending.pop() {
        let Some(definition) = definitions.remove(symbol) else { continue };
        let digest = definition.digest.finish();
        if definition.is_function {
            // Items in different blocks of one function can have the same name.
            let instance = program.instances.entry(demangled(symbol)).or_default();
            instance.code = instance.code.wrapping_add(digest);
            instance.marks.extend(definition.marks);
        } else if definition.references.is_empty() {
            // Data that points to other data may be a panic's line and column, which trimming moves.
            program.data = program.data.wrapping_add(digest);
        }
        pending.extend(definition.references);
    }
    program
}

impl<'a> Definition<'a> {
    /// Digests a line without what depends on the rest of the file: mangling, names of types that may
    /// hold a position, and the numbers of metadata and of sets of attributes.
    fn add(&mut self, line: &'a str) {
        if let Some(number) = mark(line) {
            return self.marks.push(number);
        }
        let mut rest = if line.starts_with(';') { "" } else { line };
        while let Some(at) = rest.find(['@', '!', '#', '%', '"']) {
            let (sigil, after) = rest[at..].split_at(1);
            let (name, following) = split_name(if sigil == "\"" { &rest[at..] } else { after });
            self.digest.write(&rest.as_bytes()[..=at]);
            if sigil == "@" {
                self.references.push(name);
                // Constants are named by a number or by a digest of their own.
                self.digest.write(
                    if name.starts_with('_') { demangled(name) } else { String::new() }.as_bytes(),
                );
            } else if sigil == "\"" || sigil == "%" && !after.starts_with('"') {
                self.digest.write(name.as_bytes());
            }
            rest = following;
        }
        self.digest.write(rest.as_bytes());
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

/// The argument, if the line calls [`MARK`].
fn mark(line: &str) -> Option<usize> {
    let (_, arguments) = line.split_once(MARK)?.1.split_once('(')?;
    arguments.split_once(')')?.0.rsplit(' ').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::read;

    const IR: &str = r#"
@text = private constant [3 x i8] c"a@b"
@place = private constant <{ ptr, [4 x i8] }> <{ ptr @text, [4 x i8] c"LINE" }>
@unused = internal global ptr @_RNvC4main4dead

define internal void @_RNvC4main4dead() {
  call void @_RNvC4main18contest_probe_mark(i32 9) #3
}

; Function Attrs: nonlazybind
define internal void @_RINvCs1_4main4usedhE() #0 {
  call void @_RNvC4main18contest_probe_mark(i32 7) #3
  call void @_RNvC4core5panic(ptr @place, %"{closure@main.rs:1:2}" %x, i32 40), !noundef !4
}

define i32 @main() #1 {
  call void @_RINvCs1_4main4usedhE()
}
"#;

    #[test]
    fn only_what_main_reaches_counts() {
        let instances = read(IR).instances;
        assert_eq!(Vec::from_iter(instances.keys()), ["main", "main::used::<u8>"]);
        assert_eq!(instances["main::used::<u8>"].marks, [7]);
    }

    #[test]
    fn programs_differ_in_code_and_data_and_not_in_numbering() {
        let moved =
            [("LINE", "NEXT"), ("Cs1_", "Cs2_"), ("!4", "!5"), ("1:2", "3:4"), ("i32 7", "i32 8")];
        let changed =
            [("a@b", "a@c"), ("5panic", "5abort"), ("i32 40", "i32 41"), ("usedh", "usedt")];
        for (edits, is_same) in [(&moved[..], true), (&changed, false)] {
            for (old, new) in edits {
                assert_eq!(read(IR).is_same_as(&read(&IR.replace(old, new))), is_same, "{old}");
            }
        }
    }
}
