//! The sites whose addresses we know. Each has a folder of its own, with its pages and wordings.

use crate::submit::Route;
use crate::{atcoder, codeforces, leetcode, naming};
use anyhow::Result;
use contest_workspace::Url;

const SITES: [&Site; 3] = [&atcoder::urls::SITE, &codeforces::urls::SITE, &leetcode::urls::SITE];

pub struct Site {
    pub hosts: &'static [&'static str],
    /// The one spelling of a problem's URL that is stored, and the name that it suggests.
    pub identify: fn(&Url) -> Result<(Url, String)>,
    /// The page with the submit form, from the stored URL.
    pub submit_page: fn(&Url) -> Url,
    /// How `submit` gets a solution there, from the stored URL.
    pub route: fn(&Url) -> Route,
    /// A problem's URL, from that of its contest's list and its letter.
    pub problem_in_list: Option<fn(&Url, &str) -> Url>,
}

impl Site {
    pub fn of(url: &Url) -> Option<&'static Self> {
        SITES.into_iter().find(|site| url.is_on_any(site.hosts))
    }
}

/// The page with the problem's submit form. That is the problem's own, unless another is known.
pub fn submit_page(problem: &Url) -> Url {
    let Ok((url, _)) = naming::identify(problem) else { return problem.clone() };
    match Site::of(&url) {
        Some(site) => (site.submit_page)(&url),
        None => submit_page_elsewhere(&url),
    }
}

/// For the sites of which we know nothing else.
fn submit_page_elsewhere(url: &Url) -> Url {
    let path = url.path();
    match path[..] {
        [area, "task", task] if url.is_on("cses.fi") => with_path(url, &[area, "submit", task]),
        [.., "p" | "problem" | "problems", _]
            if url.is_on_any(&["dmoj.ca", "hydro.ac", "kattis.com", "vijos.org"]) =>
        {
            with_path(url, &[&path[..], &["submit"]].concat())
        }
        ["problem", _] if url.is_on_any(&["luogu.com.cn", "luogu.com", "luogu.org"]) => {
            Url { fragment: "submit".into(), ..url.clone() }
        }
        _ => url.clone(),
    }
}

pub fn url_at(host: &str, path: &str) -> Result<Url> {
    format!("https://{host}/{path}").parse()
}

pub fn with_path(url: &Url, path: &[&str]) -> Url {
    Url { segments: path.iter().map(|&segment| segment.into()).collect(), ..url.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_judge_has_its_form() {
        let table = [
            (
                "atcoder.jp/contests/abc1/tasks/arc2_a?lang=en",
                "atcoder.jp/contests/abc1/submit?taskScreenName=arc2_a",
            ),
            ("codeforces.com/problemset/problem/118/a", "codeforces.com/contest/118/submit/A"),
            ("www.codeforces.com/gym/104114/problem/B", "www.codeforces.com/gym/104114/submit/B"),
            ("cses.fi/problemset/task/1094", "cses.fi/problemset/submit/1094"),
            ("open.kattis.com/problems/echo", "open.kattis.com/problems/echo/submit"),
            ("hydro.ac/p/H1000?tid=65ab", "hydro.ac/p/H1000/submit?tid=65ab"),
            (
                "www.luogu.com.cn/problem/P1?contestId=2",
                "www.luogu.com.cn/problem/P1?contestId=2#submit",
            ),
            ("judge.yosupo.jp/problem/aplusb", "judge.yosupo.jp/problem/aplusb"),
        ];
        for (problem, form) in table {
            let found = submit_page(&format!("https://{problem}").parse().unwrap());
            assert_eq!(found.to_string(), format!("https://{form}"));
        }
    }
}
