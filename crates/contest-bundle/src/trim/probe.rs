//! Makes the text that the compiler is asked about. It is compiled, and never run.
//!
//! ```text
//! #[macro_export]                       macro_rules! m { ... }    // at the root, so that it is linted
//! macro_rules! m { ... }                pub(crate) use m;
//! fn f() {                              fn f() { crate::contest_probe_mark(7);
//!     debug_assert!(check());               assert!(check());
//!     if WIDE { g() }                       if ::std::convert::identity(WIDE) { g() }
//! }                                     }
//! ```

use super::oracle::{Answer, LINTS, MARK};
use super::sites::{Kind, SiteId, Survey};
use crate::systems::System;
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{FileId, Place, Token, Tokens, macros, quote, replace};
use std::collections::BTreeSet;
use std::env::consts;
use std::ops::Range;

/// A token with this for its file is an arm's matcher, with the arm's number for its offset.
const ARM: FileId = FileId::MAX;
/// The same for a macro's name, with the number of its first arm.
const MACRO: FileId = FileId::MAX - 1;

/// The module that stands in for `std::os` on a system that is not this machine's.
const FOREIGN_OS: &str = "contest_probe_os";

/// `tokens` with a mark in each function, and with the arms numbered.
pub fn marked(tokens: &[Token], survey: &Survey) -> Vec<Token> {
    let mut marked = tokens.to_vec();
    for (id, site) in survey.sites.iter().enumerate().rev().filter(|(_, site)| site.is_editable) {
        let (list, range) = (site.address.list(&mut marked), &site.address.range);
        match &site.kind {
            Kind::Function(function) if function.has_body => {
                let body = &mut list[range.end - 1].inner;
                let start = item::inner_attributes(body);
                body.splice(start..start, quote(&format!(" crate::{MARK}({id});")));
            }
            Kind::Arm { name } => {
                list[range.start].place = Place { file: ARM, offset: id as u32 };
                name.list(&mut marked)[name.range.start].place =
                    Place { file: MACRO, offset: id as u32 };
            }
            _ => {}
        }
    }
    marked
}

/// The arms that never matched in a probe of the surveyed tokens.
pub fn unused_arms(survey: &Survey, answer: &Answer) -> BTreeSet<SiteId> {
    let lints = answer.findings.iter().filter(|found| LINTS.contains(&found.diagnostic.code()));
    let mut unused = BTreeSet::new();
    for place in lints.filter_map(|found| found.place) {
        match place.file {
            ARM => _ = unused.insert(place.offset as SiteId),
            MACRO => unused.extend(survey.arms_beside(place.offset as SiteId)),
            _ => {}
        }
    }
    unused
}

/// Makes [`marked`] tokens, of which the first `solution` are the solution's, into a probe.
pub fn for_system(marked: &[Token], solution: usize, system: &System, edition: u16) -> Vec<Token> {
    let mut tokens = marked.to_vec();
    let mut libraries = tokens.split_off(solution);
    // Edition 2015 cannot import a macro that is not exported.
    if edition > 2015 {
        let mut exported = Vec::new();
        take_exported(&mut libraries, &mut exported);
        let start = item::inner_attributes(&tokens);
        if let (Some(first), Some(next)) = (exported.first_mut(), tokens.get_mut(start)) {
            // The crate's own doc comment has to stay before every item.
            std::mem::swap(&mut first.before, &mut next.before);
        }
        tokens.splice(start..start, exported);
        for list in [&mut tokens, &mut libraries] {
            narrow_imports(list);
        }
    }
    tokens.extend(quote(&format!("\n#[inline(never)] const fn {MARK}(_: u32) {{}}")));
    if system.target.is_windows() != cfg!(windows) {
        tokens.extend(quote(&foreign_os(system.target.is_windows())));
    }
    tokens.extend(libraries);
    system.impose(&mut tokens);
    reveal(&mut tokens, system);
    tokens
}

/// Moves each exported macro that is under no condition to `exported`, as a private one.
fn take_exported(module: &mut Vec<Token>, exported: &mut Vec<Token>) {
    for range in item::split(module).into_iter().rev() {
        let item = &mut module[range.clone()];
        let head = item::head(item);
        match head.kind {
            _ if item::has_attribute(item, "cfg") => {}
            ItemKind::Module => take_exported(&mut item[item.len() - 1].inner, exported),
            ItemKind::MacroRules if item::has_attribute(item, "macro_export") => {
                let mut definition: Vec<_> = module.drain(range).skip(head.keyword).collect();
                drop_comments(&mut definition);
                exported.extend(definition);
                exported.extend(quote(&format!("\npub(crate) use r#{};", head.name)));
            }
            _ => {}
        }
    }
}

fn drop_comments(tokens: &mut [Token]) {
    for token in tokens {
        for spacing in [&mut token.before, &mut token.before_close] {
            if spacing.contains('/') {
                *spacing = "\n".into();
            }
        }
        drop_comments(&mut token.inner);
    }
}

/// A private macro cannot be re-exported with `pub`, and in a program `pub(crate)` reaches as far.
fn narrow_imports(list: &mut Vec<Token>) {
    for at in (0..list.len()).rev() {
        narrow_imports(&mut list[at].inner);
        if list.spells(at, &["pub", "use"]) {
            list.splice(at + 1..at + 1, quote("(crate)"));
        }
    }
}

/// Makes the compiler generate the code that the judge's may, where it would skip that here.
fn reveal(list: &mut Vec<Token>, system: &System) {
    for at in (0..list.len()).rev() {
        let token = &list[at];
        if token.is_group() {
            if !macros::is_matcher(list, at) || list.at(at + 2).is_ident() {
                reveal(&mut list[at].inner, system);
            }
        } else if list.calls_macro(at) && token.text.starts_with("debug_assert") {
            if macros::is_standard(&token.text) {
                list[at].text = token.text["debug_".len()..].into();
            }
        } else if list.calls_macro(at)
            && token.is("compile_error")
            && list.at(at + 3).is_any(&["", ";"])
            && at == 0
        {
            // The lint spares an arm that reports an error.
            list[at].text = "panic".into();
        } else if token.is_any(&["if", "while", "match"]) && !list.back(at, 1).is("$") {
            // A constant may have another value on the judge, as `usize::BITS` does.
            for range in constant_operands(list, at + 1).into_iter().rev() {
                let mut call = quote(" ::std::convert::identity()");
                let last = call.len() - 1;
                call[last].inner = list[range.clone()].to_vec();
                list.splice(range, call);
            }
        } else if token.is("x86") && list.back(at, 2).is("arch") && consts::ARCH == "x86_64" {
            list[at].text = "x86_64".into();
        } else if list.spells(at, &["std", "::", "os", "::"])
            && list.at(at + 4).is_any(os_modules(system.target.is_windows()))
            && system.target.is_windows() != cfg!(windows)
        {
            // A leading `::` is dealt with here too, as no later step looks at it.
            if list.back(at, 1).is("::") {
                list[at - 1].text = "".into();
            }
            replace(list, at..at + 3, &format!("crate::{FOREIGN_OS}"));
        }
    }
}

/// In the condition that starts at `start`, the operands of `&&` and `||` that are just a constant.
fn constant_operands(list: &[Token], start: usize) -> Vec<Range<usize>> {
    let is_end = |at: usize| {
        list[at].is_any(&["=>", ";"]) || list[at].is("{") && !list.back(at, 1).is("const")
    };
    let end = (start..list.len()).find(|&at| is_end(at)).unwrap_or(start);
    let is_joint = |at: usize| list.spells(at, &["&", "&"]) || list.spells(at, &["|", "|"]);
    let mut operands = Vec::new();
    let mut from = start;
    for to in (start..=end).filter(|&at| at == end || is_joint(at)) {
        if list.at(from).is("let") {
            from = list.seek(from, "=") + 1;
        }
        if list.get(from..to).is_some_and(is_constant) {
            operands.push(from..to);
        }
        from = to + ["&", "&"].len();
    }
    operands
}

fn is_constant(operand: &[Token]) -> bool {
    match operand {
        [not, rest @ ..] if not.is("!") => is_constant(rest),
        [keyword, _] if keyword.is("const") => true,
        [group] if group.is("(") => is_constant(&group.inner),
        [before @ .., name] => {
            let is_upper = name.is_ident() && !name.text.contains(char::is_lowercase);
            is_upper && (before.is_empty() || before.last_token().is("::"))
        }
        [] => false,
    }
}

fn os_modules(is_windows: bool) -> &'static [&'static str] {
    if is_windows { &["windows"] } else { &["unix", "fd"] }
}

/// As much of the other system's `std::os` as unbuffered input and output need.
fn foreign_os(is_windows: bool) -> String {
    let (name, method, raw) = match is_windows {
        true => ("Handle", "handle", "*mut ::std::ffi::c_void"),
        false => ("Fd", "fd", "i32"),
    };
    let modules = os_modules(is_windows).iter().map(|module| {
        format!("pub mod {module} {{ pub use super::{{raw as io, raw as prelude, raw::*}}; }}")
    });
    format!(
        "\nmod {FOREIGN_OS} {{ {} pub mod raw {{
            pub type Raw{name} = {raw};
            pub trait AsRaw{name} {{ fn as_raw_{method}(&self) -> Raw{name} {{ loop {{}} }} }}
            pub trait FromRaw{name}: Sized {{
                unsafe fn from_raw_{method}(_: Raw{name}) -> Self {{ loop {{}} }}
            }}
            impl FromRaw{name} for ::std::fs::File {{}}
            impl AsRaw{name} for ::std::fs::File {{}}
            impl AsRaw{name} for ::std::io::Stdin {{}}
            impl AsRaw{name} for ::std::io::Stdout {{}}
            impl<'a> AsRaw{name} for ::std::io::StdinLock<'a> {{}}
            impl<'a> AsRaw{name} for ::std::io::StdoutLock<'a> {{}}
        }} }}",
        String::from_iter(modules)
    )
}

/// Whether a probe failed because the program itself does not build on its system, and not because
/// this machine cannot stand in for that system.
pub fn is_unbuildable(answer: &Answer) -> bool {
    const UNKNOWN_NAME: &[&str] =
        &["", "E0405", "E0412", "E0425", "E0432", "E0433", "E0599", "E0601"];
    answer.errors().all(|error| {
        let text = error.diagnostic.rendered.as_deref().unwrap_or_default();
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        UNKNOWN_NAME.contains(&error.diagnostic.code())
            && !words.any(|word| ["os", "arch", "asm", "target", FOREIGN_OS].contains(&word))
    })
}
