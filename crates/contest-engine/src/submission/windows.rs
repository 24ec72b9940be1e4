//! Finds code that compiles and runs here, and will not on a judge that uses Windows.

use super::failure::{Failure, Result};
use super::stage::Stage;
use contest_base::syntax::{NO_FILE, Token, Tokens, find, lex};
use contest_bundle::Bundle;

/// The modules of `std::os` that Windows lacks.
const UNIX_MODULES: [&str; 3] = ["unix", "linux", "fd"];
/// A program that opens one of these cannot do without it, as it may without `/dev/urandom`.
const STREAMS: [&str; 4] = ["/dev/stdin", "/dev/stdout", "/dev/fd/0", "/dev/fd/1"];
/// A condition with one of these words is taken to keep its code from Windows.
const SYSTEM_WORDS: [&str; 4] = ["unix", "windows", "target_os", "target_family"];

#[derive(Debug)]
struct UnixOnly {
    /// In the program's text.
    offset: usize,
    /// Such as `std::os::unix`.
    what: String,
    /// False where the judge may never get to it, or the program may do without it.
    is_certain: bool,
}

/// What is known of the code that is being searched.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// It is in a macro's rules, or under a condition that is not about the system.
    may_be_left_out: bool,
    /// It follows a test such as `if cfg!(unix)`. So it is compiled, but need not be run.
    system_was_asked: bool,
}

/// Fails if the bundle cannot work on a judge that uses Windows. Gives a caution if it may not.
pub fn check(stage: &Stage, bundle: &Bundle) -> Result<Option<String>> {
    if !stage.judge.is_on_windows() {
        return Ok(None);
    }
    let Some(found) = unix_only(&bundle.code.text) else { return Ok(None) };
    let Some(place) = bundle.code.place(found.offset) else { return Ok(None) };
    let cause = format!("{} uses Windows, which has no {}", stage.judge.name, found.what);
    let sources = &stage.bundler.sources;
    if found.is_certain {
        return Err(Failure::Solution(sources.point_at(place, &cause)));
    }
    Ok(Some(format!("{}: {cause}", sources.describe(place))))
}

/// The first such code that is certain to fail, or else the first that may.
fn unix_only(program: &str) -> Option<UnixOnly> {
    // Most programs are spared the lexing.
    let mut words = program.split(|c: char| !c.is_alphanumeric() && c != '_');
    if !program.contains("\"/dev/") && !words.any(|word| word == "os") {
        return None;
    }
    let tokens = lex::tokenize(program, NO_FILE).ok()?.tokens;
    let has_own_os = find(&tokens, |list, at| list.spells(at, &["mod", "os"])).is_some();
    let mut found = Vec::new();
    search(&tokens, Surroundings { may_be_left_out: has_own_os, ..Default::default() }, &mut found);
    found.into_iter().min_by_key(|found| !found.is_certain)
}

fn search(tokens: &[Token], outer: Surroundings, found: &mut Vec<UnixOnly>) {
    let mut around = outer;
    let mut is_kept_from_windows = false;
    for (at, token) in tokens.iter().enumerate() {
        if token.is("[") && token.inner.at(0).is("cfg") {
            let is_inner_attribute = tokens.back(at, 1).is("!");
            if is_inner_attribute && names_a_system(token) {
                return;
            }
            is_kept_from_windows |= names_a_system(token);
            around.may_be_left_out = true;
        }
        around.may_be_left_out |= token.is("macro_rules");
        around.system_was_asked |= tokens.spells(at, &["cfg", "!"]) || token.is("consts");
        if !is_kept_from_windows {
            found.extend(suspect(tokens, at, around));
            search(&token.inner, around, found);
        }
        let ends_statement = token.is(";") || token.is("{") && !tokens.at(at + 1).is("else");
        if ends_statement {
            around = outer;
            is_kept_from_windows = false;
        }
    }
}

fn names_a_system(condition: &Token) -> bool {
    SYSTEM_WORDS.iter().any(|word| condition.inner.mentions(word))
}

fn suspect(tokens: &[Token], at: usize, around: Surroundings) -> Option<UnixOnly> {
    let offset = tokens[at].place.offset as usize;
    if tokens.spells(at, &["os", "::"]) {
        // A module's name, or a list of them.
        let named = std::slice::from_ref(tokens.at(at + 2));
        let module = UNIX_MODULES.iter().find(|module| named.mentions(module))?;
        let what = format!("std::os::{module}");
        return Some(UnixOnly { offset, what, is_certain: !around.may_be_left_out });
    }
    if around.system_was_asked || !tokens[at].text.contains("\"/dev/") {
        return None;
    }
    let path = tokens[at].string().filter(|path| path.starts_with("/dev/"))?;
    let is_certain = STREAMS.contains(&&*path) && !around.may_be_left_out;
    Some(UnixOnly { offset, what: path, is_certain })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_windows_gets_to_is_certain_to_fail() {
        for (program, expected) in [
            ("use std::os::unix::io::FromRawFd;", "std::os::unix"),
            ("use std::{io, os::{raw::c_int, fd::FromRawFd}};", "std::os::fd"),
            ("fn f() { open(\"/dev/null\"); open(r\"/dev/stdin\"); }", "/dev/stdin"),
            ("#[cfg(unix)] fn f() {} use std::os::linux::fs;", "std::os::linux"),
            ("fn f() { if cfg!(unix) { use std::os::fd; } }", "std::os::fd"),
            ("fn f() { if let Ok(file) = open(\"/dev/urandom\") {} }", "maybe /dev/urandom"),
            ("macro_rules! m { () => { use std::os::fd; } }", "maybe std::os::fd"),
            ("#[cfg(target_arch = \"arm\")] use std::os::fd;", "maybe std::os::fd"),
            ("mod os { pub mod fd {} } use os::fd;", "maybe std::os::fd"),
            ("#[cfg(unix)] use std::os::unix::io;", ""),
            ("mod m { #![cfg(unix)] fn f() {} use std::os::unix::io; }", ""),
            ("#[cfg(not(windows))] #[inline] fn f() { use std::os::fd; }", ""),
            ("fn f() { open(if cfg!(windows) { \"CON\" } else { \"/dev/stdin\" }); }", ""),
            ("use std::os::raw::c_int; // std::os::unix", ""),
        ] {
            let described = match unix_only(program) {
                Some(found) if found.is_certain => found.what,
                Some(found) => format!("maybe {}", found.what),
                None => String::new(),
            };
            assert_eq!(described, expected, "{program}");
        }
    }
}
