use crate::testing::Fixture;
use contest_base::SolutionFailed;

/// Asserts what each text becomes as a library that is built with the feature `on`.
#[track_caller]
fn assert_loads(table: &[(&str, &str)]) {
    for (before, after) in table {
        let archive = format!("== main.rs\nuse kit;\n== kit/lib.rs features=on\n{before}");
        Fixture::new(&archive).loaded().is(&format!("use kit; {after}"));
    }
}

#[test]
fn conditions_that_cargo_decides_are_applied() {
    assert_loads(&[
        (r#"#[cfg(feature = "on")] fn a() {} #[cfg(feature = "off")] fn b() {}"#, "fn a() {}"),
        ("#[cfg(test)] mod tests; #[test] fn check() {}", ""),
        (
            r#"#[cfg_attr(feature = "on", derive(Debug), repr(C))] struct S;"#,
            "#[derive(Debug)] #[repr(C)] struct S;",
        ),
        (r#"const B: bool = cfg!(not(feature = "on"));"#, "const B: bool = false;"),
        ("struct S { #[cfg(test)] a: Map<u8, u8>, b: u8 }", "struct S { b: u8 }"),
        ("fn f() { #[cfg(test)] if a { b() } else { c() } d() }", "fn f() { d() }"),
        ("mod m { #![cfg(test)] mod missing; }", "mod m { #![cfg(any())] }"),
    ]);
}

#[test]
fn code_can_tell_that_it_is_in_a_bundle() {
    assert_loads(&[
        ("#[cfg(contest_bundle)] fn a() {} #[cfg(not(contest_bundle))] fn b() {}", "fn a() {}"),
        ("macro_rules! m { () => { cfg!(contest_bundle) } }", "macro_rules! m { () => { true } }"),
        ("choose!(not(contest_bundle));", "choose!(not(all()));"),
    ]);
}

#[test]
fn conditions_that_the_judge_decides_stay() {
    assert_loads(&[
        ("#[cfg(windows)] fn f() {}", "#[cfg(windows)] fn f() {}"),
        (
            r#"#[cfg(all(feature = "on", debug_assertions))] fn f() {}"#,
            "#[cfg(all(all(), debug_assertions))] fn f() {}",
        ),
    ]);
}

#[test]
fn a_library_loses_what_is_there_for_its_authors() {
    assert_loads(&[(
        "#![deny(warnings)] #[doc(hidden)] #[allow(clippy::all)] #[allow(unused)] #[inline] fn f() {}",
        "#[allow(unused)] #[inline] fn f() {}",
    )]);
}

#[test]
fn files_and_variables_are_written_in() {
    let archive = r#"
== main.rs
mod a;
#[path = "far/file.rs"] mod c;
const ALL: (&str, u8, &str) = (include_str!("text.txt"), 2 * include!("sum.in"), env!("CARGO_PKG_NAME"));
== a.rs
mod b;
== a/b/mod.rs
struct B;
== far/file.rs
mod d;
== far/d.rs
struct D;
== text.txt
"é"
== sum.in
1 + 2 // three"#;
    Fixture::new(archive).loaded().is(r#"
        mod a { mod b { struct B; } }
        mod c { mod d { struct D; } }
        const ALL: (&str, u8, &str) = ("\"é\"\n", 2 * (1 + 2), "main");"#);
}

#[test]
fn only_crates_that_are_named_and_that_the_judge_lacks_are_read() {
    let archive = "
== main.rs
use {kit, theirs};
== kit/lib.rs
struct Kit;
== theirs/lib.rs provided
not Rust
== unnamed/lib.rs
not Rust";
    Fixture::new(archive).loaded().is("use {kit, theirs}; struct Kit;");
}

#[test]
fn a_fault_in_the_sources_is_named_with_its_place() {
    let others =
        "== kit/twin.rs\n== kit/twin/mod.rs\n== kit/loop.rs\n\n#[path = \"lib.rs\"] mod back;";
    let table: [(&str, &[&str]); 8] = [
        ("\npub fn f() { let = 1; }", &["lib.rs:2:18", "expected"]),
        ("\n\npub fn f() { (] }", &["lib.rs:3:", "bracket"]),
        ("pub fn f() { \"open }", &["lib.rs:1:14", "unclosed"]),
        ("pub fn f() {}\npub struct", &["lib.rs:2:", "end of input"]),
        ("\nmod gone;", &["lib.rs:2:1", "`gone` has no file", "gone.rs"]),
        ("mod twin;", &["lib.rs:1:1", "two files"]),
        ("#[path = \"loop.rs\"] mod out;", &["loop.rs:2:", "cycle"]),
        ("include!(\"lib.rs\");", &["lib.rs:1:1", "cycle"]),
    ];
    for (text, phrases) in table {
        let error = Fixture::with_kit("use kit;", &format!("{text}\n{others}")).refusal();
        let message = error.to_string();
        assert!(error.is::<SolutionFailed>(), "{message}");
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    }
}

#[test]
fn modules_that_multiply_run_into_the_limit() {
    let mut archive = String::from("== main.rs\n#[path = \"0.rs\"] mod a;\n== 40.rs");
    for n in 0..40 {
        archive +=
            &format!("\n== {n}.rs\n#[path = \"{0}.rs\"] mod a; #[path = \"{0}.rs\"] mod b;", n + 1);
    }
    assert!(Fixture::new(&archive).refusal().to_string().contains("limit of 20000 files"));
}

#[test]
fn comments_outlive_the_test_modules_between_them() {
    let modules = (0..3).map(|n| format!("// {n}\n/// Goes.\n#[cfg(test)]\nmod m{n} {{}}\n"));
    let solution = format!("== main.rs\nstruct A;\n{}struct B;", String::from_iter(modules));
    assert_eq!(Fixture::new(&solution).pruned().0, "struct A;\n// 0\n// 1\n// 2\nstruct B;\n");
}

#[test]
fn a_disabled_element_leaves_a_list_of_the_same_kind() {
    assert_loads(&[
        ("const T: T = (#[cfg(test)] 1, 2);", "const T: T = (2,);"),
        ("const T: T = (1, #[cfg(test)] 2);", "const T: T = (1,);"),
        ("const T: T = (#[cfg(test)] 1, #[cfg(test)] 2);", "const T: T = ();"),
        (
            "const A: A = [#[cfg(test)] 1, /* Its comment is long. */ #[cfg(test)] 2, #[cfg(test)] 3, 4];",
            "const A: A = [4];",
        ),
        (
            "const A: A = [#[cfg(test)] unsafe { f() }, #[cfg(test)] const { 1 }, 2];",
            "const A: A = [2];",
        ),
        ("struct S(#[cfg(test)] fn(u8), u8, u16);", "struct S(u8, u16,);"),
        (
            "struct S<#[cfg(test)] const N: usize, T>(T);",
            "struct S<#[cfg(any())] const N: usize, T>(T);",
        ),
        ("enum E { /** Docs. */ #[cfg(test)] A, B }", "enum E { B }"),
        ("fn f() { #[cfg(test)] fn g() {} h() }", "fn f() { h() }"),
    ]);
}

#[test]
fn tests_inside_macros_go() {
    let table = [
        ("impl T for $t {} #[cfg(test)] mod $name { fn check(_: $t) {} }", "impl T for $t {}"),
        ("#[test] fn $name() { $body } struct S;", "struct S;"),
        (
            "$( struct S; #[cfg(test)] mod $m { $($f();)* } )*",
            "$( struct S; #[cfg(any())] stringify!{ $m $($f)* } )*",
        ),
        (
            "$(#[$outer])* #[cfg(test)] mod $m {} struct S;",
            "$(#[$outer])* #[cfg(any())] stringify!{} struct S;",
        ),
        ("#[cfg(test)] fn f() $body fn g() {}", "#[cfg(any())] fn f() $body fn g() {}"),
        (
            "inner! { #[cfg(test)] mod a { fn f() {} } #[cfg(test)] mod b; }",
            "inner! { #[cfg(any())] mod a {} #[cfg(any())] mod b {} }",
        ),
    ];
    for (before, after) in table {
        let [before, after] =
            [before, after].map(|rule| format!("macro_rules! m {{ () => {{ {rule} }} }}"));
        assert_loads(&[(&before, &after)]);
    }
}

#[test]
fn proconios_attributes_are_written_out_in_every_form() {
    let derive = "== proconio-derive/lib.rs proc-macro
#[proc_macro_attribute] pub fn fastout() {}
#[proc_macro_attribute] pub fn derive_readable() {}";
    let table = [
        ("#[fastout()] fn main() {}", "let __stdout = ::std::io::stdout();"),
        ("#[cfg_attr(not(test), ::proconio_derive::fastout)] fn main() {}", "let __stdout"),
        ("#[cfg_attr(unix, fastout)] fn main() {}", "#[cfg(all(unix))] let mut __stdout"),
        (
            "#[cfg_attr(a, inline, cfg_attr(b, fastout()))] fn main() {}",
            "#[cfg_attr(a, inline)] fn main",
        ),
        ("#[cfg_attr(a, cfg_attr(b, fastout))] fn main() {}", "#[cfg(all(b, a))] let __stdout"),
        ("#[cfg_attr(a, derive_readable)] struct S(u8);", "#[cfg(all(a))] impl"),
        ("#[cfg_attr(a, derive_readable)] struct S(u8);", "#[cfg(not(all(a)))] struct S(u8);"),
    ];
    for (before, after) in table {
        let archive = format!("== main.rs\nuse proconio_derive::*; {before}\n{derive}");
        Fixture::new(&archive).pruned().has(after).lacks("fastout").lacks("derive_readable");
    }
}

#[test]
fn a_call_answers_for_the_feature_that_it_names() {
    let gated =
        "macro_rules! gated { ($($f:literal),*) => { $(#[cfg(not(feature = $f))] print!($f);)* } }";
    let answered = "macro_rules! gated { ($($f_is:ident $f:literal),*) => { $(#[cfg(not($f_is()))] print!($f);)* } }";
    let table = [
        (r#"gated!("on", "off");"#, r#"gated!(all "on", any "off");"#),
        (
            r#"macro_rules! outer { ($a:expr, $b:expr) => { gated!($b); } } outer!("on", "on");"#,
            r#"macro_rules! outer { ($a:expr, $b_is:ident $b:expr) => { gated!($b_is $b); } } outer!("on", all "on");"#,
        ),
        (
            r#"macro_rules! outer { ($($t:tt)*) => { gated!($($t)*); } } outer!("on");"#,
            r#"macro_rules! outer { ($($t:tt)*) => { gated!($($t)*); } } outer!(all "on");"#,
        ),
    ];
    for (before, after) in table {
        assert_loads(&[(&format!("{gated} {before}"), &format!("{answered} {after}"))]);
    }
    let computed = Fixture::new(&format!("== main.rs\n{gated} gated!(1);")).refusal();
    assert!(computed.to_string().contains("must be a string literal"), "{computed}");
}

#[test]
fn a_failed_load_tells_which_files_could_mend_it() {
    let table = [
        ("mod new;\n== new.rs\nfn (", vec!["main.rs", "new.rs"]),
        ("mod new;", vec!["main.rs", "new/mod.rs", "new.rs"]),
        ("include!(\"part.rs\");", vec!["main.rs", "part.rs"]),
    ];
    for (text, expected) in table {
        let fixture = Fixture::new(&format!("== main.rs\n{text}"));
        let mut sources = fixture.sources();
        assert!(fixture.graph(&mut sources).is_err());
        assert!(sources.paths().eq(expected.iter().map(std::path::Path::new)), "{text}");
    }
}

const LIBRARIES: &str = "
== later/lib.rs
pub mod idle; pub mod direct; pub mod indirect; mod more; pub mod renamed; pub mod passed;
== later/idle.rs
pub struct Idle; impl Idle { pub fn f() { crate::direct::f() } }
== later/direct.rs
pub struct S; pub fn f() { super::indirect::g() }
== later/indirect.rs
pub fn g() {}
== later/more.rs
impl crate::direct::S { pub fn added(self) {} }
== later/renamed.rs
pub fn h() {}
== later/passed.rs
pub fn i() {}";

#[test]
fn skipping_modules_changes_no_bundle() {
    let solutions = [
        "use later::idle; fn main() { later::direct::f(); later::direct::S.added() }",
        "use later::renamed as r; fn main() { r::h() }",
        "macro_rules! call { ($m:ident) => { later::$m::i() } } fn main() { call!(passed) }",
        "use later::*; fn main() { outer::f() }",
    ];
    let between = "== outer/lib.rs\npub fn f() { inner::f() }\n== inner/lib.rs\npub fn f() { later::passed::i() }";
    for solution in solutions {
        let fixture = Fixture::new(&format!("== main.rs\n{solution}\n{between}{LIBRARIES}"));
        let expected = fixture.pruned().0;
        let fixture = fixture.skipping_modules();
        assert_eq!(fixture.pruned().0, expected);
        fixture.loaded().has("pub mod idle {}");
    }
}

#[test]
fn a_skipped_module_is_parsed_again_only_once_it_has_changed() {
    let archive = format!("== main.rs\nfn main() {{ later::direct::f() }}{LIBRARIES}");
    let mut verdicts = super::ModuleVerdicts::default();
    let edited = archive.replace("pub struct Idle;", "use crate::direct::S as Idle;");
    let idle = std::path::Path::new("later/idle.rs");
    for (archive, is_parsed, is_loaded) in [
        (&archive, true, false),
        (&archive, false, false),
        (&edited, true, true),
        (&edited, true, true),
    ] {
        let fixture = Fixture::new(archive).skipping_modules();
        let mut sources = fixture.sources();
        sources.module_verdicts = verdicts;
        let graph = fixture.graph(&mut sources).unwrap();
        assert_eq!(sources.number(idle).is_some(), is_parsed);
        assert_eq!(graph.crates.values().any(|krate| krate.names.contains("Idle")), is_loaded);
        assert!(sources.paths().any(|path| path == idle));
        verdicts = sources.module_verdicts;
    }
}

#[test]
fn a_constants_value_can_be_included() {
    Fixture::new(
        "== main.rs\nconst N: u32 = include!(\"n\"); include!(\"f\");\n== n\n2\n== f\nfn f() {}",
    )
    .loaded()
    .is("const N: u32 = (2); fn f() {}");
}
