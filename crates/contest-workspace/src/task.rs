//! Which contest a problem is in, and which letter it has there.

use super::Url;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// The judge's id for the contest, in lower case: `abc499`, or `118` on Codeforces.
    pub contest: String,
    /// In lower case: `a`, `c1` or `ex`.
    pub index: String,
}

/// Whether the text, in lower case, has the form of a problem's letter.
pub fn is_index(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex")
}

/// The letter that starts a title: `C - Iroha's Obsession`, `D1. Easy Version` or `001 - Party`.
pub fn index_in_title(title: &str) -> Option<String> {
    let is_numbered = |index: &str| {
        index.len() <= 3
            && index.ends_with(|c: char| c.is_ascii_digit())
            && index.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let starts = [" - ", ". "].iter().filter_map(|mark| title.split_once(mark));
    starts
        .map(|(start, _)| start.trim().to_lowercase())
        .find(|index| is_index(index) || is_numbered(index))
}

impl Task {
    pub fn new(contest: &str, index: &str) -> Self {
        Self { contest: contest.to_lowercase(), index: index.to_lowercase() }
    }

    pub fn at(url: &Url) -> Option<Self> {
        match url.path()[..] {
            ["contests", contest, "tasks", task, ..] => {
                let index = task.rsplit('_').next().unwrap_or(task);
                // AtCoder's early contests number their tasks: `abc001_1` is problem A.
                Some(match index.parse::<u8>() {
                    Ok(number @ 1..=9) => {
                        Self::new(contest, &char::from(b'a' + number - 1).to_string())
                    }
                    _ => Self::new(contest, index),
                })
            }
            ["problemset", "problem" | "gymProblem", contest, index]
            | [.., "contest" | "contests" | "gym", contest, "problem" | "problems", index] => {
                Some(Self::new(contest, index))
            }
            _ => None,
        }
    }

    /// Reads a name such as `round5_b`. Without the number it could be `majority_element_i`.
    pub fn named(name: &str) -> Option<Self> {
        let (contest, index) = name.rsplit_once(['_', '-'])?;
        Some(Self::new(contest, index)).filter(|task| {
            task.contest.ends_with(|c: char| c.is_ascii_digit()) && is_index(&task.index)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_tell_the_contest_and_the_letter() {
        for (url, expected) in [
            ("atcoder.jp/contests/abc499/tasks/abc499_a", Some(("abc499", "a"))),
            ("atcoder.jp/contests/abc001/tasks/abc001_3", Some(("abc001", "c"))),
            (
                "atcoder.jp/contests/tessoku-book/tasks/tessoku_book_ab",
                Some(("tessoku-book", "ab")),
            ),
            ("codeforces.com/contest/1791/problem/G1", Some(("1791", "g1"))),
            ("codeforces.com/problemset/problem/118/A", Some(("118", "a"))),
            ("www.codeforces.com/group/Ab/contest/9/problem/C", Some(("9", "c"))),
            ("leetcode.com/problems/two-sum", None),
            ("vijos.org/p/1791", None),
        ] {
            let task = Task::at(&format!("https://{url}").parse().unwrap());
            assert_eq!(task, expected.map(|(contest, index)| Task::new(contest, index)), "{url}");
        }
    }

    #[test]
    fn only_a_letter_that_starts_a_title_counts() {
        for (title, expected) in [
            ("C - Dr. Who", Some("c")),
            ("Ex - Sums", Some("ex")),
            ("D1. Sums - Easy", Some("d1")),
            ("A01 - Sums", Some("a01")),
            ("A Walk", None),
            ("Mr. Smith", None),
        ] {
            assert_eq!(index_in_title(title).as_deref(), expected, "{title}");
        }
    }
}
