use super::*;

#[test]
fn sentences_end_only_outside_tex_code_and_parentheses() {
    let rows: [(&str, &[&str]); 6] = [
        ("Is it $1. 5$? Print `a. b`. Done", &["Is it $1. 5$?", "Print `a. b`.", "Done"]),
        ("One (no. two.) Three.", &["One (no. two.)", "Three."]),
        (
            "It is odd, i. e. not even. So is i. Next",
            &["It is odd, i. e. not even.", "So is i.", "Next"],
        ),
        ("$a$, ... $z$ follow.\nThen\nmore", &["$a$, ... $z$ follow.", "Then\nmore"]),
        ("整数である。返回答案；不限顺序", &["整数である。", "返回答案；", "不限顺序"]),
        (" ", &[]),
    ];
    for (paragraph, expected) in rows {
        assert_eq!(split(paragraph), expected);
    }
}

#[test]
fn the_plain_spelling_has_no_markup() {
    assert_eq!(plain("Don’t  print `YES` for $−1$."), "don't print yes for -1");
    assert_eq!(plain("答えを $１$ つ 出力せよ。"), "答えを1つ出力せよ");
}

#[test]
fn the_worked_example_holds() {
    let is_understood = |written: &str| {
        let mut phrases = Phrases::new(&sentences(written)[0].text);
        assert_eq!(phrases.take(pattern!("^(<ms>) is")).unwrap(), ["⟨S⟩"]);
        assert_eq!(phrases.take(pattern!("length (<m>)")).unwrap(), ["⟨2N⟩"]);
        assert_eq!(phrases.take(pattern!("(<cs>)")).unwrap(), ["⟦a⟧ and ⟦b⟧"]);
        phrases.has_only(pattern!("string|consisting"))
    };
    assert!(is_understood("$S$ is a string of length $2N$ consisting of `a` and `b`."));
    assert!(!is_understood("$S$ is a string of length $2N$ not consisting of `a` and `b`."));
}
