//! Where a solution is pasted.

use super::naming;
use contest_workspace::Url;

/// The page with the problem's submit form. That is the problem's own, unless another is known.
pub fn submit_page(problem: &Url) -> Url {
    let Ok((url, _)) = naming::identify(problem) else { return problem.clone() };
    let with_path = |path: &[&str]| Url {
        segments: path.iter().map(|&segment| segment.into()).collect(),
        ..url.clone()
    };
    let path = url.path();
    match path[..] {
        ["contests", contest, "tasks", task] if url.is_on("atcoder.jp") => Url {
            query: vec![format!("taskScreenName={task}")],
            ..with_path(&["contests", contest, "submit"])
        },
        ["problemsets", set, ..] if url.is_on("codeforces.com") => {
            with_path(&["problemsets", set, "submit"])
        }
        [ref contest @ .., "problem", index] if url.is_on("codeforces.com") => {
            with_path(&[contest, &["submit", index]].concat())
        }
        [area, "task", task] if url.is_on("cses.fi") => with_path(&[area, "submit", task]),
        [.., "p" | "problem" | "problems", _]
            if url.is_on_any(&["dmoj.ca", "hydro.ac", "kattis.com", "vijos.org"]) =>
        {
            with_path(&[&path[..], &["submit"]].concat())
        }
        ["problem", _] if url.is_on_any(&["luogu.com.cn", "luogu.com", "luogu.org"]) => {
            Url { fragment: "submit".into(), ..url.clone() }
        }
        _ => url.clone(),
    }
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
