//! Codeforces' addresses.

use crate::site::{Site, url_at, with_path};
use crate::submit::Route;
use anyhow::{Result, bail};
use contest_workspace::Url;

pub const SITE: Site = Site {
    hosts: &["codeforces.com", "codeforces.net", "codeforces.ml", "codeforc.es"],
    identify,
    submit_page,
    route,
    problem_in_list: Some(problem_in_list),
};

/// cargo-compete fails on any codeforces.com URL but a contest's problem, and does not look at
/// `www.`, so all other problems are stored under that host.
fn identify(url: &Url) -> Result<(Url, String)> {
    let path = url.path();
    let as_given = || url_at("www.codeforces.com", &path.join("/"));
    Ok(match path[..] {
        ["contest" | "gym", number, "problem", index]
        | ["problemset", "problem" | "gymProblem", number, index] => {
            let index = index.to_uppercase();
            let (host, area) = if number.len() <= 5 && number.parse::<u32>().is_ok() {
                ("codeforces.com", "contest")
            } else {
                ("www.codeforces.com", "gym")
            };
            (
                url_at(host, &format!("{area}/{number}/problem/{index}"))?,
                format!("cf{number}_{index}"),
            )
        }
        ["problemsets", set, "problem", _, index] => (as_given()?, format!("{set}_{index}")),
        [.., number, "problem", index] | [_, _, _, "problem", number, index] => {
            (as_given()?, format!("cf{number}_{index}"))
        }
        _ => bail!(
            "{url} is not a problem; those look like https://codeforces.com/contest/118/problem/A"
        ),
    })
}

/// cph-submit goes by the path, and sends what it does not know to the general form, where the wrong
/// problem could be chosen. It may script only the bare host.
fn route(problem: &Url) -> Route {
    match problem.path()[..] {
        ["contest" | "gym", _, "problem", _]
        | ["group", _, "contest", _, "problem", _]
        | ["edu", "course", _, "lesson", _, _, "practice", "contest", _, "problem", _] => {
            Route::Cph { url: Url { host: "codeforces.com".into(), ..problem.clone() } }
        }
        _ => Route::Paste,
    }
}

fn submit_page(problem: &Url) -> Url {
    match problem.path()[..] {
        ["problemsets", set, ..] => with_path(problem, &["problemsets", set, "submit"]),
        [ref contest @ .., "problem", index] => {
            with_path(problem, &[contest, &["submit", index]].concat())
        }
        _ => problem.clone(),
    }
}

/// `/contest/1/problems` and `B` give `/contest/1/problem/B`.
pub fn problem_in_list(list: &Url, index: &str) -> Url {
    let mut problem = list.clone();
    problem.segments.pop_if(|last| last == "problems");
    problem.segments.extend(["problem".into(), index.into()]);
    problem
}

/// The URL up to the number of a round, if it is that of the round or of its page with all problems.
pub fn round(url: &Url) -> Option<Url> {
    let path = url.path();
    let round = path.strip_suffix(&["problems"]).unwrap_or(&path);
    let [.., "contest" | "gym", _] = round else { return None };
    Some(with_path(url, round))
}

/// The number of the round that a URL lies in.
pub fn round_number(url: &Url) -> Option<u32> {
    url.path().into_iter().find_map(|segment| segment.parse().ok())
}
