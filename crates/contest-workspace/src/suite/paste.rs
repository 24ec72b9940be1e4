//! Divides pasted text into inputs and answers: at a line of dashes, or at a judge's own headings.

use anyhow::{Result, bail, ensure};

const TWO_WAYS: &str = "the paste can be divided in more than one way; give the case as two files";
/// A shorter text that ends in three dots was not clipped, and is more likely a grid.
const CLIPPED_AT: usize = 200;

#[derive(Debug, PartialEq)]
pub struct NewCase {
    pub input: String,
    pub answer: Option<String>,
}

/// A heading of Codeforces' test panel, or of a statement's samples.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    /// `Test: #2, time: 15 ms., ...`, or the verdict that follows a test's number.
    Test,
    Input,
    /// A sample's answer, or in the panel what the submission printed.
    Output,
    Answer,
    Log,
}

pub fn cases(pasted: &str) -> Result<Vec<NewCase>> {
    let text = pasted.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter(text.lines());
    let has = |wanted| lines.iter().any(|line| heading(line) == Some(wanted));
    let is_panel = has(Heading::Input) && (has(Heading::Answer) || has(Heading::Test));
    let is_samples = has(Heading::Input) && has(Heading::Output);
    let dividers = Vec::from_iter((0..lines.len()).filter(|&index| is_divider(lines[index])));
    if is_panel || is_samples && dividers.is_empty() {
        return by_headings(&lines, is_panel);
    }
    match dividers[..] {
        [] => Ok(vec![NewCase { input: input(&lines), answer: None }]),
        [at] if !is_samples && !is_in_grid(&lines, at) => {
            Ok(vec![NewCase { input: input(&lines[..at]), answer: Some(answer(&lines[at + 1..])) }])
        }
        _ => bail!(TWO_WAYS),
    }
}

fn is_divider(line: &str) -> bool {
    let line = line.trim();
    // An editor may have turned the three into one long dash.
    line == "—" || line.len() >= 3 && line.chars().all(|c| c == '-')
}

/// Whether the line of dashes may be a row, as it is beside `#-#`.
fn is_in_grid(lines: &[&str], at: usize) -> bool {
    let is_row = |line: &&str| {
        let line = line.trim();
        line.len() == lines[at].trim().len()
            && line.contains('-')
            && !line.contains(|c: char| c.is_ascii_digit())
    };
    lines[..at].last().is_some_and(is_row) || lines.get(at + 1).is_some_and(is_row)
}

fn heading(line: &str) -> Option<Heading> {
    let line = line.trim().to_lowercase().replace('’', "'");
    if ["test: #", "verdict: "].iter().any(|start| line.starts_with(start)) {
        return Some(Heading::Test);
    }
    // A page's button and a sample's number come along: `Sample Input 1Copy`.
    let words = line.trim_end_matches("copy").trim_start_matches("sample ");
    match words.trim_end_matches(|c: char| c.is_ascii_digit() || " :".contains(c)) {
        "input" => Some(Heading::Input),
        "output" | "participant's output" => Some(Heading::Output),
        "answer" | "jury's answer" => Some(Heading::Answer),
        "checker log" | "checker comment" => Some(Heading::Log),
        _ => None,
    }
}

/// The lines under a heading.
struct Section<'a> {
    heading: Heading,
    lines: Vec<&'a str>,
}

fn by_headings(lines: &[&str], is_panel: bool) -> Result<Vec<NewCase>> {
    let has_test_heading = lines.iter().any(|line| heading(line) == Some(Heading::Test));
    let mut sections: Vec<Section> = Vec::new();
    for &line in lines {
        match (heading(line), sections.last_mut()) {
            (Some(heading), _) => sections.push(Section { heading, lines: Vec::new() }),
            (None, Some(section)) if section.lines.is_empty() && line.trim() == "Copy" => {}
            (None, Some(section)) => section.lines.push(line),
            // Before the first heading comes a title, unless the headings are words of an input.
            (None, None) => {
                let is_title = line.trim().is_empty() || line.to_lowercase().starts_with("example");
                ensure!(is_title || has_test_heading, TWO_WAYS);
            }
        }
    }
    let answers_heading = if is_panel { Heading::Answer } else { Heading::Output };
    let mut cases: Vec<NewCase> = Vec::new();
    for Section { heading, lines } in sections {
        if heading != Heading::Input && heading != answers_heading {
            continue;
        }
        let text = answer(&lines).trim_start_matches('\n').to_owned();
        ensure!(
            !(is_panel && text.ends_with("...\n") && text.len() > CLIPPED_AT),
            "the judge shows only the start of this test, and ends it with `...`"
        );
        match cases.last_mut() {
            _ if heading == Heading::Input => cases.push(NewCase { input: text, answer: None }),
            // The panel leaves the answer empty for a submission that did not finish.
            Some(case) if case.answer.is_none() && text.is_empty() && is_panel => {}
            Some(case) if case.answer.is_none() => case.answer = Some(text),
            _ => bail!(TWO_WAYS),
        }
    }
    Ok(cases)
}

fn input(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Pasting adds spaces and blank lines at the ends, which no output would match.
fn answer(lines: &[&str]) -> String {
    input(lines).trim_end().lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_is_divided_in_the_one_possible_way() {
        let panel = "Test: #2, time: 15 ms., verdict: WRONG_ANSWER\nInput\n1 2\nOutput\n4\nAnswer\n3\n\
            Checker Log\nwrong answer\n";
        let newer = "2\nTime: 0 ms, memory: 0 KB\nVerdict: WRONG_ANSWER\nInput\n1 2\n\
            Participant's output\n4\nJury's answer\n3\nChecker comment\nwrong answer\n";
        for pasted in [
            "1 2\n---\n3",
            "1 2\r----\r3 \r\r",
            "Input\n1 2\nOutput\n4\nAnswer\n3\n",
            "Example\nInputCopy\n1 2\nOutput\nCopy\n3\n",
            "Sample Input 1\n\n1 2\n\nSample Output 1\n3\n",
            panel,
            newer,
        ] {
            let case = NewCase { input: "1 2\n".into(), answer: Some("3\n".into()) };
            assert_eq!(cases(pasted).unwrap(), [case], "{pasted}");
        }
        assert_eq!(cases(&panel.repeat(2)).unwrap().len(), 2);
        assert_eq!(cases("Test: #1\nInput\n1\nOutput\n4\n").unwrap()[0].answer, None);
        assert_eq!(cases("1\n---\n-12").unwrap()[0].answer.as_deref(), Some("-12\n"));

        let clipped = format!("Input\n{}...\nOutput\n4\nAnswer\n3\n", "1 ".repeat(255));
        for pasted in [
            "1\n---\n2\n----\n3\n",
            "2 3\n#-#\n---\n",
            "2\ninput\noutput\n",
            "2\ninput\nanswer\n",
            "Input\n1\nAnswer\n2\nAnswer\n3\n",
            &clipped,
        ] {
            assert!(cases(pasted).is_err(), "{pasted}");
        }
    }
}
