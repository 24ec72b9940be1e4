//! Reads a statement's examples, in English or Chinese, into LeetCode's case text.

use anyhow::{Context, Result, bail};

/// Each example's input, one argument to a line, and its output. With `is_shortened`, the output is
/// the list after a returned length, as in `2, nums = [1,2,_]`.
pub fn examples(text: &str, is_shortened: bool) -> Result<Vec<(String, String)>> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some((_, after)) = split_at_label(rest, &["input", "输入"]) {
        let context = || format!("example {}", found.len() + 1);
        let (mut input, after) = split_at_label(after, &["output", "输出"])
            .context("it has no `Output`")
            .with_context(context)?;
        let mut arguments = String::new();
        while let Some(value) = next_value(&mut input).with_context(context)? {
            arguments += &(value + "\n");
        }
        rest = after;
        if is_shortened {
            rest = &rest[rest.find('[').unwrap_or(0)..];
        }
        let output = next_value(&mut rest)
            .and_then(|value| value.context("its `Output` is empty"))
            .with_context(context)?;
        let output =
            if is_shortened { output.replace(",_", "").replace("[_", "[") } else { output };
        found.push((arguments, output + "\n"));
    }
    Ok(found)
}

/// The text before the first line that starts with a label, and the text after the label.
fn split_at_label<'a>(text: &'a str, labels: &[&str]) -> Option<(&'a str, &'a str)> {
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.into_iter().find_map(|start| {
        let line = text[start..].trim_start_matches([' ', '\t', '*', '>']);
        let label = labels.iter().find(|label| {
            line.get(..label.len()).is_some_and(|word| word.eq_ignore_ascii_case(label))
        })?;
        let after =
            line[label.len()..].trim_start_matches([' ', '*']).strip_prefix([':', '：', '\n'])?;
        Some((&text[..start], after.trim_start_matches('*')))
    })
}

/// Takes the next value off `text`, after any `name =`, without spaces and with double quotes.
fn next_value(text: &mut &str) -> Result<Option<String>> {
    *text = text.trim_start_matches(|c: char| c.is_whitespace() || ",，`".contains(c));
    let name = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').trim_start();
    *text = name.strip_prefix('=').map_or(*text, str::trim_start);
    let (mut value, mut depth, mut quote) = (String::new(), 0, None);
    let mut rest = text.chars();
    while let Some(c) = rest.clone().next() {
        let is_complete = depth == 0 && quote.is_none() && !value.is_empty();
        if is_complete
            && (value.ends_with([']', '"']) || !(c.is_ascii_alphanumeric() || "+-.".contains(c)))
        {
            break;
        }
        rest.next();
        match (quote, c) {
            (Some(_), '\\') => value.extend([c].into_iter().chain(rest.next())),
            (Some(open), _) if c == open => (_, quote) = (value.push('"'), None),
            (Some(_), '"') => value += "\\\"",
            (Some(_), _) => value.push(c),
            (None, '"' | '\'') => (_, quote) = (value.push('"'), Some(c)),
            (None, '，') => value.push(','),
            (None, _) if c.is_whitespace() => {}
            (None, _) => {
                depth += i32::from(c == '[') - i32::from(c == ']');
                value.push(c.to_ascii_lowercase());
            }
        }
    }
    if !value.is_empty()
        && serde_json::from_str::<serde::de::IgnoredAny>(&value.replace('_', "0")).is_err()
    {
        bail!(
            "cannot read a value from `{}`",
            text.lines().next().unwrap_or_default().chars().take(60).collect::<String>()
        );
    }
    *text = rest.as_str();
    Ok(Some(value).filter(|value| !value.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only(text: &str, is_shortened: bool) -> (String, String) {
        let mut found = examples(text, is_shortened).unwrap();
        assert_eq!(found.len(), 1);
        found.remove(0)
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
        ];
        for (text, input, output) in table {
            assert_eq!(only(text, false), (input.into(), output.into()));
        }
    }

    #[test]
    fn a_returned_length_becomes_the_list_that_it_keeps() {
        assert_eq!(only("Input: a = [1,1,2]\nOutput: 2, a = [1,2,_]", true).1, "[1,2]\n");
        assert_eq!(only("Input: a = [1,1]\nOutput: 0, a = [_,_]", true).1, "[]\n");
    }

    #[test]
    fn a_cut_off_example_is_named() {
        let error =
            examples("Input: a = 1\nOutput: 1\nInput: a = [1,\nOutput: 2", false).unwrap_err();
        assert!(format!("{error:#}").starts_with("example 2: cannot read"), "{error:#}");
    }
}
