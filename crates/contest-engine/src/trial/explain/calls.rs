//! Finds the call of a LeetCode design class whose result is wrong.

use contest_runner::compare;
use contest_statement::leetcode::values;
use contest_workspace::suite::Rule;

/// Characters of a call or a result that are shown.
const LONGEST: usize = 60;

/// `None` unless the case is a list of calls, with one result for each on both sides.
pub fn first_wrong(rule: &Rule, input: &str, expected: &str, output: &str) -> Option<String> {
    let lines = values::arguments(input).ok()?;
    let [names, arguments] = &lines[..] else { return None };
    let [names, arguments, expected, output] =
        [&*names.value, &arguments.value, expected, output].map(values::items);
    let (names, arguments, expected, output) = (names?, arguments?, expected?, output?);
    let are_calls = names.iter().all(|name| name.starts_with('"'))
        && arguments.iter().all(|it| it.starts_with('['));
    let has_all = [&arguments, &expected, &output].iter().all(|list| list.len() == names.len());
    if !are_calls || !has_all || expected.first()? != "null" {
        return None;
    }
    let differs = |&at: &usize| {
        let [expected, output] = [&expected[at], &output[at]].map(|result| format!("[{result}]"));
        compare::difference(rule, &expected, &output).is_some()
    };
    let at = (0..names.len()).find(differs)?;
    let passed = &arguments[at][1..arguments[at].len() - 1];
    Some(format!(
        "call {} of {}, {}({}): expected {}, got {}",
        at + 1,
        names.len(),
        names[at].trim_matches('"'),
        short(passed),
        short(&expected[at]),
        short(&output[at])
    ))
}

fn short(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use contest_workspace::suite::Order;

    #[test]
    fn the_first_result_that_the_rule_refuses_is_named() {
        let input = "[\"Jar\",\"all\",\"get\"]\n[[],[],[2,\"a\"]]\n";
        let wrong = |rule, output| first_wrong(&rule, input, "[null,[1,2],5]\n", output);
        assert_eq!(
            wrong(Rule::Lines, "[null,[2,1],6]\n").unwrap(),
            "call 2 of 3, all(): expected [1,2], got [2,1]"
        );
        assert_eq!(
            wrong(Rule::Values(Order::Deep), "[null,[2,1],6]").unwrap(),
            "call 3 of 3, get(2,\"a\"): expected 5, got 6"
        );
        assert_eq!(first_wrong(&Rule::Lines, "[1]\n[2]\n", "[3]", "[4]"), None);
    }
}
