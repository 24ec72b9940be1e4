//! The statements here are made up; only their markup follows Codeforces'.

use crate::{Import, page};
use anyhow::Result;
use contest_base::units::Bytes;

const URL: &str = "https://codeforces.com/contest/9/problem/A";

const ENGLISH: &str = "<div class=time-limit><div class=property-title>time limit per test</div>1.5 seconds</div>\
    <div class=memory-limit><div class=property-title>memory limit per test</div>256 megabytes</div>\
    <div class='input-file input-standard'><div class=property-title>input</div>standard input</div>\
    <div class=output-file><div class=property-title>output</div>stdout</div>";

struct Problem<'a> {
    index: &'a str,
    header: &'a str,
    input: &'a str,
    output: &'a str,
    sample: &'a str,
}

const PLAIN: Problem = Problem {
    index: "A",
    header: ENGLISH,
    input: r"The only line contains $$$n$$$ ($$$1 \le n \le 10^5$$$).",
    output: "Print the count.",
    sample: "\n4\n",
};

impl Problem<'_> {
    fn html(&self) -> String {
        let Self { index, header, input, output, sample } = self;
        format!(
            "<div class=problemindexholder problemindex={index}><div class=problem-statement>\
             <div class=header><div class=title>{index}. Sums &amp; Co</div>{header}</div>\
             <div><p>It costs $5.</p></div>\
             <div class=input-specification><div class=section-title>Input</div><p>{input}</p></div>\
             <div class=output-specification><div class=section-title>Output</div><p>{output}</p></div>\
             <div class=sample-tests><div class=sample-test>\
             <div class=input><div class=title>Input<div class=input-output-copier>Copy</div></div><pre>{sample}</pre></div>\
             <div class=output><div class=title>Output</div><pre>\n8\n</pre></div></div></div></div></div>"
        )
    }

    fn import(&self) -> Import {
        read(&self.html(), URL).unwrap().remove(0)
    }
}

fn read(body: &str, url: &str) -> Result<Vec<Import>> {
    page::read(&format!("<html><body>{body}</body></html>"), &url.parse().unwrap())
}

#[test]
fn formulas_read_alike_as_served_as_drawn_and_as_they_were_before_2018() {
    let drawn = |tex: &str| {
        format!(
            "<span class=MathJax_Preview></span><span class=MathJax><nobr>?</nobr>\
             <span class=MJX_Assistive_MathML><math><mi>?</mi></math></span></span>\
             <script type='math/tex'>{tex}</script>"
        )
    };
    let inputs = [
        PLAIN.input.to_owned(),
        format!("The only line contains {} ({}).", drawn("n"), drawn(r"1 \le n \le 10^5")),
        "The only line contains <span class=tex-span><i>n</i></span> (<span class=tex-span>\
         1\u{2009}≤\u{2009}<i>n</i>\u{2009}≤\u{2009}10<sup class=upper-index>5</sup></span>)."
            .into(),
    ];
    for input in &inputs {
        let facts = Problem { input, ..PLAIN }.import().derived.facts.unwrap();
        assert!(
            facts.contains("[format]\nn\n\n[rules]\n1 <= n <= 10^5\n\n")
                && facts.ends_with("[unmet]\n"),
            "{facts}"
        );
    }
}

#[test]
fn samples_come_in_three_markups_and_the_newest_shows_its_tests() {
    let lines = |tests: [u32; 4]| -> String {
        let line = |(text, test)| {
            format!("<div class='test-example-line test-example-line-{test}'>{text}</div>")
        };
        ["2", "1", "5", "a &lt; b"].into_iter().zip(tests).map(line).collect()
    };
    let table: [(&str, &[usize]); 5] = [
        ("\n2\n1\n5\na &lt; b\n", &[]),
        ("2<br />1<br />5<br />a &lt; b<br />", &[]),
        (&lines([0, 1, 1, 2]), &[2, 4]),
        (&lines([0, 0, 1, 2]), &[]),
        (&lines([0, 1, 2, 3]), &[]),
    ];
    for (sample, starts) in table {
        let problem = Problem { sample, ..PLAIN }.import();
        assert_eq!(problem.suite.samples, [("2\n1\n5\na < b\n".into(), "8\n".into())], "{sample}");
        assert_eq!(problem.suite.test_starts, [starts], "{sample}");
        assert!(problem.derived.notes[0].contains("does not fit sample 1"));
    }
}

#[test]
fn the_header_gives_limits_and_files_in_either_language() {
    let english = PLAIN.import();
    assert_eq!(english.title.unwrap(), "A. Sums & Co");
    assert_eq!(english.suite.time_limit.unwrap().as_millis(), 1500);
    assert_eq!(english.suite.memory_limit, Some(Bytes::mebi(256)));
    assert!(english.suite.files.is_empty());

    let header = "<div class=time-limit><div class=property-title>ограничение по времени на тест</div>0,5 секунд</div>\
        <div class=memory-limit><div class=property-title>ограничение по памяти на тест</div>64 мегабайта</div>\
        <div class=input-file><div class=property-title>ввод</div>input.txt</div>\
        <div class=output-file><div class=property-title>вывод</div>стандартный вывод</div>";
    let (input, output) = ("Дано число $$$n$$$.", "Если ответов много, выведите любой.");
    let Import { suite, derived, .. } = Problem { header, input, output, ..PLAIN }.import();
    assert_eq!(suite.time_limit.unwrap().as_millis(), 500);
    assert_eq!(suite.memory_limit, Some(Bytes::mebi(64)));
    assert_eq!((suite.files.input(), suite.files.output()), (Some("input.txt"), None));
    assert_eq!((suite.samples.len(), &*suite.rule.to_string()), (1, "unchecked"));
    assert!(derived.notes[0].contains("in Russian"));

    let outside = Problem { header: &header.replace("input.txt", "../a"), ..PLAIN };
    assert!(read(&outside.html(), URL).is_err());
}

#[test]
fn the_wording_picks_the_rule() {
    let table = [
        ("Letters may be printed in any case.", "ignore-case"),
        ("For each test case, say whether several moves can reach any corner.", "lines"),
        ("If there are several routes, you may print any.", "unchecked"),
        ("If there are several routes, print the shortest.", "lines"),
        ("You don't have to minimize the number of moves.", "unchecked"),
        ("Its absolute or relative error may be up to $$$10^{-4}$$$.", "float 1e-4"),
    ];
    for (output, rule) in table {
        assert_eq!(Problem { output, ..PLAIN }.import().suite.rule.to_string(), rule, "{output}");
    }
    let dialogue = PLAIN.html().replace(
        "<div class=output-specification><div class=section-title>Output",
        "<div><div class=section-title>Interaction",
    );
    let suite = read(&dialogue, URL).unwrap().remove(0).suite;
    assert!(suite.interactive && suite.samples.is_empty());
}

#[test]
fn a_round_gives_all_of_its_problems_or_the_one_that_is_asked_for() {
    let round = PLAIN.html() + &Problem { index: "B2", ..PLAIN }.html();
    let urls = |url| -> Vec<_> {
        read(&round, url).unwrap().iter().map(|it| it.url.to_string()).collect()
    };
    let second = URL.replace("/A", "/B2");
    assert_eq!(urls("https://codeforces.com/contest/9/problems"), [URL, &second]);
    assert_eq!(urls("https://codeforces.com/contest/9"), [URL, &second]);
    assert_eq!(urls(&second), [&*second]);
}

#[test]
fn only_a_whole_page_of_the_right_problem_is_taken() {
    let fault =
        |page: &str, url: &str| page::read(page, &url.parse().unwrap()).err().unwrap().to_string();
    let whole = format!("<html>{}</html>", PLAIN.html());
    for length in "<html>".len()..whole.len() - "</div></html>".len() {
        assert!(fault(&whole[..length], URL).contains("cut off"), "{length}");
    }
    assert!(fault("<html>Just a moment...</html>", URL).contains("not the HTML of a Codeforces"));
    assert!(fault(&whole, &URL.replace("/A", "/B")).contains("the page of problem A, not"));
    let other = format!("<meta property=og:url content='{}'>{whole}", URL.replace('9', "8"));
    assert!(fault(&other, URL).contains("this is the page of https://codeforces.com/contest/8"));
}
