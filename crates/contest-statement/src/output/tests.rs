//! All the statements here are made up.

use super::*;
use crate::task::{Block, Section, Version};

fn stored(format: &str, story: &str, output: &str) -> String {
    let section = |heading: &str, text: &str| Section {
        heading: heading.into(),
        blocks: vec![Block::Text(text.into())],
    };
    let sections = [section("Problem", story), section("Output", output)];
    let facts = Facts::parse(&format!("version 1\n[format]\n{format}")).unwrap();
    let rules = OutputRules::of(Version(&sections), &facts);
    Vec::from_iter(rules.to_string().lines()).join("; ")
}

fn parsed(lines: &[&str]) -> Result<OutputRules> {
    let mut rules = OutputRules::default();
    lines.iter().try_for_each(|line| rules.parse_line(line, &["Q".into()]))?;
    Ok(rules)
}

#[test]
fn only_what_is_certain_becomes_a_rule() {
    const COUNT: &str = "Find the number of tilings, modulo $998244353$.";
    for (story, output, expected) in [
        (COUNT, "Print the answer.", "lines 1; modulo 998244353"),
        (COUNT, "Print $Q$ lines. Line $i$ has answer $i$.", "lines Q; modulo 998244353"),
        (COUNT, "Print $K$ lines.", "modulo 998244353"),
        (COUNT, "Print the XOR of the answers.", ""),
        (COUNT, "Print the least cost and the count modulo $998244353$.", "lines 1"),
        (
            "",
            "Print it modulo $10^9+7$, or `-1` if endless.",
            "lines 1; modulo 1000000007; words -1",
        ),
        ("", "For each test, output the count modulo $998\\,244\\,353$.", "modulo 998244353"),
        ("Print the product modulo $998244353$. Or print the sum.", "Print the answers.", ""),
        ("A step doubles $x$ modulo $998244353$. Find the steps.", "Print the answer.", "lines 1"),
        ("", "If it fits, print `Yes`; if not, print `No`.", "lines 1; words Yes No"),
        (
            "",
            "Print $Q$ lines. Line $i$ should contain `Odd` or `Even`.",
            "lines Q; words Odd Even",
        ),
        ("", "Print `No` if none. Else print `Yes`, followed by the moves.", ""),
        ("", "Print a text of `L` and `R`.", "lines 1"),
        ("", "Print `Won` or `Lost`, or $-1$ for a draw.", "lines 1"),
        ("", "答えを出力せよ。", ""),
    ] {
        assert_eq!(stored("Q", story, output), expected, "{story} {output}");
    }
    let tests = "T\nfor t = 1 .. T\n  N\n  (A[i] for i = 1 .. N)";
    assert_eq!(stored(tests, "", "Print one integer."), "");
}

#[test]
fn outputs_are_held_to_the_rules() {
    let rules = parsed(&["lines Q", "Modulo  7", "words -1, None"]).unwrap();
    assert_eq!(parsed(&Vec::from_iter(rules.to_string().lines())).unwrap(), rules);
    let fault = |output| {
        rules
            .wrong_length(output, &|_| Some(2))
            .or(rules.wrong_word(output, false))
            .unwrap_or_default()
    };
    for right in ["0\n6\n", "-1\nNone", "1\n2\n\n", "1\n\n"] {
        assert_eq!(fault(right), "");
    }
    assert_eq!(fault("1\n"), "it printed 1 line, and the statement asks for 2");
    assert!(fault("1\n2\n3\n").starts_with("it printed 3 lines"));
    assert!(
        fault("1\n7\n")
            .ends_with("`7`, and the statement asks for a remainder in 0..7 or `-1` or `None`")
    );
    assert!(fault("-2\n1\n").contains("`-2`") && fault("1\nNONE").contains("`NONE`"));
    assert_eq!(rules.wrong_word("NONE", true), None);
    for line in ["lines", "lines N", "modulo 0", "modulo p", "sorted"] {
        assert!(parsed(&[line]).is_err(), "{line}");
    }
}

#[test]
fn the_number_of_lines_comes_from_the_input() {
    let is_right = |format: &str, input, output| {
        let facts =
            Facts::parse(&format!("version 2\n[format]\n{format}\n[output]\nlines Q")).unwrap();
        let form = OutputForm { layout: Layout::new(&facts).unwrap(), rules: facts.output };
        form.wrong_length(input, output).is_none()
    };
    for (format, input) in [("N Q", "3 2"), ("N\n(A[i] for i = 1 .. N)\nQ", "1\n3\n2")] {
        assert!(is_right(format, input, "a\nb\n"));
        assert!(!is_right(format, input, "a\nb\nc\n") && !is_right(format, input, ""));
    }
    assert!(is_right("Q S\n[rules]\ntext S", "1 ab", ""));
}
