//! From a problem's URL to the one spelling of it that is stored, and to a name.

use crate::workspace::Url;
use anyhow::{Result, bail, ensure};

const MAX_NAME: usize = 80;

/// Names that cargo's own folders, this tool or Windows have a claim on.
const RESERVED: &[&str] =
    &["build", "deps", "examples", "incremental", "contest", "con", "prn", "aux", "nul"];

/// Path segments that say nothing about which problem it is.
const FILLER: &[&str] = &[
    "problem",
    "problems",
    "problemset",
    "task",
    "tasks",
    "p",
    "no",
    "view",
    "description",
    "statement",
    "contest",
    "contests",
];

/// The URL to store, and the name that it suggests.
pub fn identify(url: &Url) -> Result<(Url, String)> {
    let at = |host: &str, path: String| format!("https://{host}/{path}").parse::<Url>();
    let path = url.path();
    let (stored, name) = if url.is_on("atcoder.jp") {
        let (contest, task) = match path[..] {
            ["contests", contest, "tasks", task, ..] => (contest, task),
            ["tasks", task] if url.host.ends_with(".contest.atcoder.jp") => {
                (url.host.split('.').next().unwrap_or_default(), task)
            }
            _ => bail!(
                "{url} is not a task; those look like https://atcoder.jp/contests/abc240/tasks/abc240_g"
            ),
        };
        ensure!(
            contest.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)),
            "{url}: `{contest}` is not a contest"
        );
        (
            at("atcoder.jp", format!("contests/{}/tasks/{task}", contest.to_lowercase()))?,
            task.into(),
        )
    } else if url.is_on("codeforces.com") {
        // cargo-compete fails on any codeforces.com URL but a contest's problem, and does not look at `www.`.
        match path[..] {
            ["contest" | "gym", number, "problem", index]
            | ["problemset", "problem" | "gymProblem", number, index] => {
                let index = index.to_uppercase();
                let (host, area) = if number.len() <= 5 && number.parse::<u32>().is_ok() {
                    ("codeforces.com", "contest")
                } else {
                    ("www.codeforces.com", "gym")
                };
                (
                    at(host, format!("{area}/{number}/problem/{index}"))?,
                    format!("cf{number}_{index}"),
                )
            }
            [.., number, "problem", index] | [_, _, _, "problem", number, index] => {
                (at("www.codeforces.com", path.join("/"))?, format!("cf{number}_{index}"))
            }
            _ => bail!(
                "{url} is not a problem; those look like https://codeforces.com/contest/118/problem/A"
            ),
        }
    } else if ["leetcode.com", "leetcode.cn", "leetcode-cn.com"].iter().any(|site| url.is_on(site))
    {
        let Some(slug) = path.iter().skip_while(|&&segment| segment != "problems").nth(1) else {
            bail!("{url} is not a problem; those look like https://leetcode.com/problems/two-sum/");
        };
        (at(&url.host, format!("problems/{slug}"))?, slug.to_string())
    } else {
        let mut stored = url.clone();
        stored.query.retain(|pair| {
            !["lang=", "locale=", "utm_"].iter().any(|noise| pair.starts_with(noise))
        });
        let name = generic_name(&stored);
        (stored, name)
    };
    let mut name = words(&name);
    name.truncate(MAX_NAME / 4 * 3);
    Ok((
        stored,
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("p{name}") },
    ))
}

/// The last telling part of the URL, with the one before it if it is only an index such as `A`.
fn generic_name(url: &Url) -> String {
    let pages = url
        .segments
        .iter()
        .filter(|segment| !segment.contains('.') || url.query.is_empty())
        .map(|segment| segment.split('.').next().unwrap_or_default());
    let values = url.query.iter().filter_map(|pair| pair.rsplit('=').next());
    let parts: Vec<_> = pages
        .chain(values)
        .chain(url.fragment.split('/'))
        .map(words)
        .filter(|part| !part.is_empty() && !FILLER.contains(&&**part))
        .collect();
    match &parts[..] {
        [.., contest, index] if index.len() <= 2 => format!("{contest}_{index}"),
        [.., last] => last.clone(),
        [] => url.host.clone(),
    }
}

/// Lower-case letters and digits, with one `_` for each run of anything else.
fn words(text: &str) -> String {
    text.to_lowercase()
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

pub fn check(name: &str) -> Result<()> {
    let is_valid = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    ensure!(
        is_valid && name.len() <= MAX_NAME,
        "{name:?} cannot be a name: use up to {MAX_NAME} letters, digits, - and _"
    );
    Ok(())
}

/// Equal for names that a file system or cargo would confuse.
pub fn key(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// `name`, or failing that the same with the judge before it, and then with a number after it.
pub fn first_free(name: &str, judge: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let prefixed = format!("{}_{name}", key(judge));
    let mut names = [name.to_owned(), prefixed.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{prefixed}_{number}")));
    names.find(|name| !RESERVED.contains(&&*key(name)) && !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_get_one_spelling_and_a_name() {
        let table = [
            (
                "HTTPS://AtCoder.jp/contests/abc096/tasks/abc096_a?lang=en",
                "https://atcoder.jp/contests/abc096/tasks/abc096_a",
                "abc096_a",
            ),
            (
                "https://codeforces.com/problemset/problem/118/a?locale=en",
                "https://codeforces.com/contest/118/problem/A",
                "cf118_a",
            ),
            (
                "https://codeforces.com/gym/104114/problem/B",
                "https://www.codeforces.com/gym/104114/problem/B",
                "cf104114_b",
            ),
            (
                "https://codeforces.com/group/Ab/contest/9/problem/C",
                "https://www.codeforces.com/group/Ab/contest/9/problem/C",
                "cf9_c",
            ),
            (
                "https://leetcode.cn/problems/3sum/description/?envType=daily",
                "https://leetcode.cn/problems/3sum",
                "p3sum",
            ),
            ("https://vijos.org/p/1791", "https://vijos.org/p/1791", "p1791"),
            (
                "https://www.luogu.com.cn/problem/P1001",
                "https://www.luogu.com.cn/problem/P1001",
                "p1001",
            ),
            ("http://poj.org/problem?id=1000&lang=en", "http://poj.org/problem?id=1000", "p1000"),
            (
                "https://example.com/contest/spring/problem/A",
                "https://example.com/contest/spring/problem/A",
                "spring_a",
            ),
            (
                "https://example.com/../../etc/a b\n*/x y",
                "https://example.com/../../etc/a%20b%0A*/x%20y",
                "x_20y",
            ),
        ];
        for (given, stored, name) in table {
            let (url, found) = identify(&given.parse().unwrap()).unwrap();
            assert_eq!((&*url.to_string(), &*found), (stored, name));
            assert_eq!(identify(&url).unwrap().0, url);
        }
    }

    #[test]
    fn pages_that_are_not_problems_are_refused() {
        for url in [
            "https://atcoder.jp/contests/abc096/tasks",
            "https://codeforces.com/contest/1",
            "file:///etc/passwd",
            "https://a@b/",
        ] {
            assert!(url.parse().and_then(|url| identify(&url)).is_err(), "{url}");
        }
    }
}
