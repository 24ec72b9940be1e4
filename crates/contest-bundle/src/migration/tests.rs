use super::Fixes;
use super::finding::{Edit, Finding};
use crate::testing::Fixture;
use crate::units::UnitId;
use std::path::Path;

const SAVED: &str = "\u{feff}fn f() {\r\n    let gen = a.into_iter();\r\n    tail()\r\n}";

/// A finding on the first `old` in the file, with a fix if there is a `new`.
fn finding(lint: &str, old: &str, new: Option<&str>) -> Finding {
    let start = SAVED.find(old).unwrap();
    let range = start..start + old.len();
    Finding {
        lint: lint.into(),
        message: String::new(),
        file: "main.rs".into(),
        edits: Vec::from_iter(new.map(|text| Edit { range: range.clone(), text: text.into() })),
        range,
        is_speculative: lint == "if_let_rescope",
    }
}

/// The loaded text, and each piece of it that is left unfixed, with a `?` if it is waived.
fn migrated(findings: &[Finding], has_drops: bool) -> (String, Vec<String>) {
    let fixture = Fixture::new(&format!("== main.rs\n{SAVED}"));
    let mut units = fixture.units();
    units[UnitId::SOLUTION].findings = Some(findings.to_vec());
    let fixes = Fixes::plan(&units, &fixture.sources(), 2024, has_drops).unwrap();
    let text = contest_base::files::clean(
        fixes.edited.get(Path::new("main.rs")).map_or(SAVED, |text| text),
    );
    let piece = |spot: &super::Unfixed| {
        format!("{}{}", &text[spot.range.clone()], if spot.is_waived { "?" } else { "" })
    };
    let left = fixes.unfixed.iter().map(piece).collect();
    (text, left)
}

#[test]
fn fixes_are_applied_and_what_has_none_is_found_in_the_new_text() {
    let findings = [
        finding("tail_expr_drop_order", "tail()", None),
        finding("array_into_iter", "into_iter", Some("iter")),
        finding("keyword_idents_2024", "gen", Some("r#gen")),
    ];
    let (text, left) = migrated(&findings, false);
    assert_eq!(text, "fn f() {\n    let r#gen = a.iter();\n    tail()\n}\n");
    assert_eq!(left, ["tail()"]);
}

#[test]
fn of_two_fixes_that_overlap_the_second_stays_open() {
    let findings = [
        finding("array_into_iter", "into_iter", Some("iter")),
        finding("boxed_slice_into_iter", "a.into_iter()", Some("other")),
    ];
    assert_eq!(migrated(&findings, false).1, ["a.iter()"]);
}

#[test]
fn a_speculative_finding_is_fixed_only_beside_a_destructor() {
    let findings = [finding("if_let_rescope", "tail", Some("fixed"))];
    assert_eq!(migrated(&findings, false).1, ["tail?"]);
    let (text, left) = migrated(&findings, true);
    assert!(text.contains("fixed()") && left.is_empty());
}
