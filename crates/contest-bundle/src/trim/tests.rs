use super::cut::{self, Cuts};
use super::demand::{self, Demand, Match};
use super::oracle::{Instance, Program};
use super::plan::{Needs, Plan};
use super::sites::Survey;
use super::{Names, probe, sizes, unseen};
use crate::JudgeSetup;
use crate::testing::{Code, Fixture};
use crate::{Shape, systems};
use contest_base::syntax::{Tokens, quote};
use std::collections::BTreeSet;

/// The library after the first cuts, if code is generated for the functions called `used` alone,
/// and if the functions called `named` are still mentioned.
fn first_cuts(library: &str) -> Code {
    let tokens = quote(library);
    let survey = Survey::new(&tokens, 0);
    let used = survey.functions().filter(|(_, found)| found.name.as_deref() == Some("used"));
    let instance = Instance { code: 0, marks: used.map(|(id, _)| id).collect() };
    let program = Program { instances: [("<u8 as T>::used".into(), instance)].into(), data: 0 };
    let needs = Needs { mentioned: Names::from_iter(["named".into()]), ..Needs::default() };
    let cuts = Plan::new(&survey, &[&program], &BTreeSet::new()).cuts(&needs);
    Code(cut::apply(&tokens, &survey, &cuts).text())
}

#[test]
fn unused_sites_are_emptied_or_removed() {
    let table = [
        (
            "fn used() { BODY } #[inline] fn named() { BODY } pub fn other() {}",
            "fn used() { BODY } fn named() { panic!() }",
        ),
        (
            "impl T for u8 { fn used() {} fn other() { BODY } } impl T for i8 {}",
            "impl T for u8 { fn used() {} fn other() { panic!() } }",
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
        let [before, after] = [before, after].map(|text| text.replace("BODY", "long_enough()"));
        first_cuts(&before).is(&after);
    }
}

#[test]
fn what_matters_without_being_called_is_not_cut() {
    let table = [
        "const fn named() -> u8 { long_enough() }",
        "fn named() -> impl Sized { long_enough() }",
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
        let cuts: Cuts = cut::of_arms(&survey, &arms.iter().copied().collect());
        Code(cut::apply(&tokens, &survey, &cuts).text())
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
fn another_standard_library_may_call_other_methods() {
    let rest = "fn rank(k: &Key) -> u8 { k.0 * k.0 } struct Key(Weight); \
                impl Mul for Weight { fn mul() { reached() } } impl Neg for Other { fn neg() { apart() } }";
    let table = [
        ("impl Ord for Key { fn cmp() { rank() } }", true),
        ("impl Hasher for H { fn write() { rank() } fn finish() { 0 } }", true),
        (
            "impl Iterator for I { methods!(); } macro_rules! methods { () => { fn next() { rank() } } }",
            true,
        ),
        ("impl Display for D { fn fmt() { rank() } }", false),
        ("trait Own { fn next(); } impl Own for I { fn next() { rank() } }", false),
    ];
    for (root, is_reached) in table {
        let tokens = quote(&format!("{root} {rest}"));
        let names = unseen::names(&tokens, &Survey::new(&tokens, 0), &[]);
        assert_eq!(
            (names.contains("reached"), names.contains("apart")),
            (is_reached, false),
            "{root}"
        );
    }
}

#[test]
fn a_demand_prefers_the_impl_for_its_types() {
    let tokens = quote(
        "impl Add<f64> for M {} impl Add<f32> for M {} impl Add for N {} impl Neg for M {} impl Neg for N {}",
    );
    let offers = demand::offers(&Survey::new(&tokens, 0));
    let demand = Demand::of_instance("<main::kit::M as core::ops::Add<f64>>::add");
    let matches = Vec::from_iter(offers.values().map(|offer| demand.match_of(offer)));
    let best_first = [Match::Exact, Match::TraitAndSomeType, Match::TraitOnly, Match::TypeOnly];
    assert!(matches[..4] == best_first.map(Some) && matches[4].is_none());
}

#[test]
fn a_probe_hides_no_branch_from_the_compiler() {
    let tokens = quote(
        "fn f() { debug_assert!(a()); if !A::B && b() {} match usize::BITS {} if c == D {} }",
    );
    let systems = systems::distinct(&tokens, &JudgeSetup::default(), |_| true).unwrap();
    let marked = probe::marked(&tokens, &Survey::new(&tokens, 0));
    Code(probe::for_system(&marked, 0, &systems[0], 2021).text())
        .has("crate::contest_probe_mark(0); assert!(a());")
        .has("if ::std::convert::identity(!A::B) && b() {}")
        .has("match ::std::convert::identity(usize::BITS) {} if c == D {}");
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
