//! Finds the test that failed in a case of several, whose first line is their count.
//!
//! The solution itself shows where a test ends. With `k` for the count, it prints the output of
//! the first `k` tests; and the fewest lines of input with which it still does so are their input.
//! Where the suite or the stored format says where the tests start, that is used for the input.
//!
//! A list of `N` numbers starts with a count too. So a split that is guessed is believed only if
//! the runs agree with the whole one, and a test behaves the same when it is run alone.

use contest_runner::compare;
use contest_runner::{Excerpt, FailedTest};
use contest_workspace::suite::Rule;

/// How the solution did on some input.
#[derive(Clone, PartialEq)]
pub struct Ran {
    pub output: String,
    /// Why it crashed or was rejected by the checker, if it was.
    pub fault: Option<String>,
}

/// A case that failed.
pub struct Whole<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    pub rule: &'a Rule,
    /// The index of the line at which each test starts. Empty if that is not known.
    pub starts: Vec<usize>,
}

/// The number on the first line, if that could be a count of several tests.
pub fn count_of(input: &str) -> Option<usize> {
    let count = input.lines().next()?.trim().parse().ok()?;
    (2..input.lines().count()).contains(&count).then_some(count)
}

/// `run` gives `None` once there is no time for more.
pub fn failed_test(whole: &Whole, run: &mut dyn FnMut(&str) -> Option<Ran>) -> Option<FailedTest> {
    let count = count_of(whole.input)?;
    let lines: Vec<_> = whole.input.split_inclusive('\n').collect();
    let fits = whole.starts.len() == count
        && whole.starts.is_sorted()
        && whole.starts.iter().all(|start| (1..lines.len()).contains(start));
    let starts = if fits { &whole.starts[..] } else { &[] };
    let all = run(whole.input)?;
    let mut splitter = Splitter { whole, lines, count, starts, run };
    match all.fault {
        None => splitter.with_wrong_output(&all.output),
        Some(_) => splitter.with_fault(),
    }
}

struct Splitter<'a> {
    whole: &'a Whole<'a>,
    lines: Vec<&'a str>,
    count: usize,
    starts: &'a [usize],
    run: &'a mut dyn FnMut(&str) -> Option<Ran>,
}

impl Splitter<'_> {
    fn with_wrong_output(&mut self, output: &str) -> Option<FailedTest> {
        let Whole { rule, expected, .. } = *self.whole;
        let wrong_line = compare::difference(rule, expected, output)?.line;
        let number = least(1, self.count, |tests| {
            Some(self.first_tests(tests)?.output.lines().count() >= wrong_line)
        })?;
        let (before, until) = (self.first_tests(number - 1)?, self.first_tests(number)?);
        let own_output = until.output.strip_prefix(&before.output)?;
        let later_output = output.strip_prefix(&until.output)?;
        if later_output.is_empty() && number < self.count {
            return None;
        }

        // The answer may have more or fewer lines than the output. If the later tests are right,
        // they show where it ends.
        let rest: Vec<_> =
            expected.split_inclusive('\n').skip(before.output.lines().count()).collect();
        let until_later = rest.len().saturating_sub(later_output.lines().count());
        let is_rest_right =
            compare::difference(rule, &rest[until_later..].concat(), later_output).is_none();
        let length = if is_rest_right { until_later } else { own_output.lines().count() };
        let own_expected = rest[..length.min(rest.len())].concat();

        let input = self.input_of(number)?;
        let alone = self.alone(&input)?;
        let passes_alone = number > 1
            && alone.fault.is_none()
            && compare::difference(rule, &own_expected, &alone.output).is_none();
        if self.starts.is_empty() {
            let is_independent = match number {
                1 => self.is_second_independent(&until)?,
                _ => alone.output == own_output || passes_alone,
            };
            if !is_independent {
                return None;
            }
        }
        let difference = compare::difference(rule, &own_expected, own_output)?;
        Some(FailedTest {
            number,
            count: self.count,
            passes_alone,
            input: Excerpt::of(&input),
            expected: Excerpt::around(&own_expected, difference.expected_offset),
            output: Excerpt::around(own_output, difference.actual_offset),
            difference: Some(difference),
        })
    }

    /// A crash, or the word of a checker.
    fn with_fault(&mut self) -> Option<FailedTest> {
        let number = least(1, self.count, |tests| Some(self.first_tests(tests)?.fault.is_some()))?;
        let (before, until) = (self.first_tests(number - 1)?, self.first_tests(number)?);
        let input = self.input_of(number)?;
        // A checker would compare that one test with the first one's answer.
        let passes_alone = !self.whole.rule.is_checker() && self.alone(&input)?.fault.is_none();
        let lines_before = before.output.lines().count();
        // Without an earlier test that passed, nothing shows that the count is one of tests.
        if self.starts.is_empty() && (passes_alone || lines_before < (number - 1).max(1)) {
            return None;
        }
        let mut expected = "";
        if self.whole.expected.lines().count() == self.count {
            expected = self.whole.expected.split_inclusive('\n').nth(number - 1)?;
        }
        Some(FailedTest {
            number,
            count: self.count,
            passes_alone,
            input: Excerpt::of(&input),
            expected: Excerpt::of(expected),
            output: Excerpt::of(until.output.strip_prefix(&before.output).unwrap_or_default()),
            difference: None,
        })
    }

    fn is_second_independent(&mut self, first: &Ran) -> Option<bool> {
        let input = self.input_of(2)?;
        let together = self.first_tests(2)?.output;
        Some(together.strip_prefix(&first.output) == Some(&self.alone(&input)?.output))
    }

    fn input_of(&mut self, number: usize) -> Option<String> {
        let (start, end) = (self.end_of(number - 1)?, self.end_of(number)?);
        if start < end { Some(self.lines[start..end].concat()) } else { None }
    }

    /// The index of the line that follows the first `tests` tests.
    fn end_of(&mut self, tests: usize) -> Option<usize> {
        if tests == self.count {
            return Some(self.lines.len());
        }
        if let Some(&start) = self.starts.get(tests) {
            return Some(start);
        }
        if tests == 0 {
            return Some(1);
        }
        let wanted = self.first_tests(tests)?;
        least(2, self.lines.len(), |end| Some(self.with_count(tests, end)? == wanted))
    }

    fn first_tests(&mut self, tests: usize) -> Option<Ran> {
        if tests == 0 {
            return Some(Ran { output: String::new(), fault: None });
        }
        self.with_count(tests, self.starts.get(tests).copied().unwrap_or(self.lines.len()))
    }

    fn with_count(&mut self, tests: usize, end: usize) -> Option<Ran> {
        (self.run)(&format!("{tests}\n{}", self.lines[1..end].concat()))
    }

    fn alone(&mut self, test: &str) -> Option<Ran> {
        (self.run)(&format!("1\n{test}"))
    }
}

/// The least number in `low..=high` from which on `holds` is true, or else `high`.
fn least(
    mut low: usize,
    mut high: usize,
    mut holds: impl FnMut(usize) -> Option<bool>,
) -> Option<usize> {
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(high)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four tests, each a length and a list. The answer is the list's sum.
    const INPUT: &str = "4\n1\n5\n2\n1 2\n3\n1 13 1\n1\n4\n";
    const SUMS: &str = "5\n3\n15\n4\n";

    /// `answer` gets each list, and the sum of the earlier ones. It crashes with `None`.
    fn split(
        expected: &str,
        starts: &[usize],
        answer: fn(&[u32], u32) -> Option<String>,
    ) -> String {
        let mut run = |input: &str| {
            let mut words = input.split_whitespace().map(|word| word.parse::<u32>().unwrap());
            let mut ran = Ran { output: String::new(), fault: None };
            let mut earlier = 0;
            for _ in 0..words.next()? {
                let length = words.next().unwrap_or(1) as usize;
                let list: Vec<_> = words.by_ref().take(length).collect();
                match answer(&list, earlier) {
                    _ if list.len() < length => ran.fault = Some("the input ends".into()),
                    None => ran.fault = Some("a crash".into()),
                    Some(text) => ran.output += &format!("{text}\n"),
                }
                if ran.fault.is_some() {
                    break;
                }
                earlier += list.iter().sum::<u32>();
            }
            Some(ran)
        };
        let whole = Whole { input: INPUT, expected, rule: &Rule::Lines, starts: starts.into() };
        let Some(test) = failed_test(&whole, &mut run) else { return "no split".into() };
        let texts =
            [test.input, test.expected, test.output].map(|it| it.text.trim().replace('\n', "/"));
        let alone = if test.passes_alone { ", passes alone" } else { "" };
        format!("{} of {}: {}{alone}", test.number, test.count, texts.join(" | "))
    }

    fn sum(list: &[u32]) -> u32 {
        list.iter().sum()
    }

    #[test]
    fn the_test_is_found_with_and_without_its_starts() {
        for starts in [&[][..], &[1, 3, 5, 7], &[1, 99]] {
            let wrong_in_third = split(SUMS, starts, |list, _| Some((sum(list) % 10).to_string()));
            assert_eq!(wrong_in_third, "3 of 4: 3/1 13 1 | 15 | 5");
            let wrong_in_all = split(SUMS, starts, |list, _| Some((sum(list) + 1).to_string()));
            assert_eq!(wrong_in_all, "1 of 4: 1/5 | 5 | 6");
            let longer = split("5\n3\nYES\n15\n4\n", starts, |list, _| {
                Some(sum(list).to_string().replace("15", "NO"))
            });
            assert_eq!(longer, "3 of 4: 3/1 13 1 | YES/15 | NO");
            let crash = split(SUMS, starts, |list, _| {
                12_u32.checked_sub(sum(list)).map(|_| sum(list).to_string())
            });
            assert_eq!(crash, "3 of 4: 3/1 13 1 | 15 | ");
            let uncleared =
                split(SUMS, starts, |list, earlier| Some((sum(list) + earlier).to_string()));
            assert_eq!(uncleared, "2 of 4: 2/1 2 | 3 | 8, passes alone");
        }
    }

    #[test]
    fn rows_that_depend_on_each_other_are_no_tests() {
        let running_sum = |list: &[u32], earlier: u32| Some((sum(list) % 10 + earlier).to_string());
        assert_eq!(split("5\n8\n23\n27\n", &[], running_sum), "no split");
        assert_eq!(split("6\n8\n23\n27\n", &[], running_sum), "no split");
    }
}
