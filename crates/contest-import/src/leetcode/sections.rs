//! Cuts a paste at the labels of examples and result panels, in English or Chinese.

use regex_lite::Regex;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// What comes before the first label.
    None,
    /// A heading such as `Example 2`.
    Example,
    Input,
    Output,
    Explanation,
    /// A heading that ends the examples, such as `Constraints`.
    Notes,
    /// In a panel: the input of a run that crashed or took too long.
    LastInput,
    /// In a panel: what the solution printed.
    Stdout,
    /// In a panel: the right answer.
    Expected,
}

/// The patterns of each label's words. Where one starts another, the longer comes first.
const LABELS: &[(Label, &str)] = &[
    (
        Label::Example,
        r"(?:example|示例|示範|样例|范例|例子|实例|例) *(?:#?\d+|[一二三四五六七八九十])?",
    ),
    (Label::LastInput, "last executed input|最后执行的输入|最後執行的輸入"),
    (Label::Input, "(?:your |sample )?inputs?|我的输入|输入|輸入"),
    (Label::Expected, "expected(?: answer| output)?|(?:预期|期望|預期)(?:结果|输出|答案|結果)?"),
    (Label::Stdout, "(?:your )?stdout|标准输出|標準輸出"),
    (Label::Output, "(?:your |sample )?outputs?|your answer|我的答案|输出|輸出"),
    (Label::Explanation, "explanations?|explaination|解释|解釋|解析"),
    (Label::Notes, "constraints?|notes?|follow[ -]?up|提示|注意|限制|进阶|说明"),
];

/// A label starts its line, after any Markdown, and has a colon or the line's end after it.
static AT_LINE_START: LazyLock<Regex> = LazyLock::new(|| {
    let labels: Vec<_> = LABELS.iter().map(|(_, words)| format!("({words})")).collect();
    let pattern = format!(r"(?i)^[ \t*>#`-]*(?:{})[ \t*]*(?:[:：]\**|\s*$)", labels.join("|"));
    Regex::new(&pattern).expect("a valid pattern")
});

/// Some examples are all on one line.
static WITHIN_LINE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\**(?:\binput|\boutput|\bexplanation|输入|输出|解释)[ *]*[:：]")
        .expect("a valid pattern")
});

#[derive(Debug)]
pub struct Section<'a> {
    pub label: Label,
    /// The label as it was written.
    pub heading: &'a str,
    /// Everything up to the next label.
    pub text: &'a str,
}

impl Section<'_> {
    pub fn has_colon(&self) -> bool {
        self.heading.contains([':', '：'])
    }
}

/// The first section has no label, and may be empty.
pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut found = vec![Section { label: Label::None, heading: "", text }];
    let mut offset = 0;
    for line in text.split_inclusive('\n') {
        let mut start = 0;
        while let Some((label, heading)) = label_at(&line[start..]) {
            let remaining = text.len() - offset - start;
            if let Some(last) = found.last_mut() {
                last.text = &last.text[..last.text.len() - remaining];
            }
            start += heading.len();
            found.push(Section { label, heading, text: &text[offset + start..] });
            match next_label(&line[start..]) {
                Some(distance) if label != Label::Explanation => start += distance,
                _ => break,
            }
        }
        offset += line.len();
    }
    found
}

fn label_at(line: &str) -> Option<(Label, &str)> {
    let captures = AT_LINE_START.captures(line)?;
    let index = captures.iter().skip(1).position(|group| group.is_some())?;
    Some((LABELS[index].0, captures.get(0)?.as_str()))
}

/// Where the line has a further label, outside any string.
fn next_label(line: &str) -> Option<usize> {
    // Most long lines are values, and need not be searched.
    line.find([':', '：'])?;
    let (mut is_quoted, mut scanned) = (false, 0);
    WITHIN_LINE.find_iter(line).map(|found| found.start()).find(|&start| {
        let passed = &line[scanned..start];
        let quotes = passed.matches('"').count() - passed.matches("\\\"").count();
        (is_quoted, scanned) = (is_quoted ^ (quotes % 2 == 1), start);
        !is_quoted
    })
}

/// Plain spaces for the unusual ones that pages have, and no invisible characters.
pub fn clean(pasted: &str) -> String {
    contest_base::files::clean(pasted)
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{3000}'], " ")
        .replace(['\u{200b}', '\u{200c}', '\u{feff}'], "")
}
