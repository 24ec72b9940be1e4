use crate::testing::Fixture;

/// Each row is the body of `main` and a library. Every name in the library with `live` in it has to
/// stay, and every one with `dead` in it has to go.
#[track_caller]
fn check(table: &[(&str, &str)]) {
    let named = |text: &str, word| {
        let names = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let matching = names.filter(|name| name.to_lowercase().contains(word));
        std::collections::BTreeSet::from_iter(matching.map(String::from))
    };
    for (main, kit) in table {
        let bundle = Fixture::with_kit(&format!("fn main() {{ {main} }}"), kit).pruned().0;
        let library = bundle.split_once("pub mod kit").map_or("", |(_, library)| library);
        assert_eq!(named(library, "live"), named(kit, "live"), "{bundle}");
        assert!(named(library, "dead").is_empty(), "{bundle}");
    }
}

#[test]
fn paths_keep_what_they_lead_to() {
    check(&[
        (
            "kit::f()",
            "macro_rules! m { ($root:ident) => { $root::LIVE } } const LIVE: u8 = 1; pub fn f() { m!(crate); }",
        ),
        ("kit::f()", "pub fn f() { live() } fn live() {} pub fn dead() {}"),
        (
            "kit::a::f()",
            "pub mod a { pub fn f() { live() } fn live() {} } pub mod b { pub fn f() { dead() } fn dead() {} }",
        ),
        ("kit::f()", "pub use a::{f, dead}; mod a { pub fn f() { let live; } pub fn dead() {} }"),
        ("kit::f()", "pub fn f() { use a::*; live() } mod a { pub fn live() {} pub fn dead() {} }"),
        (
            "kit::f()",
            r#"pub fn f() { print!("{:LIVE$}", 1) } const LIVE: usize = live(); const fn live() {} const DEAD: u8 = 1;"#,
        ),
        (
            "kit::m!()",
            "#[macro_export] macro_rules! m { () => { $crate::f() } } pub fn f() { let live; } macro_rules! dead { () => {} }",
        ),
    ]);
}

#[test]
fn members_go_by_their_names() {
    check(&[
        (
            "kit::S.f()",
            "pub struct S; impl S { pub fn f(&self) { let live; } pub fn dead(&self) {} }",
        ),
        ("kit::S.f()", "pub struct S; pub struct T; impl T { pub fn f(&self) { let dead; } }"),
        ("write!(kit::S, \"\")", "pub struct S; impl S { pub fn write_fmt(&self) { let live; } }"),
        (
            "use kit::*; 1.f()",
            "pub trait Live { fn f(&self) {} fn dead(&self) {} } pub trait Dead { fn g(&self) {} }",
        ),
        ("kit::f()", "use std::ops::{Add as Live, Neg as Dead}; pub fn f() { 1.add(1); }"),
    ]);
}

#[test]
fn impls_follow_their_traits_and_types() {
    check(&[
        (
            "use kit::T; 1u8.f()",
            "pub trait T { fn f(&self); } macro_rules! f { ($t:ty) => { impl T for $t { fn f(&self) {} } } } f!(u8); pub struct Dead; f!(Dead);",
        ),
        (
            "kit::S",
            "pub struct S; impl Drop for S { fn drop(&mut self) { let live; } } struct T; impl Drop for T { fn dead() {} }",
        ),
        ("kit::S", "pub struct S; type Live = S; impl Drop for Live {}"),
        ("kit::S", "pub struct S; struct Dead; impl From<Dead> for S {}"),
        (
            "kit::S as &dyn kit::T<_>",
            "pub struct S; pub trait T<M> {} struct Live; impl T<Live> for S {}",
        ),
        (
            "kit::S",
            "pub struct S; fn live() { impl Drop for S {} } fn dead() { struct L; impl Drop for L {} }",
        ),
        (
            "kit::Live",
            "macro_rules! unit { ($t:ident) => { pub struct $t; impl Drop for $t {} } } unit!(Live); unit!(Dead);",
        ),
    ]);
}

#[test]
fn roots_stay_unnamed() {
    check(&[
        ("kit::f()", "pub fn f() {} #[no_mangle] fn live() {}"),
        (
            "kit::f()",
            "pub fn f() {}\n// contest: keep\nmod m { struct S; impl S { fn live() {} } }\nfn dead() {}",
        ),
    ]);
}

#[test]
fn a_visibility_in_a_macro_looks_nothing_up() {
    check(&[(
        "kit::m::f(1)",
        "pub mod m { macro_rules! make { () => { pub(crate) fn f(dice: u8) { let live; } } } make!(); }
         pub fn dice() { let dead; }",
    )]);
}

#[test]
fn a_call_does_not_define_keywords_or_types_called_like_primitives() {
    let pass = "macro_rules! pass { ($($t:tt)*) => { $($t)* } } pub fn f(_: u8) {}";
    let unit = "macro_rules! unit { ($t:ident, $r:ty) => { pass! { pub struct $t(pub $r); } } }";
    check(&[
        ("kit::f(1)", &format!("{pass} {unit} unit!(Dead, u8);")),
        (
            "kit::u8::f()",
            "macro_rules! of { ($m:ident) => { pub mod $m { pub fn f() { let live; } } } } of!(u8);",
        ),
    ]);
}

#[test]
fn a_glob_that_a_macro_makes_is_looked_through() {
    let kit = "macro_rules! gather { ($($m:ident),*) => { $(pub use $m::*;)* } } gather!(a);
               mod a { pub fn f() { let live; } pub fn dead() {} }";
    check(&[("kit::f()", kit), ("use kit::*; f()", kit)]);
}

#[test]
fn a_marked_trait_stays_in_scope() {
    check(&[(
        "kit::f()",
        "mod a {\n// contest: keep\npub trait T { fn g(&self) {} } } use a::T as Live; pub fn f() { 1.g() }",
    )]);
}

#[test]
fn an_impl_in_a_body_applies_everywhere() {
    let on_drop =
        "pub struct S; pub struct T; macro_rules! on_drop { ($t:ty) => { impl Drop for $t {} } }";
    let bodies = [
        "fn live() { on_drop!(S); } fn dead() { on_drop!(T); }",
        "fn live() { macro_rules! own { ($t:ty) => { impl Drop for $t {} } } own!(S); }",
        "macro_rules! outer { ($m:ident) => { $m!(S); } } fn live() { outer!(on_drop); }",
        "use on_drop as renamed; static LIVE: () = { renamed!(S); };",
        "impl T { fn live() { on_drop!(S); } }",
        "macro_rules! make { ($f:ident, $t:ty) => { fn $f() { on_drop!($t); } } } make!(live, S); make!(dead, T);",
        "mod m { fn live() { use crate::S as A; impl Drop for A {} } }",
        "fn dead() { struct L; on_drop!(L); }",
        "macro_rules! own { ($t:ident) => { enum $t {} impl From<S> for $t {} } } fn dead() { own!(L); }",
    ];
    for body in bodies {
        check(&[("kit::S", &format!("{on_drop} {body}"))]);
    }
}

#[test]
fn an_impl_stays_if_its_type_arguments_can_be_inferred() {
    let tally = "pub struct Tally<M>(M);";
    let impls = [
        (
            "kit::Tally::new()",
            "struct Live; impl Tally<Live> { fn new() {} } struct Dead; impl Tally<Dead> { fn old() {} }",
        ),
        ("kit::Tally::default()", "struct Live; impl Default for Tally<Live> {}"),
        ("kit::Tally::from(1u8)", "struct Live; impl From<u8> for Tally<(u8, Live)> {}"),
        (
            "use kit::T; Vec::make()",
            "struct Live; pub trait T { fn make() {} } impl T for Vec<Live> {}",
        ),
        (
            "kit::Tally(1)[Default::default()]",
            "#[derive(Default)] struct Live; impl Index<Live> for Tally<u8> {}",
        ),
        (
            "kit::Tally(1)[1.into()]",
            "struct Live; impl From<u8> for Live { fn from(_: u8) {} } impl Index<Live> for Tally<u8> {}",
        ),
        ("kit::Tally(1)", "struct Dead; impl Index<Dead> for Tally<u8> {}"),
        (
            "kit::Tally::<kit::Live>::new()",
            "pub struct Live; struct Dead; impl Tally<Live> { fn new() {} } impl Tally<Dead> { fn new() {} }",
        ),
        (
            "kit::Tally(kit::Live)",
            "pub struct Live; struct Dead; impl Drop for Tally<Live> {} impl Drop for Tally<Dead> {}",
        ),
    ];
    for (main, kit) in impls {
        check(&[(main, &format!("{tally} {kit}"))]);
    }
}
