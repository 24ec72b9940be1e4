use crate::testing::Fixture;

/// A solution of edition `own`, for a judge of edition `judge`.
fn solution(own: u16, judge: u16, text: &str) -> Fixture {
    Fixture::new(&format!("== main.rs edition={own}\n{text}")).judge(&format!("edition = {judge}"))
}

const GUARDS: &str = "use std::cell::{Ref, RefCell}; type View = Ref<u8>; struct Held(View);
    fn view() -> View {} fn held() -> Held {} fn hidden() -> impl Sized { c.borrow() } fn read() -> u8 {}
    macro_rules! stop { () => { break } }";

#[test]
fn an_if_let_is_rewritten_where_it_may_hold_a_guard() {
    let table = [
        ("c.borrow().get(0)", true),
        ("RefCell::borrow(&c).get(0)", true),
        ("view().get(0)", true),
        ("same(held()).0.get(0)", true),
        ("hidden().get(0)", true),
        ("look().get(0)", true),
        ("read().checked_sub(1)", false),
        ("scanner.read().checked_sub(1)", false),
        ("list.iter().find(|c| c.borrow().is_ok())", false),
    ];
    for (value, holds_guard) in table {
        let statement = format!("if let Some(x) = {value} {{ a() }} else {{ b() }}");
        let text = format!("{GUARDS} fn main() {{ let look = || c.borrow(); {statement}; }}");
        let kept = format!("match {value} {{ Some(x) => {{ a() }} _ => {{ b() }} }}");
        solution(2021, 2024, &text).pruned().has(if holds_guard { &kept } else { &statement });
        solution(2024, 2021, &text).pruned().has(if holds_guard {
            "'if_let: loop"
        } else {
            &statement
        });
    }
}

#[test]
fn a_rewritten_if_let_catches_no_jump() {
    for jump in ["break", "stop!()"] {
        let text = format!(
            "{GUARDS} fn main() {{ if let Some(x) = view().pop() {{}} else {{ {jump} }}; }}"
        );
        solution(2024, 2015, &text).pruned().has(&format!("None => {{ {jump} }}")).lacks("loop");
    }
    let passed =
        "macro_rules! or { ($e:expr, $else:expr) => { if let Some(x) = $e { x } else { $else } } }";
    solution(2024, 2015, &format!("{GUARDS} {passed} or!(view().pop(), 1);"))
        .pruned()
        .has("let taken");
    solution(2024, 2015, &format!("{GUARDS} {passed} or!(list.pop(), 1);")).pruned().has(passed);
}

#[test]
fn a_block_of_2024_releases_its_guard_at_its_end() {
    let table = [
        ("match { c.borrow().len() } {};", "match { let tail = c.borrow().len(); tail } {};"),
        (
            "let c = new(); if a {} *c.borrow()",
            "let c = new(); if a {} let tail = *c.borrow(); tail",
        ),
        ("c.borrow().len()", "c.borrow().len()"),
        ("let s = S { a: c.borrow().len() }; s", "let s = S { a: c.borrow().len() }; s"),
        ("let r = { &c.borrow().0 };", "let r = { &c.borrow().0 };"),
    ];
    for (before, after) in table {
        solution(2024, 2021, &format!("{GUARDS} fn f() {{ {before} }}"))
            .pruned()
            .has(&format!("fn f() {{ {after} }}"));
    }
}

#[test]
fn an_older_block_is_refused_if_the_program_could_see_its_guard_go() {
    let text =
        |then| format!("{GUARDS} fn f() {{ match {{ c.borrow().len() }} {{ _ => {then} }} }}");
    let refusal = solution(2021, 2024, &text("c.try_borrow_mut()")).refusal().to_string();
    assert!(refusal.contains("end of the statement"), "{refusal}");
    solution(2021, 2024, &text("0")).pruned().has("match { c.borrow().len() }");

    let noisy = "impl Drop for Noisy {} macro_rules! first { ($e:expr) => {{ $e.0 }} }";
    let with_body = |body| solution(2021, 2024, &format!("{noisy} fn f() {{ {body} }}"));
    for body in ["g({ Noisy(1).0 });", "match first!(Noisy(1)) {}"] {
        assert!(with_body(body).refusal().to_string().contains("end of the statement"), "{body}");
    }
    for body in ["let a = first!(Noisy(1));", "{ Noisy(1).0 } g();", "g(first!(pair));"] {
        with_body(body).pruned().has(body);
    }
}

#[test]
fn an_older_macro_keeps_its_narrow_fragments() {
    let kind = "macro_rules! kind { ($e:expr) => {}; ($p:pat) => {}; ($($t:tt)*) => {} }";
    solution(2018, 2024, &format!("{kind} kind!(_);")).pruned().has("$e:expr_2021").has("$p:pat");
    solution(2018, 2024, &format!("{kind} kind!(1 | 2);"))
        .pruned()
        .has("$e:expr")
        .has("$p:pat_param");
}

#[test]
fn a_newer_pattern_keeps_its_alternatives() {
    let is = "macro_rules! is { ($p:pat) => { match x { $p => 1, y @ $p => 2 } } }";
    solution(2021, 2015, &format!("{is} is!(1);")).pruned().has(is);
    solution(2021, 2015, &format!("{is} is!(1 | 2);"))
        .pruned()
        .has("($(|)? $($p:pat)|+) => { match x { $($p)|+ => 1, y @ ($($p)|+) => 2 } }");
}

#[test]
fn an_argument_that_only_a_newer_expr_takes_is_refused() {
    let macros = "macro_rules! kind { ($e:expr) => {}; ($($t:tt)*) => {} }
        macro_rules! outer { ($($t:tt)*) => { kind!($($t)*) } }
        macro_rules! first { (_) => {}; ($e:expr) => {} }
        macro_rules! arms { ($($p:pat => $e:expr),*) => {} }";
    let with_call = |call| solution(2024, 2021, &format!("{macros} {call};"));
    for call in ["kind!(_)", "kind!(const { 1 })", "outer!(_)"] {
        assert!(with_call(call).refusal().to_string().contains("edition 2024"), "{call}");
    }
    for call in ["kind!(|_| 1)", "outer!(_: u8)", "first!(_)", "arms!(1 => 2, _ => 3)"] {
        with_call(call).pruned().has(call);
    }
}

#[test]
fn a_panic_keeps_its_message() {
    let table = [
        (2021, r#"panic!("bad {x}")"#, r#"panic!("{}", format_args!("bad {x}"))"#),
        (2021, r#"assert!(f(a, b), "{{}}",)"#, r#"assert!(f(a, b), "{}",)"#),
        (2021, "unreachable!($message)", r#"unreachable!("{}", format_args!($message))"#),
        (
            2021,
            r#"panic!("{}", x); panic!("plain"); assert!($x)"#,
            r#"panic!("{}", x); panic!("plain"); assert!($x)"#,
        ),
        (2018, r#"panic!("a {x}")"#, r#"panic!("a {{x}}")"#),
        (2018, "assert!(a, $message)", r#"assert!(a, "{}", $message)"#),
    ];
    for (own, before, after) in table {
        let judge = if own == 2021 { 2018 } else { 2021 };
        solution(own, judge, &format!("macro_rules! m {{ () => {{ {before} }} }}"))
            .pruned()
            .has(after);
    }
}

#[test]
fn an_import_that_a_macro_is_given_starts_where_it_did() {
    let macros = "macro_rules! word { ($m:ident) => { use $m::f; } } macro_rules! whole { ($p:path) => { use $p; } }";
    let with_calls =
        |own, judge, calls| solution(own, judge, &format!("{macros} mod m {{ {calls} }}"));
    with_calls(2021, 2015, "word!(a); whole!(a::f); whole!(std::io);")
        .pruned()
        .has("use self::$m::f;")
        .has("whole!(self::a::f); whole!(std::io);");
    with_calls(2015, 2021, "word!(a); whole!(a::f);")
        .pruned()
        .has("use crate::$m::f;")
        .has("whole!(crate::a::f);");
    with_calls(2021, 2015, "word!(std);").pruned().has("use $m::f;");
    for calls in ["word!(a); word!(std);", "fn f() { enum E { A } use E::*; }"] {
        assert!(
            with_calls(2021, 2015, calls).refusal().to_string().contains("edition 2015"),
            "{calls}"
        );
    }
}

#[test]
fn an_absolute_path_that_a_macro_is_given_starts_where_it_did() {
    let text = |head| {
        format!("macro_rules! call {{ ($m:ident) => {{ ::$m::f(); a::$m::f() }} }} call!({head});")
    };
    solution(2015, 2021, &text("local")).pruned().has("crate::$m::f(); a::$m::f()");
    solution(2015, 2021, &text("std")).pruned().has("{ ::$m::f(); a::$m::f() }");
}
