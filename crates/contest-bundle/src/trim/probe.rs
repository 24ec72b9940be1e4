//! Makes the text that the compiler is asked about. It is compiled, and never run.
//!
//! ```text
//! #[macro_export]                       macro_rules! m { ... }    // at the root, so that it is linted
//! macro_rules! m { ... }                pub(crate) use m;
//! #[cfg(windows)]                       #[cfg(all())]             // on Windows
//! use std::os::windows::io::*;          use crate::contest_probe_os::windows::io::*;
//! ```

use super::oracle::{Answer, LINTS};
use super::sites::{Kind, SiteId, Survey};
use crate::systems::System;
use contest_base::syntax::item::{self, ItemKind};
use contest_base::syntax::{FileId, Place, Token, Tokens, macros, quote, replace};
use std::collections::BTreeSet;
use std::env::consts;

/// A token with this for its file is an arm's matcher, with the arm's number for its offset.
const ARM: FileId = FileId::MAX;
/// The same for a macro's name, with the number of its first arm.
const MACRO: FileId = FileId::MAX - 1;

/// The module that stands in for `std::os` on a system that is not this machine's.
const FOREIGN_OS: &str = "contest_probe_os";

/// `tokens` with each arm's number for its place, so that a lint about the arm tells which it is.
pub fn with_numbered_arms(tokens: &[Token], survey: &Survey) -> Vec<Token> {
    let mut numbered = tokens.to_vec();
    for (id, site) in survey.sites.iter().enumerate().rev() {
        if let Kind::Arm { name } = &site.kind
            && site.is_editable
        {
            let matcher = &mut site.address.list(&mut numbered)[site.address.range.start];
            matcher.place = Place { file: ARM, offset: id as u32 };
            name.list(&mut numbered)[name.range.start].place =
                Place { file: MACRO, offset: id as u32 };
        }
    }
    numbered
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

/// Makes `tokens`, of which the first `solution` are the solution's, into a probe.
pub fn for_system(tokens: &[Token], solution: usize, system: &System, edition: u16) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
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
    if system.target.is_windows() != cfg!(windows) {
        tokens.extend(quote(&foreign_os(system.target.is_windows())));
    }
    tokens.extend(libraries);
    system.impose(&mut tokens);
    adapt(&mut tokens, system);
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

/// Respells what this machine's compiler would refuse or pass over, unlike the system's own.
fn adapt(list: &mut Vec<Token>, system: &System) {
    for at in (0..list.len()).rev() {
        let token = &list[at];
        if token.is_group() {
            if !macros::is_matcher(list, at) || list.at(at + 2).is_ident() {
                adapt(&mut list[at].inner, system);
            }
        } else if list.calls_macro(at)
            && token.is("compile_error")
            && list.at(at + 3).is_any(&["", ";"])
            && at == 0
        {
            // The lint spares an arm that reports an error.
            list[at].text = "panic".into();
        } else if list.back(at, 1).is_any(&["match", "="])
            && !list.back(at, 2).is(".")
            && (list.spells(at, &["usize", "::", "BITS"])
                || list.spells(at, &["option_env", "!", "("]))
        {
            // Given the constant itself, the compiler would generate only this machine's branch.
            let call = format!("::std::convert::identity({})", list[at..at + 3].text());
            replace(list, at..at + 3, &call);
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
