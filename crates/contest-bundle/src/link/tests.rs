use crate::testing::{Code, Fixture};

/// Links a library `kit`, which depends on `base` and on the judge's `theirs`.
fn linked_library(edition: u16, judge: &str, text: &str) -> Code {
    let archive = format!(
        "== main.rs\nuse kit;\n== kit/lib.rs edition={edition}\n{text}\n\
         == base/lib.rs\n#[macro_export] macro_rules! seven {{ () => {{ 7 }} }}\n== theirs/lib.rs provided"
    );
    Fixture::new(&archive).judge(judge).linked()
}

#[test]
fn a_librarys_paths_lead_where_they_did() {
    let table = [
        ("const A: u8 = crate::B;", "const A: u8 = crate::kit::B;"),
        ("const A: u8 = base::B + ::base::C;", "const A: u8 = crate::base::B + crate::base::C;"),
        ("use {base::B, theirs::C, self::D};", "use {crate::base::B, theirs::C, self::D};"),
        ("mod base {} use base::B;", "mod base {} use base::B;"),
        ("fn f() { use std::io as base; base::stdin(); }", "base::stdin();"),
        ("const S: &str = stringify!(crate::A);", "stringify!(crate::A)"),
        ("pub extern crate base as low;", "pub use crate::base as low;"),
        ("extern crate self as me; mod m { use me::A; }", "mod m { use crate::kit::A; }"),
        ("#[macro_use] extern crate theirs;", "#[macro_use] extern crate theirs as _;"),
        ("pub(crate) struct A;", "pub(in crate::kit) struct A;"),
        ("pub(in crate) struct A;", "pub(in crate::kit) struct A;"),
        ("mod m { pub(in crate::m) struct A; }", "pub(in crate::kit::m) struct A;"),
        ("mod m { pub(crate) struct A; }", "pub(super) struct A;"),
    ];
    for (before, after) in table {
        linked_library(2021, "", before).has(after);
    }
}

#[test]
fn a_librarys_macros_keep_their_names_apart() {
    let table = [
        (
            "#[macro_export] macro_rules! m { () => { $crate::A } }",
            "macro_rules! kit_m { () => { $crate::kit::A } } pub use crate::kit_m as m;",
        ),
        (
            "#[macro_export] macro_rules! m { () => { 1 } } const A: u8 = m!();",
            "const A: u8 = kit_m!();",
        ),
        ("macro_rules! m { () => { 1 } } const A: u8 = m!();", "const A: u8 = m!();"),
        (
            "#[macro_use] extern crate base; mod m { const A: u8 = seven!(); }",
            "mod m { const A: u8 = seven!(); use crate::base_seven as seven; }",
        ),
        (
            "fn f() { #[macro_export] macro_rules! m { () => {} } }",
            "macro_rules! kit_m { () => {} } fn f() {}",
        ),
        (
            "#[macro_export(local_inner_macros)] macro_rules! m { () => { n!() } }",
            "#[macro_export] macro_rules! kit_m { () => { $crate::kit::n!() } }",
        ),
    ];
    for (before, after) in table {
        linked_library(2021, "", before).has(after);
    }
}

#[test]
fn imports_cross_edition_2015_both_ways() {
    linked_library(2015, "", "mod a { pub(in a) struct A; }")
        .has("pub(in crate::kit::a) struct A;");
    linked_library(
        2015,
        "edition = 2021",
        "mod a {} mod b { use a::A; use std::io; const C: u8 = ::D; }",
    )
    .has("mod b { use crate::kit::a::A; use std::io; const C: u8 = crate::kit::D; }");
    linked_library(2021, "edition = 2015", "mod a {} use a::A; fn f() { u8::try_from(1); }")
        .has("use self::a::A;")
        .has("use std::convert::TryFrom;");
}

#[test]
fn an_old_compiler_gets_our_own_once_lock() {
    let text = "use std::sync::{Mutex, OnceLock};";
    linked_library(2021, "rustc = [1, 63]", text)
        .has("use {std::sync::Mutex, crate::std_backports::OnceLock};")
        .has("pub struct OnceLock");
    linked_library(2021, "rustc = [1, 70]", text).has(text).lacks("std_backports");
}

#[test]
fn the_solution_changes_only_where_it_has_to() {
    let table = [
        ("use kit::A; const B: u8 = kit::C;", "use kit::A; const B: u8 = kit::C;"),
        ("mod m { use kit::A; }", "mod m { use crate::kit::A; }"),
        ("extern crate kit; struct S;", "struct S; #[allow(warnings)] pub mod kit"),
        ("mod kit {} use ::kit::A;", "mod kit {} use crate::kit_2::A;"),
        (
            "#![forbid(unsafe_code)] use kit::A;",
            "#![deny(unsafe_code)] use kit::A; #[allow(warnings, unsafe_code)]",
        ),
        ("macro_rules! vec { () => {} } use kit::A;", "fn f() { ::std::vec![1]; }"),
    ];
    for (before, after) in table {
        Fixture::with_kit(before, "fn f() { vec![1]; }").linked().has(after);
    }
}

#[test]
fn a_crates_attributes_go_to_the_root_or_go() {
    linked_library(2021, "", "#![no_std] #![recursion_limit = \"256\"] #![allow(unused)]")
        .is("#![recursion_limit = \"256\"] #[allow(warnings)] pub mod kit { #![allow(unused)] }");
}

#[test]
fn what_the_judge_declares_is_left_out() {
    let solution = "== main.rs
#![allow(unused)]
use other::{Node, Rc};
struct Solution;
impl Node { fn new() {} }
impl Solution { fn solve() {} }
fn main() {}";
    Fixture::new(solution)
        .judge("declares = ['Solution', 'Node', 'main']")
        .linked()
        .is("use other::Rc; impl Solution { fn solve() {} }");
}

/// Links a solution and a library `kit` with the feature `on`, which exports a macro `m` of one rule.
fn linked_export(expansion: &str, in_solution: &str, in_library: &str) -> Code {
    let archive = format!(
        "== main.rs\nuse kit::m as renamed; {in_solution}\n== kit/lib.rs features=on\n\
         #[macro_export] macro_rules! m {{ () => {{ {expansion} }} }} {in_library}\n\
         == base/lib.rs\n#[macro_export] macro_rules! seven {{ () => {{ 7 }} }}"
    );
    Fixture::new(&archive).linked()
}

#[test]
fn an_exported_macro_is_resolved_for_the_crate_that_calls_it() {
    // An expansion, then what it becomes for the solution and for the library.
    let table = [
        (r#"cfg!(feature = "on")"#, "false", "true"),
        (r#"env!("CARGO_PKG_NAME")"#, r#""main""#, r#""kit""#),
        ("crate::A", "crate::A", "crate::kit::A"),
        ("pub(crate) struct S;", "pub(crate) struct S;", "pub(in crate::kit) struct S;"),
        ("assert!(a)", "assert!(a)", "::std::assert!(a)"),
        ("seven!()", "seven!()", "$crate::base_seven!()"),
    ];
    let own_macros =
        "macro_rules! assert { () => {} } macro_rules! seven { () => {} } const m: u8 = 0;";
    let solutions_call = &format!("{own_macros} renamed!();");
    let librarys_call = "#[macro_use] extern crate base; m!();";
    for (expansion, for_solution, for_library) in table {
        linked_export(expansion, solutions_call, "")
            .has(&format!("kit_m {{ () => {{ {for_solution} }} }}"));
        linked_export(expansion, own_macros, librarys_call)
            .has(&format!("kit_m {{ () => {{ {for_library} }} }}"));
        linked_export(expansion, solutions_call, librarys_call)
            .has(&format!(
                "kit_m {{ (@from_kit) => {{ {for_library} }}; () => {{ {for_solution} }} }}"
            ))
            .has("renamed!();")
            .has("kit_m!(@from_kit);");
    }
}

#[test]
fn a_copy_is_selected_through_other_macros_and_only_where_it_matters() {
    let outer = "#[macro_export] macro_rules! outer { () => { $crate::m!() } } outer!();";
    linked_export("crate::A", "renamed!();", outer)
        .has("kit_outer { () => { $crate::kit::m!(@from_kit) } }");
    linked_export("$crate::A", "renamed!();", outer).lacks("from_kit");
}

#[test]
fn the_last_macro_use_wins() {
    let linked = |condition| {
        let export = "#[macro_export] macro_rules! m { () => {} }";
        Fixture::new(&format!(
            "== main.rs\n#[macro_use] extern crate b; {condition} #[macro_use] extern crate a; m!();\n\
             == a/lib.rs\n{export}\n== b/lib.rs\n{export}"
        ))
        .pruned()
    };
    linked("").has("use crate::a_m as m;").lacks("b_m");
    linked("#[cfg(unix)]")
        .has("#[cfg(all(unix))] #[allow(unused_imports)] use crate::a_m as m;")
        .has("#[cfg(not(all(unix)))] #[allow(unused_imports)] use crate::b_m as m;");
}

#[test]
fn a_crate_as_an_argument_stays_one_word() {
    let macros = "macro_rules! gather { ($($part:ident),*) => { $(pub use $part::*;)* } }
        macro_rules! call { ($first:ident :: $second:ident) => { $first::$second() } }
        macro_rules! other { ($value:expr) => {} }";
    let table = [
        ("gather!(base);", "gather!(base);", Some("crate::base as base")),
        ("mod m { gather!(crate); }", "gather!(kit_root);", Some("crate::kit as kit_root")),
        (
            "macro_rules! m { () => { gather!($crate) } }",
            "gather!(kit_root)",
            Some("crate::kit as kit_root"),
        ),
        (
            "#[macro_export] macro_rules! m { ($($t:tt)*) => { $($t)*::f() } } m!(crate);",
            "kit_m!(kit_root);",
            Some("crate::kit as kit_root"),
        ),
        ("call!(base::f);", "call!(base::f);", Some("crate::base as base")),
        ("mod base {} gather!(base, theirs);", "gather!(base, theirs);", None),
        ("other!(base::F); other!(base);", "other!(crate::base::F); other!(base);", None),
    ];
    for (before, after, alias) in table {
        let linked = linked_library(2021, "", &format!("{macros} {before}"));
        match alias {
            Some(alias) => linked.has(alias).has("pub use crate::kit::crate_names::*;"),
            None => linked.lacks("crate_names"),
        }
        .has(after);
    }
}

#[test]
fn a_crate_under_a_false_condition_is_still_there() {
    Fixture::with_kit("use kit::*; fn main() { f() }", "#![cfg(debug_assertions)] pub fn f() {}")
        .pruned()
        .has("pub mod kit { #[cfg(debug_assertions)] pub fn f() {} }");
}
