use super::demand::{self, Demand, Match};
use super::omissions::Search;
use super::oracle::Program;
use super::sites::Survey;
use super::{cut, machine, sizes};
use crate::Shape;
use crate::testing::{Code, Fixture};
use contest_base::syntax::{Tokens, quote};
use std::collections::BTreeSet;

/// The library after the first cuts, if the program has only `<u8 as T>::used`, and the solution
/// names `used` and `named`.
fn first_cuts(library: &str) -> Code {
    let solution = quote("used named;");
    let tokens = [solution.clone(), quote(library)].concat();
    let survey = Survey::new(&tokens, solution.len());
    let mut search = Search::new(&survey, true);
    search.omit_impls(&[&Program { functions: [("<u8 as T>::used".into(), 0)].into(), data: 0 }]);
    let draft = cut::remove(&tokens, &survey, &search.omitted.sites());
    let left = Survey::new(&draft, solution.len());
    let unnamed = cut::unnamed_functions(&draft, &left, &BTreeSet::new());
    Code(cut::remove(&draft, &left, &unnamed)[solution.len()..].text())
}

#[test]
fn unused_sites_are_removed() {
    let table = [
        (
            "fn named() { debug_assert!(check()); inner() } fn inner() {} fn check() { check() }",
            "fn named() { inner() } fn inner() {}",
        ),
        (
            "impl T for u8 { fn used() {} fn other() { body() } } impl T for i8 {}",
            "impl T for u8 { fn used() {} fn other() { body() } }",
        ),
        (
            "trait T { fn used(); fn other(); } impl T for u8 { fn used() {} fn other() {} }",
            "trait T { fn used(); } impl T for u8 { fn used() {} }",
        ),
        (
            "macro_rules! m { ($($t:ty)*) => { $(impl T for $t { fn used() {} })* $(impl U for $t {})* } } m!(u8); m!(i8);",
            "macro_rules! m { ($($t:ty)*) => { $(impl T for $t { fn used() {} })* } } m!(u8);",
        ),
    ];
    for (before, after) in table {
        first_cuts(before).is(after);
    }
}

#[test]
fn what_matters_without_being_called_is_not_cut() {
    let table = [
        "fn named() { match 0 { _ => debug_assert!(true) } }",
        "fn other() { impl Drop for S {} }",
        "macro_rules! m { () => { impl Drop for S {} } } fn other() { m!(); }",
        "#[no_mangle] fn other() { long_enough() }",
        "// contest: keep\nmod m { fn other() { long_enough() } impl T for u8 {} }",
        "unknown! { fn other() { long_enough() } impl T for u8 {} }",
        "macro_rules! m { ($n:ident) => { struct $n; } } m!(S);",
    ];
    for library in table {
        first_cuts(library).is(library);
    }
}

#[test]
fn a_macro_keeps_one_arm() {
    let tokens = quote("macro_rules! m { (a) => {}; (b) => {}; (c) => {} }");
    let survey = Survey::new(&tokens, 0);
    let without = |arms: &[usize]| {
        let cuts = cut::removable_arms(&survey, &arms.iter().copied().collect());
        Code(cut::remove(&tokens, &survey, &cuts).text())
    };
    without(&[0, 2]).is("macro_rules! m { (b) => {}; }");
    without(&[0, 1, 2]).is("macro_rules! m { (a) => {}; }");
}

#[test]
fn code_for_no_system_and_hints_go() {
    let mut tokens = quote(
        r#"#[cfg(target_os = "haiku")] mod a {} #[cfg(windows)] #[must_use] fn b() { #[cfg(any())] { c(); } }
        macro_rules! m { (#[doc(hidden)]) => { #[cfg(any())] $($v)* fn d() {} n!(#[doc(hidden)]); } }"#,
    );
    cut::drop_absent(&mut tokens);
    cut::drop_hints(&mut tokens);
    Code(tokens.text()).is(
        "#[cfg(windows)] fn b() {} macro_rules! m { (#[doc(hidden)]) => { n!(#[doc(hidden)]); } }",
    );
}

#[test]
fn an_absent_item_may_be_last_and_have_other_attributes_first() {
    let mut tokens = quote(r#"fn a() {} #[inline] #[cfg(target_os = "haiku")] fn b() {}"#);
    cut::drop_absent(&mut tokens);
    Code(tokens.text()).is("fn a() {}");
}

#[test]
fn a_demand_prefers_the_impl_for_its_types() {
    let tokens = quote(
        "impl Add<f64> for M {} impl Add<f32> for M {} impl Add for N {} impl Neg for M {} impl Neg for N {}",
    );
    let offers = demand::offers(&Survey::new(&tokens, 0));
    let demand = Demand::of_function("<main::kit::M as core::ops::Add<f64>>::add");
    let matches = Vec::from_iter(offers.values().map(|offer| demand.match_of(offer)));
    let best_first = [Match::Exact, Match::TraitAndSomeType, Match::TraitOnly, Match::TypeOnly];
    assert!(matches[..4] == best_first.map(Some) && matches[4].is_none());
}

#[test]
fn what_the_compiler_evaluates_may_depend_on_the_machine() {
    let table = [
        ("fn f(n: std::os::raw::c_long) {}", true),
        ("const IS_THERE: bool = option_env!(\"JUDGE\").is_some();", true),
        ("const IS_WIDE: bool = usize::MAX as u64 > 1 << 32;", true),
        ("impl S { const fn width() -> u32 { usize::BITS } }", true),
        ("type Word = Bits<{ usize::BITS }>;", true),
        ("fn f() { [0u8; std::mem::size_of::<usize>()].describe(); }", true),
        ("const INFINITY: usize = usize::MAX / 2; const N: usize = size_of::<u8>();", false),
        ("fn f(p: *const u8) { vec![0; (usize::BITS - 1) as usize]; }", false),
    ];
    for (code, depends) in table {
        assert_eq!(machine::first_dependence(&quote(code)).is_some(), depends, "{code}");
    }
}

#[test]
fn sizes_are_listed_by_crate_and_module() {
    let text = |length| format!("pub const C: &str = \"{}\";", "x".repeat(length));
    let kit = format!("pub mod a {{ {} pub mod b {{ {} }} }}", text(2048), text(4096));
    let fixture = Fixture::with_kit("fn main() { (kit::a::C, kit::a::b::C); }", &kit);
    let bundler = fixture.bundler().unwrap();
    let bundle = bundler.bundle(Shape { is_pruned: true, is_minified: true }).unwrap();
    let listing = sizes(&bundler, &bundle.code.text);
    assert_eq!(listing.lines().nth(1).map(str::trim), Some("6.1 KiB  kit: a::b 4 KiB, a 2 KiB"));
    assert!(listing.contains("40 B  the solution"), "{listing}");
}
