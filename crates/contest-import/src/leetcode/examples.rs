//! Reads a statement's examples into LeetCode's case text.

use super::sections::{Label, Section, sections};
use anyhow::{Result, bail};
use contest_statement::leetcode::values::{self, Argument};

/// An example as the statement has it.
#[derive(Debug)]
pub struct Written<'a> {
    /// The one in its heading, or else its place among the examples.
    pub number: usize,
    /// The parts labelled `Input` or `Output`.
    parts: Vec<Section<'a>>,
}

#[derive(Debug)]
pub struct Example {
    pub arguments: Vec<Argument>,
    pub answer: String,
}

pub fn find(text: &str) -> Vec<Written<'_>> {
    let sections = sections(text);
    // Where examples have headings, an earlier `Input:` only describes the input.
    let first = sections.iter().position(|section| section.label == Label::Example).unwrap_or(0);
    let mut found: Vec<Written> = Vec::new();
    for section in sections.into_iter().skip(first) {
        let last = found.last();
        let next_number = last.map_or(1, |last| last.number + 1);
        match section.label {
            Label::Example => {
                let digits = section.heading.trim_matches(|c: char| !c.is_ascii_digit());
                let number = digits.parse::<u16>().map_or(next_number, usize::from);
                // With no number and no labels below it, the heading is of a remark in the prose.
                let is_remark = digits.is_empty() && !section.text.trim().is_empty();
                let is_repeat = last.is_some_and(|it| it.number == number && it.parts.is_empty());
                if !is_remark && !is_repeat {
                    found.push(Written { number, parts: Vec::new() });
                }
            }
            Label::Input | Label::Output => {
                if last.is_none_or(|last| last.ends_before(&section)) {
                    found.push(Written { number: next_number, parts: Vec::new() });
                }
                found.last_mut().expect("an example was begun").parts.push(section);
            }
            _ => {}
        }
    }
    found
}

impl Written<'_> {
    /// Whether `part` starts the next example, although no heading says so.
    fn ends_before(&self, part: &Section) -> bool {
        match &self.parts[..] {
            [] => false,
            [_] => part.label == Label::Input && values::is_named(part.text),
            _ => part.label == Label::Input,
        }
    }

    /// The input and the output. One of their labels may be a slip, if the input has names.
    fn halves(&self) -> Result<[&str; 2]> {
        match &self.parts[..] {
            [input, output, ..]
                if input.label == Label::Input && output.label == Label::Output
                    || values::is_named(input.text) =>
            {
                Ok([input.text, output.text])
            }
            [input, ..] if input.label == Label::Input => bail!("it has no `Output`"),
            _ => bail!("it has no `Input`"),
        }
    }

    /// Whether the output is a length and then a list, as in `2, nums = [1,2,_]`.
    pub fn shows_length(&self) -> bool {
        let is_length_and_list = |output: &str| {
            let (length, list) = output.split_once([',', '，'])?;
            Some(length.trim().parse::<usize>().is_ok() && values::is_named(list))
        };
        self.halves().is_ok_and(|[_, output]| is_length_and_list(output) == Some(true))
    }

    /// The warning for an example that cannot be used.
    pub fn skipped(&self, cause: &anyhow::Error) -> String {
        format!("example {} is skipped: {cause:#}", self.number)
    }

    pub fn arguments(&self) -> Result<Vec<Argument>> {
        values::arguments(self.halves()?[0])
    }

    pub fn read(&self, is_shortened: bool) -> Result<Example> {
        let read_answer = if is_shortened { values::kept_list } else { values::answer };
        Ok(Example { arguments: self.arguments()?, answer: read_answer(self.halves()?[1])? })
    }
}

impl Example {
    pub fn input(&self) -> String {
        lines(&self.arguments)
    }
}

/// A case's input: one argument on each line.
pub fn lines(arguments: &[Argument]) -> String {
    arguments.iter().map(|argument| format!("{}\n", argument.value)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use anyhow::Context;

    /// Each example's input, one argument to a line, and its output.
    fn examples(text: &str) -> Result<Vec<(String, String)>> {
        let read = |written: &Written| {
            let example =
                written.read(false).with_context(|| format!("example {}", written.number))?;
            Ok((example.input(), example.answer + "\n"))
        };
        find(text).iter().map(read).collect()
    }

    #[test]
    fn layouts_of_both_languages() {
        let table = [
            (
                "Example 1:\n\nInput: a = [1, 2], k = -3\nOutput: [2, 1]\nExplanation: a = [9]",
                "[1,2]\n-3\n",
                "[2,1]\n",
            ),
            (
                "示例 1：\n输入：s = \"a, b = [c\"，n = 2\n输出：true 解释：略",
                "\"a, b = [c\"\n2\n",
                "true\n",
            ),
            (
                "Input: grid = \n[['x', '\"'],\n ['o', ' ']]\n\nOutput: 0.50000\n",
                "[[\"x\",\"\\\"\"],[\"o\",\" \"]]\n",
                "0.50000\n",
            ),
            (
                "Input\n[\"Box\", \"put\"]\n[[], [1]]\nOutput\n[null, null]\n\nExplanation\n",
                "[\"Box\",\"put\"]\n[[],[1]]\n",
                "[null,null]\n",
            ),
            ("The input is small.\n**Input:** x = \"\"\n**Output:** \"\"", "\"\"\n", "\"\"\n"),
            ("Input: a list.\nExample:\nInput: a = [5,], k = 2.\nOutput: 11.", "[5]\n2\n", "11\n"),
            ("Example 1: Input: s = \"Output: 1\" Output: 2", "\"Output: 1\"\n", "2\n"),
            ("示例一：\n输出：a = 2, b = 3\n输出：6", "2\n3\n", "6\n"),
            ("Example 1:\nInput: a = 2\nInput: 6", "2\n", "6\n"),
            ("Example 1:\nExample 1:\nInput: a = 1 and b = 2\nOutput: 3", "1\n2\n", "3\n"),
            ("Input: input = 1, output = 2\nOutput: 3", "1\n2\n", "3\n"),
        ];
        for (text, input, output) in table {
            assert_eq!(examples(text).unwrap(), [(input.into(), output.into())]);
        }
    }

    #[test]
    fn a_faulty_example_is_named_and_takes_nothing_from_the_next() {
        let good = "Input: a = 1\nOutput: 1\n";
        let table = [
            (format!("{good}Input: a = [1,\nOutput: 2"), "example 2: cannot read"),
            (format!("Input: a = 1\n{good}"), "example 1: it has no `Output`"),
            (format!("Example 4:\nOutput: 1\nExample 5:\n{good}"), "example 4: it has no `Input`"),
            (format!("Input: a = 1\nOutput:\n{good}"), "example 1: its answer is empty"),
        ];
        for (text, fault) in table {
            let error = examples(&text).unwrap_err();
            assert!(format!("{error:#}").starts_with(fault), "{error:#}");
            assert_eq!(find(&text).iter().filter(|it| it.read(false).is_ok()).count(), 1);
        }
    }
}
