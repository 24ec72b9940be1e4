//! Codeforces' pages, from `new` to `gen`. The statements are made up.

use crate::adding::TEMPLATE;
use crate::support::Package;

fn problem(index: &str, input: &str) -> String {
    let line = |(text, test)| {
        format!("<div class='test-example-line test-example-line-{test}'>{text}</div>")
    };
    let sample = [("2", 0), ("1", 1), ("7", 1), ("2", 2), ("3 4", 2)].map(line).concat();
    format!(
        "<div class=problemindexholder problemindex={index}><div class=problem-statement>\
         <div class=header><div class=title>{index}. Towers</div><div class=time-limit>1 second</div></div>\
         <div class=input-specification><p>{input}</p></div>\
         <div class=output-specification><p>Say YES or NO, in any case.</p></div>\
         <div class=sample-tests><div class=input><pre>{sample}</pre></div>\
         <div class=output><pre>YES\nNO</pre></div></div></div></div>"
    )
}

#[test]
fn a_round_gives_suites_input_code_and_generators() {
    let described = r"The first line has the number of test cases $$$t$$$ ($$$1 \le t \le 5$$$).
        The first line of each test case has an integer $$$n$$$ ($$$1 \le n \le 40$$$).
        The second line has $$$n$$$ integers $$$h_1, \ldots, h_n$$$ ($$$1 \le h_i \le 9$$$) — the heights.
        The sum of $$$n$$$ over all test cases does not exceed $$$40$$$.";
    let package = Package::new(TEMPLATE);
    package.write("round.html", &(problem("A", described) + &problem("B", "See the picture.")));
    let new = "new https://codeforces.com/contest/7/problems --from round.html";
    package.contest(&format!("{new} --name both")).expect(2, &["--name is for one problem"]);
    package.contest(new).expect(0, &["cf7_a", "cf7_b", "the input format was not understood"]);

    assert!(package.read("codeforces/cf7_a.rs").contains("h: [usize; n],"));
    for name in ["cf7_a", "cf7_b"] {
        assert!(package.read(&format!("testcases/{name}.yml")).contains("starts: [2, 4]"));
    }
    let largest = package.contest("gen cf7_a --largest").expect(0, &[]);
    assert!(largest.stdout.starts_with("1\n40\n") && !largest.stderr.contains("unmet"));
}
