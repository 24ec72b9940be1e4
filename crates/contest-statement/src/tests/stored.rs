//! The stored file, which must keep its meaning and which users edit.

use super::*;

const STORED: &str = r##"# `contest gen` makes inputs from this. Correct it where it is wrong, and delete a line
# under [unmet] once a rule covers it.
version 1

[format]
N s_x Q
S
for i = 1 .. N - 1
    L[i] (A[i][j] for j = 1 .. L[i])
for i = 1 .. Q
    case "1" x
    case "?"

[rules]
text S
2 <= N <= 2 * 10^5
|s_x| <= 10^9
1 <= Q <= 9
|S| = N
letters(S, "\"#.")
0 <= L[i] <= 3
1 <= A[i][j] <= N
A[i][j - 1] < A[i][j]
case "1": 1 <= x <= N

[unmet]
- S is good.
"##;

#[test]
fn version_1_reads_and_writes_unchanged() {
    assert_eq!(Facts::parse(STORED).unwrap().render(), STORED);
    assert_eq!(Generator::parse(STORED).unwrap().unmet(), ["S is good."]);
}

#[test]
fn an_edited_file_may_have_tabs_capitals_and_tex() {
    let edited = STORED
        .replace("    ", "\t")
        .replace("[rules]", "[Rules]  ")
        .replace("version", "Version")
        .replace("2 <= N <= 2 * 10^5", r"2 \leq N \leq 2 \times 10^5");
    assert_eq!(Facts::parse(edited.trim_end()).unwrap(), Facts::parse(STORED).unwrap());
}

#[test]
fn mistakes_are_named() {
    let rows = [
        ("version 1", "", "it must start with `version 1`"),
        ("version 1", "version 3", "it has version 3, and this tool reads 1 to 2"),
        (
            "[rules]",
            "[rule]",
            "line 14: expected [format], [arguments], [rules], [output] or [unmet]",
        ),
        ("1 <= Q <= 9", "1 <= Q <=", "line 18: cannot understand `1 <= Q <=`"),
        ("1 <= Q <= 9", "1 <= Q", "no rule gives `Q` an upper limit"),
        ("1 <= Q <= 9", "1 <= Z", "`1 <= Z`: the format has no `Z`"),
        ("1 <= Q <= 9", "9 <= Q <= 1", "`Q <= 1` contradicts `9 <= Q`"),
        ("1 <= Q <= 9", "N <= Q <= 1", "`Q <= 1` contradicts `2 <= N` and `N <= Q`"),
        ("1 <= Q <= 9", "1 <= Q <= 9 <= 8", "`9 <= 8` can never hold"),
        ("text S", "text T", "line 15: the format has no `T`"),
        ("|S| = N", "S <= N", "`S <= N`: `S` is a text, not a number"),
        ("    L[i] (", "L[i] (", "line 8: nothing is indented below `for`"),
        ("N - 1\n", "M\n", "the format has no `M`"),
        ("1 <= Q <= 9", "Q = 10^15", "no input of up to 12000000 values was found"),
    ];
    let error =
        |old, new| Generator::parse(&STORED.replace(old, new)).err().map(|it| format!("{it:#}"));
    assert_rows(
        rows.map(|(old, new, message)| (new, error(old, new).unwrap_or_default(), message)),
    );
}

#[test]
fn numbers_ranges_and_line_ends_may_be_written_as_people_do() {
    let edited = |old, new| Facts::parse(&STORED.replace(old, new)).unwrap();
    assert_eq!(edited("2 * 10^5", "200_000"), edited("2 * 10^5", "200000"));
    assert_eq!(edited("2 * 10^5", "2e5"), edited("2 * 10^5", "200000"));
    assert_eq!(edited("10^9", "1.5E9"), edited("10^9", "1500000000"));
    assert_eq!(
        edited(r##""\"#.""##, r#""a".."c", ",", "0" .. "1""#),
        edited(r##""\"#.""##, r#""abc,01""#)
    );
    assert_eq!(edited("\n", "\r"), Facts::parse(STORED).unwrap());
}

#[test]
fn an_ambiguous_rule_keeps_its_meaning_in_version_1_and_is_refused_after() {
    for (old, ambiguous, meaning, message) in [
        (
            "1 <= A[i][j]",
            "- 1 <= A[i][j]",
            "-1 <= A[i][j]",
            "line 22: the dash in `- 1 <= A[i][j] <= N` is ambiguous",
        ),
        (
            r##""\"#.""##,
            r#""a-z""#,
            r#""a", "-z""#,
            r#"line 20: "a-z" is ambiguous; write "a".."z""#,
        ),
    ] {
        let stored = STORED.replace(old, ambiguous);
        let facts = Facts::parse(&stored).unwrap();
        assert_eq!(facts.rules, Facts::parse(&STORED.replace(old, meaning)).unwrap().rules);
        assert!(facts.unmet[0].starts_with(message), "{}", facts.unmet[0]);
        let error = Facts::parse(&stored.replace("version 1", "version 2")).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}
