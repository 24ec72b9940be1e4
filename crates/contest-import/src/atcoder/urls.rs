//! AtCoder's addresses.

use crate::site::{Site, url_at, with_path};
use crate::submit::Route;
use anyhow::{Result, bail, ensure};
use contest_workspace::Url;

pub const SITE: Site =
    Site { hosts: &["atcoder.jp"], identify, submit_page, route, problem_in_list: None };

fn identify(url: &Url) -> Result<(Url, String)> {
    let (contest, task) = match url.path()[..] {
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
    let path = format!("contests/{}/tasks/{task}", contest.to_lowercase());
    Ok((url_at("atcoder.jp", &path)?, task.into()))
}

fn route(problem: &Url) -> Route {
    match problem.path()[..] {
        ["contests", contest, "tasks", task] => {
            Route::Userscript { task: format!("{contest}/{task}") }
        }
        _ => Route::Paste,
    }
}

fn submit_page(problem: &Url) -> Url {
    let ["contests", contest, "tasks", task] = problem.path()[..] else { return problem.clone() };
    Url {
        query: vec![format!("taskScreenName={task}")],
        ..with_path(problem, &["contests", contest, "submit"])
    }
}

/// Whether the task came from another contest, whose letter its id has: problem C of abc042 is
/// `arc058_a`.
pub fn is_shared_task(url: &Url, contest: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(['-', '_'], "");
    url.is_on_any(SITE.hosts)
        && url.path().last().is_some_and(|id| !letters(id).contains(&letters(contest)))
}
