//! From a problem's URL to the one spelling of it that is stored, and to a name.

use crate::site::Site;
use anyhow::{Result, ensure};
use contest_workspace::Url;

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
    "show",
    "detail",
    "description",
    "statement",
    "contest",
    "contests",
];

/// Path segments that a problem's id follows, or that end the address of a list of problems.
const LISTS: &[&str] = &["problem", "problems", "problemset", "task", "tasks", "challenges", "p"];

/// The starts of query pairs that only choose how a page looks.
const NOISE: &[&str] = &["lang=", "locale=", "utm_", "isFullScreen=", "h_r=", "h_l=", "h_v="];

/// The starts of query pairs that say through which contest a problem was reached. They are
/// stored, because during the contest the page does not open without them.
const CONTEXT: &[&str] = &["contestId=", "tid="];

/// The URL to store, and the name that it suggests.
pub fn identify(url: &Url) -> Result<(Url, String)> {
    let (stored, name) = match Site::of(url) {
        Some(site) => (site.identify)(url)?,
        None => {
            let stored = without(NOISE, url.clone());
            let name = generic_name(&stored);
            (stored, name)
        }
    };
    let mut name = words(&name);
    name.truncate(MAX_NAME / 4 * 3);
    Ok((
        stored,
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("p{name}") },
    ))
}

/// Whether two URLs, in any spelling, lead to one problem.
pub fn is_same(one: &Url, other: &Url) -> bool {
    let essence = |url| {
        let (mut url, _) = identify(url).ok()?;
        url.host = url.host.trim_start_matches("www.").into();
        Some(if path_names_problem(&url) { without(CONTEXT, url) } else { url })
    };
    essence(one).is_some_and(|one| Some(one) == essence(other))
}

/// A URL of its own for a problem that came from a page with a whole contest on it.
/// For example, `/contest/1/problems` and `B. Spreadsheet` give `/contest/1/problem/B`.
pub fn single_out(url: &Url, title: &str, is_one_of_several: bool) -> Url {
    let index = title
        .split_once(['.', '-', ':', ')'])
        .map(|(index, _)| index.trim().trim_start_matches("Problem "))
        .filter(|index| (1..=3).contains(&index.len()))
        .filter(|index| index.chars().all(|c| c.is_ascii_alphanumeric()));
    let mut own = without(NOISE, url.clone());
    let is_shared = match own.path()[..] {
        [.., "contest" | "contests", _] => true,
        [.., last] if last.ends_with(".pdf") || LISTS.contains(&last) => true,
        [.., last] => is_one_of_several && index.is_some_and(|it| !last.eq_ignore_ascii_case(it)),
        [] => is_one_of_several,
    };
    if !is_shared || path_names_problem(&own) || !own.query.is_empty() || !own.fragment.is_empty() {
        return own;
    }
    let problem_in_list = Site::of(&own).and_then(|site| site.problem_in_list);
    if let (Some(problem_in_list), Some(index)) = (problem_in_list, index) {
        return problem_in_list(&own, index);
    }
    own.fragment = words(index.unwrap_or(title));
    own
}

fn without(pairs: &[&str], mut url: Url) -> Url {
    url.query.retain(|pair| !pairs.iter().any(|start| pair.starts_with(start)));
    url
}

/// True for `/problem/P1001`, and false for `/problem?id=1000` and `/contest/1/problems`.
fn path_names_problem(url: &Url) -> bool {
    let mut after_list = url.path().into_iter().skip_while(|segment| !LISTS.contains(segment));
    after_list.next();
    after_list.any(|segment| !FILLER.contains(&segment) && !segment.contains('.'))
}

/// The last telling part of the URL, with the one before it if it is only an index such as `A`.
fn generic_name(url: &Url) -> String {
    let query = if path_names_problem(url) { &[] } else { &url.query[..] };
    let pages = url
        .segments
        .iter()
        .filter(|segment| !segment.contains('.') || query.is_empty())
        .map(|segment| segment.split('.').next().unwrap_or_default());
    let values = query.iter().filter_map(|pair| pair.rsplit('=').next());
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
mod tests;
