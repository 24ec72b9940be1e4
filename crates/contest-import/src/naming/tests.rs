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
        (
            "https://m1.codeforces.net/contest/1/problem/a",
            "https://codeforces.com/contest/1/problem/A",
            "cf1_a",
        ),
        (
            "https://codeforces.com/problemsets/acmsguru/problem/99999/123",
            "https://www.codeforces.com/problemsets/acmsguru/problem/99999/123",
            "acmsguru_123",
        ),
        (
            "https://www.luogu.com.cn/problem/P9001?contestId=12345",
            "https://www.luogu.com.cn/problem/P9001?contestId=12345",
            "p9001",
        ),
        (
            "https://www.hackerrank.com/challenges/two-sums/problem?isFullScreen=true",
            "https://www.hackerrank.com/challenges/two-sums/problem",
            "two_sums",
        ),
        ("https://hydro.ac/p/H1000?tid=65ab", "https://hydro.ac/p/H1000?tid=65ab", "h1000"),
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

#[test]
fn only_what_picks_the_problem_tells_urls_apart() {
    let table = [
        ("www.luogu.com.cn/problem/P9001?contestId=1", "luogu.com.cn/problem/P9001", true),
        ("hydro.ac/p/H1000?tid=65ab", "hydro.ac/p/H1000?tid=77", true),
        ("codeforc.es/problemset/problem/1/A", "codeforces.com/contest/1/problem/A", true),
        ("example.com/problem?contestId=1&n=A", "example.com/problem?contestId=2&n=A", false),
        ("example.com/problems/sums?part=1", "example.com/problems/sums?part=2", false),
        ("atcoder.jp/contests/a", "atcoder.jp/contests/b", false),
    ];
    for (one, other, expected) in table {
        let [one, other] = [one, other].map(|url| format!("https://{url}").parse().unwrap());
        assert_eq!(is_same(&one, &other), expected, "{one}");
    }
}

#[test]
fn problems_that_share_a_page_are_told_apart_by_their_titles() {
    let table = [
        ("codeforces.com/contest/1/problems?locale=en", "B. Spread-sheet", "cf1_b"),
        ("codeforces.com/gym/104114/problems", "C2. Hard Version", "cf104114_c2"),
        ("codeforces.com/group/Ab/contest/9/problems", "A - Sum", "cf9_a"),
        ("example.com/contest/spring/problems", "Problem A: Sum", "spring_a"),
        ("example.com/team/problems", "Hello, World", "hello_world"),
        ("codeforces.com/contest/1/problem/A", "B. Misleading", "cf1_a"),
        ("example.com/challenges/sum/problem", "A. Sum", "sum"),
        ("example.com/rounds/spring", "B) Sum", "spring_b"),
        ("example.com/rounds/spring/B", "B) Sum", "spring_b"),
        ("poj.org/problem?id=1000", "A. Sum", "p1000"),
    ];
    for (url, title, name) in table {
        let own = single_out(&format!("https://{url}").parse().unwrap(), title, true);
        assert_eq!(identify(&own).unwrap().1, name);
    }
}
