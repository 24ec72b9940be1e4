//! Reads what is pasted into `contest case`: the site's result panels, or a statement's examples.
//!
//! A panel's `Output` is what the submitted solution gave, so only `Expected` is ever an answer.

use super::examples;
use super::sections::{Label, Section, clean, sections};
use anyhow::{Context, Result, bail, ensure};
use contest_statement::leetcode::values;

/// Lines that only a panel has.
const PANEL_WORDS: &[&str] = &[
    "wrong answer",
    "runtime error",
    "limit exceeded",
    "testcases passed",
    "use testcase",
    "open testcase",
    "解答错误",
    "执行出错",
    "超出时间限制",
    "超出内存限制",
    "超出输出限制",
    "测试用例",
];

#[derive(Debug)]
pub struct Pasted {
    /// Empty if the text is neither a panel nor examples.
    pub cases: Vec<PastedCase>,
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct PastedCase {
    pub input: String,
    pub answer: Option<String>,
}

pub fn pasted_cases(pasted: &str) -> Result<Pasted> {
    let text = clean(pasted);
    let sections = sections(&text);
    if is_panel(&sections) {
        let cases = panels(&sections).context("the result panel")?;
        return Ok(Pasted { cases, warnings: Vec::new() });
    }
    let (mut cases, mut warnings) = (Vec::new(), Vec::new());
    for written in examples::find(&text) {
        match written.read(written.shows_length()) {
            Ok(example) => cases
                .push(PastedCase { input: example.input(), answer: Some(example.answer + "\n") }),
            Err(fault) => warnings.push(written.skipped(&fault)),
        }
    }
    ensure!(warnings.is_empty() || !cases.is_empty(), "{}", warnings.join("\n"));
    Ok(Pasted { cases, warnings })
}

fn is_panel(sections: &[Section]) -> bool {
    let has = |label| sections.iter().any(|section| section.label == label);
    let is_panels_line = |line: &str| {
        let line = line.trim().to_lowercase();
        PANEL_WORDS.iter().any(|words| line.ends_with(words))
    };
    // A panel puts each argument's name on a line of its own, below a bare label.
    let is_panels_input = |section: &Section| {
        let first = section.text.trim_start().lines().next().unwrap_or_default();
        section.label == Label::Input && !section.has_colon() && first.trim_end().ends_with('=')
    };
    let has_panels_words = || sections.iter().flat_map(|it| it.text.lines()).any(is_panels_line);
    has(Label::Expected)
        || has(Label::LastInput)
        || has(Label::Input)
            && !has(Label::Example)
            && (has(Label::Stdout) || sections.iter().any(is_panels_input) || has_panels_words())
}

fn panels(sections: &[Section]) -> Result<Vec<PastedCase>> {
    let mut cases: Vec<PastedCase> = Vec::new();
    let mut is_in_stdout = false;
    for section in sections {
        // The solution may have printed `input: 5`, but the panel's own labels have no colon.
        if is_in_stdout && (section.has_colon() || section.label == Label::Input) {
            continue;
        }
        is_in_stdout = section.label == Label::Stdout && !section.has_colon();
        match (section.label, cases.last_mut()) {
            (Label::Input | Label::LastInput, _) => {
                cases.push(PastedCase { input: input(section.text)?, answer: None });
            }
            (Label::Expected, Some(case)) => {
                let shown = without_buttons(section.text);
                if !shown.is_empty() {
                    case.answer = Some(values::answer(&shown)? + "\n");
                }
            }
            (Label::Expected, None) => bail!("it has no `Input`; copy the whole panel"),
            _ => {}
        }
    }
    Ok(cases)
}

fn input(text: &str) -> Result<String> {
    let arguments = values::arguments(&without_buttons(text))?;
    ensure!(!arguments.is_empty(), "its input is empty");
    Ok(examples::lines(&arguments))
}

/// The lines with names and values. After a button or a caption, only a name starts more of them,
/// since the editor's line numbers may follow.
fn without_buttons(text: &str) -> String {
    let is_data = |line: &&str| {
        let starts_as_data = line.starts_with(|c: char| c.is_ascii_digit() || "[]\"-".contains(c));
        starts_as_data || values::is_named(line) || values::tidy(line).is_some()
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut is_in_data = true;
    let data = lines.skip_while(|line| !is_data(line)).filter(|line| {
        is_in_data = is_data(line) && (is_in_data || line.ends_with('='));
        is_in_data
    });
    data.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(input: &str, answer: Option<&str>) -> PastedCase {
        PastedCase { input: input.into(), answer: answer.map(String::from) }
    }

    #[test]
    fn a_panels_answer_is_what_was_expected() {
        let input = "tiles =\n[3, 1]\nk =\n\"a\"\n";
        let table = [
            format!(
                "Wrong Answer\nRuntime: 0 ms\nCase 1\nInput\n{input}Output\n9\nExpected\n5\nContribute a testcase"
            ),
            format!(
                "2 / 9 testcases passed\nInput\n{input}\nUse Testcase\nOutput\n9\nExpected\n5\nCode\n1\n2"
            ),
            format!("Input\n{input}Stdout\ninput: 1\nExpected: 7\nInput\nOutput\n9\nExpected\n5"),
            format!("解答错误\n输入\n{input}添加到测试用例\n标准输出\n1\n输出\n9\n预期结果\n5\n"),
            format!("Input\r\n{input}Output\r\n[1,2,...\r\nView more\r\nExpected\r\n5\r\n"),
            "Input\ntiles =\n[3,1]\nCopy\nk =\n\"a\"\nCopy\nExpected\n5".into(),
            "Your input\n[3,1]\n\"a\"\nOutput\n9\nDiff\nExpected\n5".into(),
            "输入：\n[3,1]\n\"a\"\n输出：\n9\n预期：\n5".into(),
        ];
        for panel in table {
            let cases = pasted_cases(&panel).unwrap().cases;
            assert_eq!(cases, [case("[3,1]\n\"a\"\n", Some("5\n"))], "{panel}");
        }
    }

    #[test]
    fn a_panel_that_expects_nothing_gives_no_answer() {
        let table = [
            "Time Limit Exceeded\nLast Executed Input\nUse Testcase\nn =\n7\n",
            "执行出错\n最后执行的输入\n添加到测试用例\nn =\n7\n代码\n1\n2\n",
            "Input\nn =\n7\nOutput\n9\n",
            "Wrong Answer\nInput\n7\nOutput\n9\nExpected\n",
        ];
        for panel in table {
            assert_eq!(pasted_cases(panel).unwrap().cases, [case("7\n", None)], "{panel}");
        }
    }

    #[test]
    fn a_panel_that_is_cut_short_is_refused() {
        for panel in ["Input\na =\n[1,2,...\nView more\nExpected\n1", "Output\n1\nExpected\n2"] {
            assert!(pasted_cases(panel).is_err(), "{panel}");
        }
    }

    #[test]
    fn examples_are_read_and_other_text_is_left_alone() {
        let text = "Input: a = [1,1]\nOutput: 1, a = [1,_]\nInput: a = [\nOutput: 0\n\
                    Input\n[\"Box\"]\n[[]]\nOutput\n[null]";
        let found = pasted_cases(text).unwrap();
        let design = case("[\"Box\"]\n[[]]\n", Some("[null]\n"));
        assert_eq!(found.cases, [case("[1,1]\n", Some("[1]\n")), design]);
        assert!(matches!(&found.warnings[..], [warning] if warning.starts_with("example 2 ")));
        assert_eq!(pasted_cases("[1]\n2\n---\n3\n").unwrap().cases, []);
    }
}
