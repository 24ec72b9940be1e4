// https://judge.yosupo.jp/problem/vertex_add_path_sum
//
// A vertex counts towards the sum from the root to each vertex of its subtree, which is one range of
// positions. So a Fenwick tree of differences keeps those sums. A path is two of them, less what
// they share above the lowest common ancestor. O((N + Q) log N).

use helpers::{input::Input, output::Output, tree::Tree, wide_fenwick::WideFenwick};

fn main() {
    let mut input = Input::stdin();
    let (n, q): (usize, usize) = input.read();
    let mut a: Vec<i64> = input.vec(n);
    let tree = Tree::new(&input.vec::<(usize, usize)>(n - 1), 0);
    let mut first = vec![0; n + 1];
    for (v, &value) in a.iter().enumerate() {
        first[tree.subtree(v).start] += value;
        first[tree.subtree(v).end] -= value;
    }
    let mut differences = WideFenwick::new(n + 1);
    first.into_iter().enumerate().for_each(|(at, value)| differences.add(at, value));

    // Finding the ancestors in a pass of their own lets their cache misses overlap.
    let queries: Vec<(u8, u32, u32)> = input.vec(q);
    let paths = queries.iter().filter(|query| query.0 == 1);
    let tops: Vec<_> = paths.map(|&(_, u, v)| tree.lca(u as usize, v as usize)).collect();
    let mut answers = Vec::with_capacity(tops.len());
    for (kind, u, v) in queries {
        if kind == 0 {
            let (subtree, amount) = (tree.subtree(u as usize), v as i64);
            a[u as usize] += amount;
            differences.add(subtree.start, amount);
            differences.add(subtree.end, -amount);
        } else {
            let from_root = |v: usize| differences.sum(..=tree.position(v));
            let top = tops[answers.len()];
            answers
                .push(from_root(u as usize) + from_root(v as usize) - 2 * from_root(top) + a[top]);
        }
    }
    Output::stdout().lines(answers);
}
