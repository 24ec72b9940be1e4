// https://judge.yosupo.jp/problem/line_add_get_min
//
// A Li Chao tree keeps, for each range of the queries' x, the line that is lowest at its middle.
// O((N + Q) log Q).

use helpers::{input::Input, offline_li_chao::OfflineLiChaoTree, output::Output};

enum Query {
    Add(i64, i64),
    Min(i64),
}

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, q): (usize, usize) = input.read();
    let (mut queries, mut points) = (Vec::new(), Vec::new());
    for i in 0..n + q {
        if i < n || input.read::<u8>() == 0 {
            queries.push(Query::Add(input.read(), input.read()));
        } else {
            let x = input.read();
            queries.push(Query::Min(x));
            points.push(x);
        }
    }
    let mut lines = OfflineLiChaoTree::new(points);
    for query in queries {
        match query {
            Query::Add(slope, intercept) => lines.add(slope, intercept),
            Query::Min(x) => output.line(lines.min_at(x)),
        }
    }
}
