//! The statements here are made up; only their markup follows AtCoder's.

use super::*;
use crate::page::html;
use contest_base::units::Bytes;
use contest_statement::Block;

const URL: &str = "https://atcoder.jp/contests/abc1/tasks/abc1_a";

fn page(limits: &str, statement: &str) -> String {
    format!(
        "<!DOCTYPE html><html><head><meta property=\"og:url\" content=\"{URL}\" />\
         <script>var csrfToken = \"<div id='task-statement'>\"</script></head><body>\
         <span class=\"h2\">\n A - Sum &amp; Co\n<a class=\"btn\">Editorial</a></span><hr/>\
         <p>{limits}</p><div id=\"task-statement\">{statement}</div></body></html>"
    )
}

/// Without a `url`, the page has to give its own.
fn read(page: &str, url: Option<Url>) -> Result<Import> {
    let problems = match url {
        Some(url) => crate::page::read(page, &url),
        None => crate::page::read_sent(page),
    };
    Ok(problems?.remove(0))
}

fn task(statement: &str) -> Import {
    read(&page("Time Limit: 2 sec / Memory Limit: 1024 MiB", statement), None).unwrap()
}

/// What KaTeX leaves in place of `<var>TEX</var>`.
fn rendered(tex: &str) -> String {
    format!(
        "<var><span><span class=\"katex\"><span class=\"katex-mathml\"><math><semantics>\
         <mrow><mi>?</mi></mrow><annotation encoding=\"application/x-tex\">{tex}</annotation>\
         </semantics></math></span><span class=\"katex-html\"><svg><path d=\"M0\"/></svg>?</span>\
         </span></span></var>"
    )
}

#[test]
fn samples_are_found_in_the_markup_of_any_year() {
    let copy = "<span class=\"btn btn-sm btn-copy\">Copy</span>";
    let english = "<h3>Sample Input 1</h3><pre>1 &lt; $2\n x\n</pre>\
                   <h3>Sample Output 1</h3><pre>3\n</pre><p>Like this:</p><pre>1+2</pre>";
    let forms = [
        english.to_owned(),
        format!("<span class=\"lang-ja\"><p>準備中</span><span class=\"lang-en\">{english}</span>"),
        format!("<span class=\"lang-ja\">{english}</span><span class=\"lang-en\">{english}</span>"),
        english.replace("</h3>", &format!(" {copy}</h3><div class=\"div-btn-copy\">{copy}</div>")),
        "<h3>入力例１</h3>\n<section><PRE>\n1 &lt; $2\n x\n  </PRE></section>\
         <h4>出力例１</h4><section><pre>\n3</pre></section>"
            .into(),
        "<h3>入力例</h3><pre><ol class=\"linenums\"><li><span>1 &lt; $2</span></li><li>&nbsp;x</li></ol></pre>\
         <h3>出力例</h3><pre><ol><li>3</li></ol></pre>"
            .into(),
    ];
    for form in forms {
        assert_eq!(task(&form).suite.samples, [("1 < $2\n x\n".into(), "3\n".into())], "{form}");
    }
    let odd = task(&format!("<h3>Sample Input 0</h3><pre>0</pre>{english}"));
    assert_eq!(
        (odd.suite.samples.len(), odd.notes[0].text()),
        (1, "sample 1 has no output, and is left out")
    );
}

#[test]
fn a_rendered_page_reads_like_its_source() {
    let outline = |var: &dyn Fn(&str) -> String| {
        let statement = format!(
            "<h3>Constraints</h3><ul><li>{}<ul><li>each is\n<code>#</code>, for $5<li>10<sup>9</sup></ul></ul>\
             <h3>Input</h3><p>As<br>follows:<pre>{} {}\n{}\n</pre>",
            var("1 \\le A_i &lt; N"),
            var("N"),
            var("K"),
            var("A_1")
        );
        let versions = sections::versions(&html::parse(&statement).unwrap());
        let blocks = versions[0].sections.iter().flat_map(|section| &section.blocks);
        let line = |block: &Block| match block {
            Block::Item { depth, text } => format!("{depth} {text}"),
            Block::Text(text) | Block::Pre(text) => text.clone(),
        };
        blocks.map(line).collect::<Vec<_>>()
    };
    let expected = [
        "0 $1 \\le A_i < N$",
        "1 each is `#`, for ＄5",
        "1 10^{9}",
        "As\nfollows:",
        "$N$ $K$\n$A_1$\n",
    ];
    assert_eq!(outline(&|tex| format!("<var>{tex}</var>")), expected);
    assert_eq!(outline(&|tex| format!("<var>\\({tex}\\)</var>")), expected);
    assert_eq!(outline(&rendered), expected);
}

#[test]
fn the_title_and_the_limits_are_read_in_either_language() {
    let table = [
        ("Time Limit: 2 sec / Memory Limit: 1024 MiB", 2000, 1024),
        ("\n実行時間制限: 5.25 sec\n / メモリ制限: 256 MB\n", 5250, 256),
        ("Time Limit: 800 msec / Memory Limit: 2 GiB", 800, 2048),
    ];
    for (line, milliseconds, mebibytes) in table {
        let Import { title, suite, url, .. } = read(&page(line, "<p>Add."), None).unwrap();
        assert_eq!((&*title.unwrap(), &*url.to_string()), ("A - Sum & Co", URL));
        assert_eq!(suite.time_limit.unwrap().as_millis(), milliseconds);
        assert_eq!(suite.memory_limit, Some(Bytes::mebi(mebibytes)));
    }
}

#[test]
fn the_wording_picks_the_rule() {
    let table = [
        (
            "Output",
            "An absolute or relative error up to <var>10 ^ {−6}</var> is fine.",
            "float 1e-6",
        ),
        ("Output", "Any answer with an absolute error below 0.001 is accepted.", "absolute 1e-3"),
        ("出力", "相対誤差が <var>5 \\times 10^{-7}</var> 以下ならよい。", "relative 5e-7"),
        ("注記", "誤差は 10<sup>-9</sup> まで許容される。", "float 1e-9"),
        ("問題文", "この時計には <var>10^{-3}</var> 秒の誤差があります。", "lines"),
        ("Constraints", "An absolute error of <var>10^{-9}</var> keeps it correct.", "lines"),
        ("Output", "When several routes tie, print any.", "unchecked"),
        ("Output", "Print any digit that is not on the card.", "unchecked"),
        ("Output", "Print the pairs in any order.", "unchecked"),
        (
            "Problem Statement",
            "Decide whether a tiling exists, and find one such tiling.",
            "unchecked",
        ),
        ("出力", "候補が複数あるなら、どれを出力しても構わない。", "unchecked"),
        ("問題文", "そのような塗り方を <var>1</var> つ構成してください。", "unchecked"),
        ("Sample Output 1", "The order <code>2 1</code> is also accepted.", "unchecked"),
        ("Problem Statement", "Press the keys in any order. How many of them stick?", "lines"),
        ("Output", "If several routes tie, print the smallest. Do not print any spaces.", "lines"),
        ("出力", "条件を満たす組の個数を表す整数を <var>1</var> つ出力せよ。", "lines"),
        ("出力", "候補が複数あるなら <code>-1</code> を出力せよ。", "lines"),
        ("Output", "The judge is case-insensitive.", "ignore-case"),
        ("Output", "Each letter of it may be either uppercase or lowercase.", "ignore-case"),
        ("出力", "各文字は英大文字と英小文字のどちらでもよい。", "ignore-case"),
        (
            "Output",
            "Print the shorter word. (If the two words are equal, print one of them.)",
            "lines",
        ),
        ("Output", "If two routes are equal in length, print one of them.", "unchecked"),
        ("Output", "Print a sequence of moves that minimizes the cost.", "unchecked"),
        (
            "Problem Statement",
            "Find a way to seat them, or report that there is none.",
            "unchecked",
        ),
        ("Problem Statement", "Determine whether there is a way to seat them.", "lines"),
        ("Output", "Print a sequence such that the <var>i</var>-th term is the count.", "lines"),
        ("Output", "Print the seats. They must satisfy the conditions above.", "unchecked"),
        ("出力", "出力は次の条件を満たす必要がある。", "unchecked"),
        (
            "Output",
            "Print the lexicographically smallest list. It must satisfy the above.",
            "lines",
        ),
        ("Tools", "A visualizer is provided.", "unchecked"),
    ];
    for (heading, text, rule) in table {
        let problem = task(&format!("<h3>{heading}</h3><p>{text}</p>"));
        assert_eq!(problem.suite.rule.to_string(), rule, "{text}");
    }
}

#[test]
fn an_interactive_task_is_marked_and_gets_no_samples() {
    let samples = "<h3>入力例 1</h3><pre>1</pre><h3>出力例 1</h3><pre>? 1</pre>";
    let table = [
        ("This is an <strong>interactive task</strong>.", true),
        ("この問題は <b>インタラクティブ</b> な問題です。", true),
        ("This is not an interactive problem.", false),
    ];
    for (text, is_interactive) in table {
        let suite = task(&format!("<p>{text}</p>{samples}")).suite;
        assert_eq!((suite.interactive, suite.samples.is_empty()), (is_interactive, is_interactive));
    }
}

#[test]
fn only_the_whole_page_of_the_right_task_is_taken() {
    let fault = |page: &str, url: &str| read(page, url.parse().ok()).err().unwrap().to_string();
    let whole =
        page("", "<div><h3>入力例 1</h3><pre>1\n</pre></div><h3>出力例 1</h3><pre>22\n</pre>");
    let end = whole.rfind("</div>").unwrap() + "</div".len();
    for (length, _) in whole[..=end].char_indices().skip("<!DOCTYPE html><html>".len()) {
        assert!(fault(&whole[..length], URL).contains("cut off"), "{length}");
    }
    for other in ["", "A - Sum", "<html><body><form>Sign In</form></body></html>"] {
        assert!(fault(other, URL).contains("not the HTML of an AtCoder task"));
    }
    assert!(fault(&page("", " "), URL).contains("empty"));
    assert!(fault(&"<div>".repeat(10_000), URL).contains("nested"));
    assert!(fault(&whole, &URL.replace("_a", "_b")).contains("this is the page of"));
    assert!(read(&whole, URL.replace("contests/abc1", "contests/arc9").parse().ok()).is_ok());
}

#[test]
fn a_heuristic_task_gets_its_goal_where_the_page_tells() {
    use contest_workspace::suite::{Goal, Rule};
    let table = [
        ("<h3>Scoring</h3><p>See below.<h3>Input Generation</h3><p>It is random.", None),
        ("<h3>Scoring</h3><p>The higher the score, the better.", Some(Goal::Max)),
        ("<p>各テストケースの得点の合計が提出の得点となる。", Some(Goal::Max)),
        (
            "<p>The lower the absolute score, the better. The highest relative score wins.",
            Some(Goal::Min),
        ),
        ("<p>絶対スコアは小さければ小さいほど良い。", Some(Goal::Min)),
    ];
    for (statement, goal) in table {
        let problem = task(statement);
        assert_eq!(
            (problem.suite.rule, problem.suite.goal),
            (Rule::Unchecked, goal),
            "{statement}"
        );
        assert!(format!("{:?}", problem.notes).contains("tools/target/release/vis"));
    }
    let interactive =
        task("<p>This is an interactive task.<h3>Scoring</h3><p>The higher the score, the better.");
    assert_eq!((interactive.suite.interactive, interactive.suite.goal), (true, Some(Goal::Max)));
    let game = task("<p>The higher the score, the better. Find the highest score.").suite;
    assert_eq!((game.rule, game.goal), (Rule::Lines, None));
}

#[test]
fn the_samples_tell_a_count_or_a_decision_from_a_construction() {
    for (answer, rule) in [("12", "lines"), ("Yes", "lines"), ("3 1 2", "unchecked")] {
        let problem = task(&format!(
            "<p>Find a way to seat them all.<h3>Sample Input 1</h3><pre>3</pre><h3>Sample Output 1</h3><pre>{answer}</pre>"
        ));
        assert_eq!(problem.suite.rule.to_string(), rule, "{answer}");
    }
}
